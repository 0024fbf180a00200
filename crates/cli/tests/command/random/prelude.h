#include <stddef.h>

size_t fact(int index);
/* The bytes that a call's caller gives, or its callee has seen. */
unsigned char *slot(int is_seen, int index);
void fill(unsigned char *bytes, size_t count);
extern int side;
