#define REAL float
#define RESTRICT restrict
typedef float real;

kernel void with_typedef(global real *x) {}
kernel void with_the_same_typedef(real x) {}
kernel void with_struct(struct body x) {}
kernel void with_type_macro(int n,
                            REAL x) {}
kernel void with_qualifier_macro(global float *RESTRICT x) {}
kernel void with_unknown_macro(GLOBAL float *x) {}
kernel void with_condition(int a
#ifdef MORE
    , int b
#endif
) {}
#ifdef WIDE
kernel void twice(long a) {}
#else
kernel void twice(int a) {}
#endif
kernel void with_many(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k, int l, int m,
                      int n, int o, int p, int q, int r, int s, int t, int u, int v, int w, int x, int y) {}
