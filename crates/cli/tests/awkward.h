/* The C library's own functions, among declarations of the kinds that are hard to bind. */
#include <stddef.h>

typedef long ssize_t;
#define NOWHERE ((ssize_t)-1)

/** How a conversion went. */
typedef enum { WENT_WELL, WENT_BADLY = -3 } outcome;

/** The size of a number, whatever its [sign] <or> *kind*.
 *
 *      let this = be_prose();
 *
 *  @code
 *  ``` abs(-2);
 *  @endcode
 *  @param number Any but the least; see https://example.org/abs?a&b. */
int abs(int number);

/** Zero for zero. */
outcome ffs(int bits);

struct holder { const struct later *next; };
typedef struct later later;
struct later {
    int count; /**< How many. */
    unsigned lit : 1, level : 7;
    union { float ratio; struct { short x, y; } at; };
};

typedef struct handle *handle;
#define NO_HANDLE ((handle)0)

typedef int (*order)(const void *, const void *);
void qsort(void *base, size_t count, size_t size, order by);
void abort(void) __attribute__((noreturn));

struct cell;
struct cell *strdup(const char *text);
size_t strlen(const struct cell *cell);
void free(struct cell *cell);

int printf(const char *format, ...);
static inline int twice(int n) { return 2 * n; }
int inline_later(void);
extern inline __attribute__((gnu_inline)) int inline_later(void) { return 1; }
int renamed_later(void);
int renamed_later(void) __asm__("another");
long double fabsl(long double number);
extern int lamp_count;
#define None 0L
#define Ok 1
#define SQUARE(x) ((x) * (x))
