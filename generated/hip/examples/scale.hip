#include <hip/hip_runtime.h>

__global__ void scale(float factor, const float *input, float *output, size_t len) {
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < len) output[i] = factor * input[i];
}
