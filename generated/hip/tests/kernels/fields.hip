#include <hip/hip_runtime.h>

typedef struct { float gain; float2 shift; } params;

typedef struct { int counts[4]; } tally;

namespace world {
template <class T> struct alignas(16) Part {
    T place[3];
    short id = 0;
    static constexpr int MOST = 4;
    __device__ T first() const { return place[0]; }
};

class Scene {
public:
    unsigned char kind;
    Part<float> parts[2];
    union { int count; float weight; };
    float3 scale;
};

__global__ void walk(const Scene *all, float *out) { *out = all->parts[1].first() * all->scale.y; }
}

__global__ void apply(params given, float4 *out) { *out = make_float4(given.gain, given.shift.x, given.shift.y, 0); }

__global__ void count(tally *all) { all->counts[0]++; }
