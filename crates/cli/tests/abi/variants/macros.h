#pragma once

/* Macros over enumerators. */
enum size { SIZE_SMALL, SIZE_LARGE, SIZE_COUNT };
#define SIZE_COUNT (SIZE_LARGE + 10)
#define SIZE_ALL SIZE_COUNT
enum { MODE_OLD = 1, MODE_NEW = 2 };
#define MODE_OLD MODE_NEW
enum { LANE_SLOW, LANE_FAST, __LANE_MAX };
#define __LANE_MAX (__LANE_MAX - 1)

/* Macros that rename functions. */
int pour(int litres);
long pour_v2(long litres, int spare);
long pour_v3(long litres);
#define pour pour_v2
#define pour_v2 (pour_v3)
int drain(int litres);
int drain_checked(int litres);
#define drain(litres) drain_checked((litres))
int stir(void);
#define stir drain
#undef stir
int seal(void);
#define seal (*seal_pointer)

/* Macros with the name of a type. */
enum shade { SHADE_DARK };
#define shade 3
union slots { int one; };
#define slots "many"
