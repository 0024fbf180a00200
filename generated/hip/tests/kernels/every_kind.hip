#include <hip/hip_runtime.h>
#include <hip/hip_fp16.h>

// A program's own macros must not disturb the confirmation.
#define T 1
#define N 2

extern "C" __global__ void numbers(char a, unsigned char b, short c, unsigned d, long e, unsigned long long f, size_t g, bool h, double i) {}
__global__ void vectors(float3 a, uchar4 b, double2 c, int1 d, longlong2 e, dim3 f, __half g, __half2 h) {}
__global__ void memory(const void *a, bool *b, const volatile int *c, const float4 *d, hipTextureObject_t e, hipSurfaceObject_t f) {}
__global__ void hidden(const int *x, int last) {}
__global__ void capital(int COUNT) {}
