#pragma once

/* Returned callbacks. */
typedef char (*(*(*chooser)(short shelf))(int row, int place))(void);
chooser chooser_get(void);
void visit(double (*(*pick)(char letter))(float scale), double *result);

/* Arrays as parameters. */
double cube_corner(int n, const double cube[n][n][2]);
int rows_last(int n, int (*rows)[n]);

/* Callbacks that Rust cannot call. */
void on_pair(void (*outer)(void (*inner)(long double)));
struct wide { long double value; };
typedef struct wide (*widen)(int);
widen widen_get(void);

/* By value. */
struct spaced { float x; int : 32; double y; };
double spaced_sum(struct spaced it);
struct __attribute__((packed)) tight { char c; double d; };
double tight_sum(struct tight it);
