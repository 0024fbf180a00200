// An option can change this parameter in a way that no reader of the file could see.
kernel void clear(global int *x, int hidden) { *x = 0; }
