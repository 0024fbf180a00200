typedef struct { float gain; float2 shift; } params;

struct part { float3 place; int id; };
typedef struct {
    uchar kind;
    struct part parts[2];
#ifdef WITH_WEIGHT
    float weight;
#else
    int count;
#endif
    float scale, offsets[2];
} scene;

kernel void apply(params given, global float4 *out) { *out = (float4)(given.gain, given.shift, 0); }

kernel void walk(global const scene *all, float3 by, global float3 *out) {
    *out = all->parts[1].place * all->scale + by;
}
