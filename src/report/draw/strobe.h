// One jump as a multiple exposure, with its height and time marked.
#pragma once

#include "report/draw/scenery.h"

// Without captions it is for a page, which may show it too small to read.
cairo_surface_t *strobe_draw(const struct measurement *measurement, const struct jump *jump,
                             const struct scenery *scenery, bool captioned);
