#include "support/position_log.h"

#include <glib.h>
#include <math.h>

char *position_log(const struct game *game, struct log_style style)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    double unit_px = style.unit_px > 0 ? style.unit_px : 1;
    GString *text = g_string_new(style.header ? style.header : "time,x,y");
    for (int tick = 0; tick < game->tick_count; tick++) {
        const struct game_truth *truth = &game->truth[tick];
        double x = truth->body_x;
        double y = truth->body_y + sqrt(3) * style.noise_px * g_rand_double_range(random, -1, 1);
        x = (style.whole_px ? floor(x) : x) / unit_px;
        y = (style.whole_px ? floor(y) : y) / (style.y_up ? -unit_px : unit_px);
        g_string_append_printf(text, "\n%.6f,%.*f,%.*f", (double)tick / game->options.fps,
                               style.decimals, x, style.decimals, y);
    }
    return g_string_free(g_string_append_c(text, '\n'), FALSE);
}
