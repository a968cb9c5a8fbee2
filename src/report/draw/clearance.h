// What a standing and a running jump clear, on the tile grid.
#pragma once

#include "measure.h"

#include <cairo.h>

// NULL unless the clip shows a top speed and a rule.
cairo_surface_t *clearance_draw(const struct measurement *measurement);
