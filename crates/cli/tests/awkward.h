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
    unsigned lit : 1, level : 7; int shift : 5; outcome last : 3;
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

struct gapped { float a; _Alignas(8) float b; };
struct gapped gapped_make(void);
void on_long(long double (*call)(long double));
union packed { char small; int wide : 20; };
enum labs { LABS_NONE };
long labs(long number);

typedef unsigned char byte;

/* byte order marks */
#define MARK 0xfeff

/* later ones */
#define LATEST 100
#define NO_RATE 0
#define TICK (1000 / NO_RATE)
#define BRACKETED ("text")

/* The names of the generated code's own variables. */
#define c_address 1
enum { c_function, c_address_ };
#define SPACED "a = = b"
