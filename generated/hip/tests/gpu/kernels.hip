#include <hip/hip_runtime.h>

__device__ int table[4] = {1, 2, 3, 4};

struct Pair {
    double wide;
    unsigned char narrow[8];
};

extern "C" {

__global__ void add(unsigned *numbers, unsigned by, size_t n) {
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) numbers[i] += by;
}

__global__ void spin(long long cycles) {
    long long start = clock64();
    while (clock64() - start < cycles) {}
}

__global__ void echo(char a, bool b, short c, float3 d, Pair e, const int *none, double *out) {
    out[0] = a;
    out[1] = b;
    out[2] = c;
    out[3] = d.x + d.y + d.z;
    out[4] = e.wide + e.narrow[7];
    out[5] = none == nullptr;
}

__global__ void reverse(unsigned *numbers) {
    extern __shared__ unsigned copy[];
    copy[threadIdx.x] = numbers[threadIdx.x];
    __syncthreads();
    numbers[threadIdx.x] = copy[blockDim.x - 1 - threadIdx.x];
}

__global__ void double_table() { table[threadIdx.x] *= 2; }

__global__ void sample_2d(hipTextureObject_t texture, const float2 *at, float *out) {
    out[threadIdx.x] = tex2D<float>(texture, at[threadIdx.x].x, at[threadIdx.x].y);
}

__global__ void sample_3d(hipTextureObject_t texture, float4 *out) {
    *out = tex3D<float4>(texture, 1.5f, 0.5f, 1.5f);
}

__global__ void sample_level(hipTextureObject_t texture, float *out) {
    out[threadIdx.x] = tex2DLod<float>(texture, 0.5f, 0.5f, threadIdx.x);
}

__global__ void fetch(hipTextureObject_t texture, unsigned *out) {
    out[threadIdx.x] = tex1Dfetch<unsigned>(texture, blockDim.x - 1 - threadIdx.x);
}

__global__ void paint(hipSurfaceObject_t surface) {
    surf2Dwrite(10 * threadIdx.y + threadIdx.x, surface, threadIdx.x * sizeof(unsigned), threadIdx.y);
}

__global__ void stray(int *nowhere) { *nowhere = 1; }
}
