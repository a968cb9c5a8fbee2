#include "camera/debug.h"

void camera_debug(struct debug_log *log, const struct viewed_frame *viewed)
{
    if (!log)
        return;
    const struct flow *flow = viewed->flow;
    g_string_append_printf(log->camera, "%d,%.3f,%.3f,%.3f,%.3f,%.1f,%d,%d,%d,", viewed->frame,
                           viewed->view.x, viewed->view.y, viewed->step.x_px, viewed->step.y_px,
                           flow->change, flow->cut, viewed->step.in_doubt, viewed->step.layer);
    for (int layer = 0; layer < flow->layer_count; layer++) {
        int cells = 0;
        for (int i = 0; i < flow->columns * flow->rows; i++)
            cells += flow->fits[i] >> layer & 1;
        g_string_append_printf(log->camera, "%s%d:%d:%d", layer ? " " : "",
                               flow->layers[layer].shift.x, flow->layers[layer].shift.y, cells);
    }
    g_string_append_c(log->camera, '\n');
}
