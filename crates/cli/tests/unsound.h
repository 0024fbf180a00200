#include <stddef.h>

typedef const char *text_t;
struct place { void *start; };
struct piece { struct place places[1]; size_t len; };
struct span { size_t start; };
struct hooks { void (*done)(int); };
struct point { int x, y; };
struct box { struct point corners[2]; };
struct state;
struct tag;

long readv(int file, const struct piece *pieces, int count);
void lamp_numbers(const struct place *places, int count);
void lamp_alias(text_t text);
void lamp_hooks(const struct hooks *hooks);
void lamp_label(const char *label);
void lamp_words(const char *const *words, int count);
double modf(double number, double *whole);
void lamp_measure(struct box *size);
void lamp_init(struct state *state);
void lamp_fill(unsigned char *bytes, size_t n, size_t *count);
void lamp_table(unsigned char *cells, size_t rows, size_t columns);

int tag_retain(struct tag *tag);
void tag_release(struct tag *tag);
void tag_count(struct tag *tag);
void tag_attach(struct tag *tag, const unsigned *value);

void explicit_bzero(void *points, size_t size);
double frexp(double number, int *exponent);
void lamp_draw(const struct box *boxes, int count);
