#include "grid/desktop.h"

#include "grid/differences.h"
#include "grid/rectangle.h"

enum {
    GLANCES = 9,
    MOST_BUSY_OUTSIDE = 2, // stretches between them: the recorder is started and stopped out there
    SPECK_PX = 3 * DIFFERENCE_SPOT_PX, // a change that may be a codec's
    MOST_SEEDS = 6,                    // changes in a picture around which a window is sought
    // A game goes on changing for several steps in a row. A clock or a terminal only ticks.
    STEPS = 8,
    STEP_PICTURES = 4,
    MOVING_STEPS = 3,
};

// Each is of struct box.
struct stretch {
    GArray *changes;      // since the last glance
    GArray *steps[STEPS]; // the changes just after this one; NULL where it was not followed
};

struct desktop {
    struct video *video;
    struct picture before, now;
    struct stretch stretches[GLANCES];
    int stretch_count;
    GArray *windows; // of struct box
};

enum place { INSIDE, OUTSIDE };

static bool changes_at(const GArray *changes, struct box window, enum place place)
{
    window = box_grown(window, 2 * DIFFERENCE_SPOT_PX, 2 * DIFFERENCE_SPOT_PX);
    for (guint i = 0; changes && i < changes->len; i++) {
        struct box change = g_array_index(changes, struct box, i);
        if (box_contains(window, change) ? place == INSIDE
                                         : place == OUTSIDE && box_size(change) > SPECK_PX)
            return true;
    }
    return false;
}

static int count_busy(const struct desktop *desktop, struct box window, enum place place)
{
    int count = 0;
    for (int i = 0; i < desktop->stretch_count; i++)
        count += changes_at(desktop->stretches[i].changes, window, place);
    return count;
}

static bool moves_at(const struct desktop *desktop, struct box window, enum place place)
{
    for (int i = 0; i < desktop->stretch_count; i++)
        for (int step = 0, run = 0; step < STEPS; step++) {
            run = changes_at(desktop->stretches[i].steps[step], window, place) ? run + 1 : 0;
            if (run == MOVING_STEPS)
                return true;
        }
    return false;
}

static bool is_ruled_out(const struct desktop *desktop, struct box window)
{
    return count_busy(desktop, window, OUTSIDE) > MOST_BUSY_OUTSIDE &&
           moves_at(desktop, window, OUTSIDE);
}

static bool holds_game(const struct desktop *desktop, struct box window)
{
    int busy_outside = count_busy(desktop, window, OUTSIDE);
    return busy_outside <= MOST_BUSY_OUTSIDE
               ? count_busy(desktop, window, INSIDE) > busy_outside
               : moves_at(desktop, window, INSIDE) && !moves_at(desktop, window, OUTSIDE);
}

static void add_windows(struct desktop *desktop, const GArray *changes)
{
    for (guint i = 0; i < MIN(changes->len, MOST_SEEDS); i++) {
        struct box seed = box_core(g_array_index(changes, struct box, i));
        bool is_known = false;
        for (guint j = 0; j < desktop->windows->len; j++)
            is_known |= box_contains(g_array_index(desktop->windows, struct box, j), seed);
        struct box window = is_known ? (struct box){0} : rectangle_find(&desktop->now, seed);
        if (!box_is_empty(window))
            g_array_append_val(desktop->windows, window);
    }
}

// Glances `count` times, and returns what has changed. NULL at the end.
static GArray *look_ahead(struct desktop *desktop, double share, int count)
{
    struct lattice every_pixel = lattice_of_pixels(desktop->now.width, desktop->now.height);
    struct picture spare = desktop->before;
    desktop->before = desktop->now;
    desktop->now = spare;
    for (int i = 0; i < count; i++)
        if (!video_glance_far(desktop->video, share, &every_pixel, &desktop->now))
            return NULL;
    return differences_find(&desktop->before, &desktop->now);
}

// False if there is no more to see, or no window is left that could be the game's.
static bool add_stretch(struct desktop *desktop, double share)
{
    struct stretch *stretch = &desktop->stretches[desktop->stretch_count++];
    stretch->changes = look_ahead(desktop, share, 1);
    if (!stretch->changes)
        return false;
    add_windows(desktop, stretch->changes);
    bool any_left = false;
    bool in_doubt = false;
    for (guint i = 0; i < desktop->windows->len; i++) {
        struct box window = g_array_index(desktop->windows, struct box, i);
        any_left |= !is_ruled_out(desktop, window);
        in_doubt |=
            changes_at(stretch->changes, window, OUTSIDE) && !moves_at(desktop, window, OUTSIDE);
    }
    for (int step = 0; step < STEPS && in_doubt; step++)
        stretch->steps[step] = look_ahead(desktop, 0, STEP_PICTURES);
    return any_left;
}

static void desktop_free(struct desktop *desktop)
{
    for (int i = 0; i < desktop->stretch_count; i++) {
        g_clear_pointer(&desktop->stretches[i].changes, g_array_unref);
        for (int step = 0; step < STEPS; step++)
            g_clear_pointer(&desktop->stretches[i].steps[step], g_array_unref);
    }
    g_array_unref(desktop->windows);
    picture_free(&desktop->before);
    picture_free(&desktop->now);
}

struct box desktop_find_game(struct video *video, struct box first_window)
{
    const struct video_info *info = video_info(video);
    struct desktop desktop = {video, picture_new(info->width, info->height),
                              picture_new(info->width, info->height),
                              .windows = g_array_new(false, false, sizeof(struct box))};
    g_array_append_val(desktop.windows, first_window);
    g_autoptr(GArray) start = look_ahead(&desktop, 0.5 / GLANCES, 1);
    for (int i = 1; start && i < GLANCES && add_stretch(&desktop, (i + 0.5) / GLANCES); i++)
        continue;
    video_stop_glancing(video);
    struct box game = {0};
    for (guint i = 0; i < desktop.windows->len && box_is_empty(game); i++)
        if (holds_game(&desktop, g_array_index(desktop.windows, struct box, i)))
            game = g_array_index(desktop.windows, struct box, i);
    desktop_free(&desktop);
    return game;
}
