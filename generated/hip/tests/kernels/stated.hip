#include <hip/hip_runtime.h>

#ifndef REAL
#define REAL float
#endif
#define IN_OUT(name) float *name

typedef REAL real;

__global__ void scale(IN_OUT(x), float by) { x[threadIdx.x] *= by; }

template <typename T, int TIMES> __global__ void add(T *x, const T by) { x[threadIdx.x] += TIMES * by; }

namespace physics {
struct Body {
    float2 position;
    float mass;
    unsigned id;
};

__global__ void __launch_bounds__(64) step(physics::Body *__restrict__ bodies, real by, float3 wind) {
    bodies[threadIdx.x].position.x += by * wind.y;
    bodies[threadIdx.x].position.y += by * wind.z;
}
}

#ifdef WITH_DOUBLES
__global__ void only_with_doubles(double *x) { *x = 0; }
#endif
