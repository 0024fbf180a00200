#ifndef REAL
#define REAL float
#endif
#define IN_OUT(name) global float *name

typedef REAL real;
typedef struct {
    float2 position;
    float mass;
    uint id;
} body;

kernel void scale(IN_OUT(x), float by) { x[get_global_id(0)] *= by; }

kernel void drift(global body *bodies, real by, float3 wind) {
    bodies[get_global_id(0)].position += (float)by * wind.yz;
}

#ifdef WITH_DOUBLES
kernel void only_with_doubles(global double *x) { *x = 0; }
#endif
