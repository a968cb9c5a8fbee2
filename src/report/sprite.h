// The player's picture, which a report's folder keeps for the figure of `compare`.
#pragma once

#include "measure.h"

#include <cairo.h>

// As it stands before the jump. NULL where no pose was seen there.
GBytes *sprite_png(const struct measurement *measurement, const struct jump *jump);

// Where the sprite of this report or folder would be. NULL for a report that was renamed, since the
// files beside it may be another's. Free with g_free.
char *sprite_file(const char *report_path);
// With pixels large enough to stay sharp when it is drawn at any small size. NULL without one.
cairo_surface_t *sprite_read(const char *report_path);
