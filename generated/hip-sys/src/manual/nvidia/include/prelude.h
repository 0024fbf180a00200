// What HIP's kernel language has and NVRTC's lacks. It is read before every program.
#ifndef BINDERY_HIP_PRELUDE_H
#define BINDERY_HIP_PRELUDE_H

#define __HIPCC__ 1
#define __HIPCC_RTC__ 1
#define __HIP_DEVICE_COMPILE__ 1
#define __HIP_PLATFORM_NVIDIA__ 1

#include "bindery_hip_integers.h"
typedef signed int int32_t;
typedef unsigned int uint32_t;
typedef signed long long int64_t;
typedef unsigned long long uint64_t;

typedef cudaTextureObject_t hipTextureObject_t;
typedef cudaSurfaceObject_t hipSurfaceObject_t;
#define hipBoundaryModeZero cudaBoundaryModeZero
#define hipBoundaryModeTrap cudaBoundaryModeTrap
#define hipBoundaryModeClamp cudaBoundaryModeClamp

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z

#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define HIP_KERNEL_NAME(...) __VA_ARGS__

__device__ inline unsigned int __lane_id() {
  unsigned int lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  return lane;
}

// HIP's warp functions have no mask. These are functions, so that theirs is read after the
// arguments, whose evaluation may branch.
namespace bindery_hip {
// The lanes of the caller's group of `width`. A shuffle waits for them, and does not take the active
// ones: after a loop on an atomic or a volatile value, the others may not have caught up.
__device__ __forceinline__ unsigned int group(int width) {
  return width >= 32 ? ~0u : ((1u << width) - 1) << (__lane_id() & -width);
}

#define BINDERY_SHUFFLE(name, Offset, reach) \
  template <class T> __device__ __forceinline__ auto name(T value, Offset offset, int width = 32) \
      -> decltype(__##name##_sync(0u, value, offset, width)) { \
    return __##name##_sync(group(reach), value, offset, width); \
  }
BINDERY_SHUFFLE(shfl, int, width)
BINDERY_SHUFFLE(shfl_up, unsigned int, width)
BINDERY_SHUFFLE(shfl_down, unsigned int, width)
BINDERY_SHUFFLE(shfl_xor, int, offset < width ? width : 32)
#undef BINDERY_SHUFFLE

// In a branch, only the lanes that took it vote.
__device__ __forceinline__ int all(int vote) { return __all_sync(__activemask(), vote); }
__device__ __forceinline__ int any(int vote) { return __any_sync(__activemask(), vote); }
__device__ __forceinline__ unsigned int ballot(int vote) { return __ballot_sync(__activemask(), vote); }
} // namespace bindery_hip
#define __shfl(...) bindery_hip::shfl(__VA_ARGS__)
#define __shfl_up(...) bindery_hip::shfl_up(__VA_ARGS__)
#define __shfl_down(...) bindery_hip::shfl_down(__VA_ARGS__)
#define __shfl_xor(...) bindery_hip::shfl_xor(__VA_ARGS__)
#define __all(...) bindery_hip::all(__VA_ARGS__)
#define __any(...) bindery_hip::any(__VA_ARGS__)
#define __ballot(...) ((unsigned long long)bindery_hip::ballot(__VA_ARGS__))

template <class T> __device__ inline T unsafeAtomicAdd(T *to, T value) { return atomicAdd(to, value); }

// HIP's vectors have arithmetic. These are templates, so that a program's own operators win.
namespace bindery_hip {
template <class V> struct vector {};

#define BINDERY_VECTOR(V, T, N) \
  template <> struct vector<V> { typedef V type; typedef T element; enum { size = N }; };
#define BINDERY_VECTORS(name, T) \
  BINDERY_VECTOR(name##2, T, 2) BINDERY_VECTOR(name##3, T, 3) BINDERY_VECTOR(name##4, T, 4)
BINDERY_VECTORS(char, signed char)
BINDERY_VECTORS(uchar, unsigned char)
BINDERY_VECTORS(short, short)
BINDERY_VECTORS(ushort, unsigned short)
BINDERY_VECTORS(int, int)
BINDERY_VECTORS(uint, unsigned int)
BINDERY_VECTORS(float, float)
#pragma nv_diagnostic push
#pragma nv_diag_suppress 1215, 1444
BINDERY_VECTORS(double, double)
#pragma nv_diagnostic pop
#undef BINDERY_VECTORS
#undef BINDERY_VECTOR

template <class V> __device__ inline typename vector<V>::element &at(V &v, int index) {
  return reinterpret_cast<typename vector<V>::element *>(&v)[index];
}
} // namespace bindery_hip

#define BINDERY_OF(member) typename bindery_hip::vector<V>::member
#define BINDERY_EACH for (int i = 0; i < bindery_hip::vector<V>::size; i++)
#define BINDERY_OPERATOR(op) \
  template <class V> __device__ inline BINDERY_OF(type) &operator op##=(V &a, V b) { \
    BINDERY_EACH bindery_hip::at(a, i) op##= bindery_hip::at(b, i); \
    return a; \
  } \
  template <class V> __device__ inline V &operator op##=(V &a, BINDERY_OF(element) b) { \
    BINDERY_EACH bindery_hip::at(a, i) op##= b; \
    return a; \
  } \
  template <class V> __device__ inline BINDERY_OF(type) operator op(V a, V b) { return a op##= b; } \
  template <class V> __device__ inline V operator op(V a, BINDERY_OF(element) b) { return a op##= b; } \
  template <class V> __device__ inline V operator op(BINDERY_OF(element) a, V b) { \
    BINDERY_EACH bindery_hip::at(b, i) = a op bindery_hip::at(b, i); \
    return b; \
  }
BINDERY_OPERATOR(+)
BINDERY_OPERATOR(-)
BINDERY_OPERATOR(*)
BINDERY_OPERATOR(/)

template <class V> __device__ inline BINDERY_OF(type) operator-(V a) {
  BINDERY_EACH bindery_hip::at(a, i) = -bindery_hip::at(a, i);
  return a;
}
#undef BINDERY_OPERATOR
#undef BINDERY_EACH
#undef BINDERY_OF

#endif
