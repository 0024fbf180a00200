/* The library behind the headers in `cases`. */
#include "cases/matrix-parameter.h"
#include "cases/returned-callback.h"
#include "cases/bit-field-accessors.h"

int well_depth(int well) { return well; }
int well_depth_metric(int well) { return 100 * well; }

int board_total(int side, int squares[side][side]) { return squares[0][1] + squares[side - 1][0]; }

static int watts(double volts, double amps) { return volts * amps; }
static int (*connect(int line))(double, double) { return line == 3 ? watts : 0; }
void switchboard_fill(struct switchboard *board) { board->connect = connect; }

int stove_total(struct stove stove) { return stove.heat + 1000 * stove.set_heat + 10000 * stove.heat_raw; }
