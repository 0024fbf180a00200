#include <hip/hip_runtime.h>

extern "C" __global__ void accumulate(const int *step, int *total, size_t n) {
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) total[i] += step[i];
}
