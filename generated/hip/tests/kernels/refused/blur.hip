__global__ void blur(const float *x, float *y, float3 wind, hipTextureObject_t image) {}
