#include "random.h"
#include <stdlib.h>
#include <string.h>

enum { SLOTS = 10, RESULT = SLOTS - 1, ROOM = 1 << 16 };
static unsigned char given[SLOTS][ROOM], seen[SLOTS][ROOM], mask[SLOTS][ROOM];
static size_t sizes[SLOTS];
extern const size_t facts[];
int side = 2;

size_t fact(int index) { return facts[index]; }
unsigned char *slot(int is_seen, int index) { return is_seen ? seen[index] : given[index]; }
void fill(unsigned char *bytes, size_t count) { while (count--) *bytes++ = rand() >> 8; }

/* `mark_T` sets the bits that count in a value of type T. Padding need not survive a call. */
static void mark(unsigned char *at, size_t count, int bits) { while (count--) *at++ |= bits; }
static void merge(unsigned char *at, const void *from, size_t count) {
    for (size_t index = 0; index < count; index++) at[index] |= ((const unsigned char *)from)[index];
}

static void prepare(int index, size_t size, void (*mark_value)(unsigned char *)) {
    sizes[index] = size;
    memset(mask[index], 0, size);
    mark_value(mask[index]);
    fill(given[index], size);
    for (size_t at = 0; at < size; at++) seen[index][at] = ~(given[index][at] &= mask[index][at]);
}

static int has_arrived(int index) {
    for (size_t at = 0; at < sizes[index]; at++)
        if ((seen[index][at] & mask[index][at]) != given[index][at]) return 0;
    return 1;
}

#define SEE(index, value) memcpy(seen[index], &(value), sizeof(value))
#define TAKE(index, value) memcpy(&(value), given[index], sizeof(value))
