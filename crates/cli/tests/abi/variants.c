/* The library behind the headers in `variants`. */
#include "variants/calls.h"
#include "variants/layouts.h"

void reading_fill(struct reading *into) { *into = (struct reading){ 5, -0x7123456789abcdef, 1 }; }

static char letter(void) { return 'k'; }
static char (*at(int row, int place))(void) { return row == 2 && place == 3 ? letter : 0; }
static char (*(*shelf(short number))(int, int))(void) { return number == 1 ? at : 0; }
chooser chooser_get(void) { return shelf; }
void visit(double (*(*pick)(char))(float), double *result) { *result = pick('a')(1.5f); }

double cube_corner(int n, const double cube[n][n][2]) { return cube[n - 1][n - 1][1]; }
int rows_last(int n, int (*rows)[n]) { return rows[1][n - 1]; }
double tight_sum(struct tight it) { return it.c + it.d; }

int pour(int litres) { return 1; }
long pour_v2(long litres, int spare) { return 2; }
long pour_v3(long litres) { return litres; }
int drain(int litres) { return 1; }
int drain_checked(int litres) { return 2; }
int stir(void) { return 7; }
