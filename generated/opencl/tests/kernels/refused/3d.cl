kernel void blur(global const float *x, global float *y, local float *tile, write_only image2d_t out, uint n) {}
