// One frame, enlarged, with what was measured in it.
#pragma once

#include "measure.h"

#include <cairo.h>

cairo_surface_t *annotate_frame(const struct measurement *measurement,
                                const struct observation *observation,
                                const struct picture *picture);
