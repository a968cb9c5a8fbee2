// Sideways movement and special moves in words, for the text and the page.
#pragma once

#include "measure.h"

// Each row is a GStrv of a label, a value and its doubt. What the clip does not show has no row.
GPtrArray *movement_rows(const struct measurement *measurement);

// "5.6 tiles/s, or 9.4 at a run; a running jump clears 7.1 tiles". NULL without a top speed. Free
// with g_free.
char *movement_summary(const struct measurement *measurement);
