#include "grid/desktop.h"

#include "grid/differences.h"

enum {
    GLANCES = 9,
    MOST_BUSY_OUTSIDE = 2, // stretches between them: the recorder is started and stopped out there
    SPECK_PX = 3 * DIFFERENCE_SPOT_PX, // a change that may be a codec's, or a clock's
};

static bool holds_change(struct box window, struct box change)
{
    return box_contains(box_grown(window, 2 * DIFFERENCE_SPOT_PX, 2 * DIFFERENCE_SPOT_PX), change);
}

bool desktop_window_holds_action(struct video *video, struct box window)
{
    const struct video_info *info = video_info(video);
    struct lattice every_pixel = lattice_of_pixels(info->width, info->height);
    struct picture pictures[2] = {picture_new(info->width, info->height),
                                  picture_new(info->width, info->height)};
    int busy_inside = 0;
    int busy_outside = 0;
    for (int i = 0; i < GLANCES && busy_outside <= MOST_BUSY_OUTSIDE; i++) {
        struct picture *picture = &pictures[i % 2];
        if (!video_glance_far(video, (i + 0.5) / GLANCES, &every_pixel, picture))
            break;
        if (i == 0)
            continue;
        g_autoptr(GArray) changes = differences_find(&pictures[1 - i % 2], picture);
        bool inside = false;
        bool outside = false;
        for (guint j = 0; j < changes->len; j++) {
            struct box change = g_array_index(changes, struct box, j);
            inside |= holds_change(window, change);
            outside |= !holds_change(window, change) && box_size(change) > SPECK_PX;
        }
        busy_inside += inside;
        busy_outside += outside;
    }
    video_stop_glancing(video);
    picture_free(&pictures[0]);
    picture_free(&pictures[1]);
    return busy_outside <= MOST_BUSY_OUTSIDE && busy_inside > busy_outside;
}
