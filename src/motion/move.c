#include "motion/move.h"

#include <glib.h>
#include <math.h>

#include "base/quantile.h"

const char *const move_kind_names[MOVE_KIND_COUNT] = {"wall_slide", "wall_jump", "dash",
                                                      "late_jump"};
const char *const move_figure_names[MOVE_FIGURE_COUNT] = {"speed",      "launch", "launch_x",
                                                          "ticks_late", "ticks",  "distance_px"};

double moves_figure(const struct move *moves, int count, enum move_kind kind,
                    enum move_figure figure)
{
    g_autofree double *values = g_new(double, count + 1);
    int known = 0;
    for (int i = 0; i < count; i++)
        if (moves[i].kind == kind && isfinite(moves[i].figures[figure]))
            values[known++] = moves[i].figures[figure];
    return known ? quantile(values, known, figure == MOVE_TICKS_LATE ? 1 : 0.5) : NAN;
}
