/* What the program calls to see the other headers' types from C's side. */
#include "returned-callback.h"
#include "bit-field-accessors.h"

void switchboard_fill(struct switchboard *board);
int stove_total(struct stove stove);
