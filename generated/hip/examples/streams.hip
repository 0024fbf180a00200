#include <hip/hip_runtime.h>

extern "C" __global__ void square(unsigned *numbers, size_t n) {
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) numbers[i] *= numbers[i];
}
