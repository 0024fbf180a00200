template <class T> __global__ void generic(T *x) {}
__global__ void with_template(Tile<float, 4> tile) {}
__global__ void with_rows(float **rows) {}
__global__ void with_reference(const float &x) {}
__global__ void with_enum(enum Mode mode) {}
namespace a { __global__ void same() {} }
namespace b { __global__ void same() {} }
