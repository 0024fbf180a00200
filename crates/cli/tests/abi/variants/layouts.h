#pragma once
#include <stdint.h>

/* Packed fields. */
struct frame { uint8_t kind; uint32_t stamps[2] __attribute__((packed)); uint64_t sum; };
typedef uint32_t loose_u32 __attribute__((aligned(1)));
struct record { uint16_t tag; char flag; loose_u32 length; };

/* Packed and aligned at once. */
union __attribute__((packed, aligned(2))) cell { char bytes[3]; double number; };
#pragma pack(push, 2)
struct banner { char mark; struct { _Alignas(32) int wide; } inner; long long last; };
#pragma pack(pop)

/* Vectors. */
struct swatch { char name; short tones __attribute__((vector_size(8))); char end; };
typedef double pair __attribute__((vector_size(16)));
union lanes { char first; pair rows[2]; };

/* Typedefs that change an alignment. */
typedef struct page { char bytes[256]; } page __attribute__((aligned(128)));
typedef int lone_int __attribute__((aligned(16)));
struct shelf { char before; lone_int count; char after; page *pages; };

/* Bit-fields. */
struct __attribute__((packed)) reading { unsigned low : 3; long long value : 64; _Bool this : 1; };
typedef enum { DOWN = -1, UP = 1 } way;
union lever { way way : 2; unsigned set_way : 5; int type : 4; };

void reading_fill(struct reading *into);
