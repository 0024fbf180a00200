template <class T> __global__ void generic(T *x) {}
