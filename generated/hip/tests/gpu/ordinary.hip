// What HIP has and CUDA spells differently or lacks.
#include <hip/hip_runtime.h>
#include <hip/hip_fp16.h>

extern "C" __global__ void __launch_bounds__(64) ordinary(float *out) {
    int sum = threadIdx.x;
    for (int step = warpSize / 2; step > 0; step /= 2) sum += __shfl_down(sum, step);
    int odd = __popcll(__ballot(threadIdx.x % 2));
    int seventh = __shfl((int)threadIdx.x, 7);
    atomicAdd(&out[2], 1.0f);
    if (threadIdx.x != 0) return;
    float4 four = make_float4(1, 2, 3, 4);
    out[0] = sum;
    out[1] = odd;
    out[3] = __half2float(__hmul(__float2half(1.5f), __float2half(2.5f)));
    out[4] = four.x + four.y + four.z + four.w;
    out[5] = seventh;
}
