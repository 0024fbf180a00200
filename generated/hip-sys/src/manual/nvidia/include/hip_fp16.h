// Half precision without CUDA's headers. It computes in float, which rounds + - * / and the square
// root to the same half.
#ifndef BINDERY_HIP_FP16_H
#define BINDERY_HIP_FP16_H

struct __align__(2) __half {
  unsigned short bits;

  __half() = default;
  __device__ __half(float value) { asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value)); }
  __device__ __half(double value) { asm("cvt.rn.f16.f64 %0, %1;" : "=h"(bits) : "d"(value)); }
  __device__ __half(int value) : __half(double(value)) {}
  __device__ __half(unsigned int value) : __half(double(value)) {}

  __device__ operator float() const {
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
    return value;
  }
};

struct __align__(4) __half2 {
  __half x, y;

  __half2() = default;
  __device__ __half2(__half x, __half y) : x(x), y(y) {}
};

typedef __half half;
typedef __half2 half2;

#define BINDERY_FN __device__ inline

BINDERY_FN __half __float2half(float value) { return value; }
BINDERY_FN __half __float2half_rn(float value) { return value; }
BINDERY_FN __half __int2half_rn(int value) { return value; }
BINDERY_FN float __half2float(__half value) { return value; }
BINDERY_FN int __half2int_rn(__half value) { return __float2int_rn(value); }
BINDERY_FN unsigned short __half_as_ushort(__half value) { return value.bits; }
BINDERY_FN __half __ushort_as_half(unsigned short bits) {
  __half value;
  value.bits = bits;
  return value;
}

BINDERY_FN __half2 make_half2(__half x, __half y) { return __half2(x, y); }
BINDERY_FN __half2 __halves2half2(__half x, __half y) { return __half2(x, y); }
BINDERY_FN __half2 __half2half2(__half both) { return __half2(both, both); }
BINDERY_FN __half2 __float2half2_rn(float both) { return __half2(both, both); }
BINDERY_FN __half2 __floats2half2_rn(float x, float y) { return __half2(x, y); }
BINDERY_FN __half2 __float22half2_rn(float2 pair) { return __half2(pair.x, pair.y); }
BINDERY_FN float2 __half22float2(__half2 pair) { return make_float2(pair.x, pair.y); }
BINDERY_FN __half __low2half(__half2 pair) { return pair.x; }
BINDERY_FN __half __high2half(__half2 pair) { return pair.y; }
BINDERY_FN float __low2float(__half2 pair) { return pair.x; }
BINDERY_FN float __high2float(__half2 pair) { return pair.y; }

#define BINDERY_ARITHMETIC(op, name, name2) \
  BINDERY_FN __half operator op(__half a, __half b) { return float(a) op float(b); } \
  BINDERY_FN __half2 operator op(__half2 a, __half2 b) { return __half2(a.x op b.x, a.y op b.y); } \
  BINDERY_FN __half &operator op##=(__half &a, __half b) { return a = a op b; } \
  BINDERY_FN __half2 &operator op##=(__half2 &a, __half2 b) { return a = a op b; } \
  BINDERY_FN __half name(__half a, __half b) { return a op b; } \
  BINDERY_FN __half2 name2(__half2 a, __half2 b) { return a op b; }
BINDERY_ARITHMETIC(+, __hadd, __hadd2)
BINDERY_ARITHMETIC(-, __hsub, __hsub2)
BINDERY_ARITHMETIC(*, __hmul, __hmul2)
BINDERY_ARITHMETIC(/, __hdiv, __h2div)
#undef BINDERY_ARITHMETIC

#define BINDERY_OF_TWO(Result, name, value) \
  BINDERY_FN Result name(__half left, __half right) { \
    float a = left, b = right; \
    return value; \
  }
BINDERY_OF_TWO(bool, __heq, a == b)
BINDERY_OF_TWO(bool, __hne, a < b || a > b)
BINDERY_OF_TWO(bool, __hlt, a < b)
BINDERY_OF_TWO(bool, __hle, a <= b)
BINDERY_OF_TWO(bool, __hgt, a > b)
BINDERY_OF_TWO(bool, __hge, a >= b)
BINDERY_OF_TWO(__half, __hmax, fmaxf(a, b))
BINDERY_OF_TWO(__half, __hmin, fminf(a, b))
#undef BINDERY_OF_TWO

BINDERY_FN __half __hfma(__half a, __half b, __half c) {
#if __CUDA_ARCH__ >= 530
  asm("fma.rn.f16 %0, %1, %2, %0;" : "+h"(c.bits) : "h"(a.bits), "h"(b.bits));
  return c;
#else
  return fma(double(a), double(b), double(c));
#endif
}
BINDERY_FN __half2 __hfma2(__half2 a, __half2 b, __half2 c) {
  return __half2(__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y));
}
BINDERY_FN __half operator-(__half a) { return __ushort_as_half(a.bits ^ 0x8000); }
BINDERY_FN __half __hneg(__half a) { return -a; }
BINDERY_FN __half __habs(__half a) { return __ushort_as_half(a.bits & 0x7fff); }
BINDERY_FN bool __hisnan(__half a) { return (a.bits & 0x7fff) > 0x7c00; }
BINDERY_FN __half hsqrt(__half a) { return sqrtf(a); }
BINDERY_FN __half hexp(__half a) { return expf(a); }
BINDERY_FN __half hlog(__half a) { return logf(a); }
BINDERY_FN __half hsin(__half a) { return sinf(a); }
BINDERY_FN __half hcos(__half a) { return cosf(a); }
#undef BINDERY_FN

#endif
