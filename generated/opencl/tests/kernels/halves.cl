#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

typedef struct { half w[4]; float gain; } weights;

kernel void take(global weights *all) {}
