#define MAKE(name) kernel void name(int a) {}
MAKE(first)
