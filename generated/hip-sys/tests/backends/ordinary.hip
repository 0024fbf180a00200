// Kernels as they are written for AMD.
#include <hip/hip_runtime.h>
#include <hip/hip_fp16.h>
#include "factor.h"

template <int N> __global__ void __launch_bounds__(256) scale(float4 *x, uint32_t count) {
  size_t i = hipBlockIdx_x * hipBlockDim_x + hipThreadIdx_x;
  if (i < count) x[i] += -(N * x[i] - x[0]) / FACTOR + make_float4(1, 2, 3, 4) * OFFSET;
}

__device__ float2 operator+(float2 a, float2 b) { return make_float2(a.x + b.x, a.y + b.y); }

extern "C" __global__ void filter(hipTextureObject_t in, hipSurfaceObject_t out) {
  int x = threadIdx.x, y = threadIdx.y;
  float2 pair = tex2D<float2>(in, x, y) + make_float2(tex2D<float>(in, x + 0.5f, y + 0.5f), 0);
  surf2Dwrite(pair.x, out, x * sizeof(float), y, hipBoundaryModeZero);
}

extern "C" __global__ void reduce(float *sum, uint64_t *votes) {
  HIP_DYNAMIC_SHARED(float, parts)
  float value = parts[threadIdx.x];
  for (int step = warpSize / 2; step; step /= 2) value += __shfl_down(value, step);
  value += __shfl(value, 0) + __shfl_up(value, 1, 16) + __shfl_xor(value, 1);
  __syncthreads();
  *votes = __popcll(__ballot(value > 0)) + __any(value > 1) + __all(value > 2);
  if (__lane_id() == 0) atomicAdd(sum, value);
  printf("%f\n", value);
}

extern "C" __global__ void halves(__half *x, half2 *pairs, float *wide) {
  half sum = __hadd(x[0], __float2half(1.5f)) * x[1];
  sum += __hfma(x[0], x[1], hsqrt(x[2]));
  x[0] = sum > x[1] ? -sum : half(0);
  pairs[0] = __hmul2(pairs[0], __floats2half2_rn(1, 2)) + pairs[1];
  *wide = __half2float(sum) + __low2float(pairs[0]);
}
