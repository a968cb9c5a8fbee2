#include "grid/survey.h"

#include "grid/ghosting.h"
#include "image/components.h"

#include <stdlib.h>

enum {
    GLANCES = 9,
    SPOT_PX = 4,       // pictures are compared at one pixel in a square of this side
    LEAST_CHANGE = 32, // in levels: more than a codec's noise
    MOST_CHANGES = 6,
};

static int larger_first(const void *a, const void *b)
{
    return (int)(box_area(*(const struct box *)b) - box_area(*(const struct box *)a));
}

// The boxes around what differs between two pictures, the largest first.
static GArray *find_changes(const struct picture *before, const struct picture *after)
{
    int columns = after->width / SPOT_PX;
    int rows = after->height / SPOT_PX;
    g_autofree uint8_t *changed = g_malloc0_n(columns, rows);
    for (int y = 0; y < rows; y++) {
        const uint8_t *old = picture_row(before, 0, y * SPOT_PX);
        const uint8_t *now = picture_row(after, 0, y * SPOT_PX);
        for (ptrdiff_t x = 0; x < columns; x++)
            changed[(ptrdiff_t)y * columns + x] =
                abs(now[x * SPOT_PX] - old[x * SPOT_PX]) >= LEAST_CHANGE;
    }
    struct map mask = {columns, rows, columns, changed};
    g_autofree struct point *spots = g_new(struct point, (gsize)columns * rows);
    GArray *boxes = g_array_new(false, false, sizeof(struct box));
    for (int i = 0; i < columns * rows; i++) {
        if (!changed[i])
            continue;
        struct box box =
            component_take(&mask, (struct point){i % columns, i / columns}, 2, spots).bounds;
        box = (struct box){(box.x - 1) * SPOT_PX, (box.y - 1) * SPOT_PX, (box.width + 1) * SPOT_PX,
                           (box.height + 1) * SPOT_PX};
        g_array_append_val(boxes, box);
    }
    g_array_sort(boxes, larger_first);
    return boxes;
}

// Goes on from `start`, the last glance, for as long as the pictures tell of ghosts.
static void look_for_ghosts(struct video *video, const struct picture *start,
                            struct ghosting *ghosting)
{
    struct lattice every_pixel = lattice_of_pixels(start->width, start->height);
    struct picture row[3];
    for (int i = 0; i < 3; i++)
        row[i] = picture_new(start->width, start->height);
    picture_crop(start, (struct point){0, 0}, &row[0]);
    for (int i = 1; video_glance(video, 0, &every_pixel, &row[i % 3]); i++)
        if (i > 1 && !ghosting_add(ghosting, &row[(i - 2) % 3], &row[(i - 1) % 3], &row[i % 3]))
            break;
    for (int i = 0; i < 3; i++)
        picture_free(&row[i]);
}

struct grid_finder *survey_grid(struct video *video, struct grid_finder *finder, bool shows_game,
                                double *ghost_share)
{
    const struct video_info *info = video_info(video);
    struct lattice every_pixel = lattice_of_pixels(info->width, info->height);
    struct picture pictures[2] = {picture_new(info->width, info->height),
                                  picture_new(info->width, info->height)};
    struct grid_finder *rival = grid_finder_new_like(finder);
    int rival_lead = 0; // in pictures
    struct ghosting ghosting = {0};
    for (int i = 0; i < GLANCES; i++) {
        bool votes = !shows_game && rival_lead + GLANCES - i > 0;
        bool may_refine = grid_finder_may_refine(finder, GLANCES - i);
        struct picture *picture = &pictures[i % 2];
        if (!(votes || may_refine || !ghosting_is_settled(&ghosting)) ||
            !video_glance(video, (i + 0.5) / GLANCES, &every_pixel, picture))
            break;
        if (!ghosting_is_settled(&ghosting))
            look_for_ghosts(video, picture, &ghosting);
        // A still screen counts once, however long it stays.
        g_autoptr(GArray) changes = find_changes(&pictures[1 - i % 2], picture);
        if (changes->len == 0)
            continue;
        bool is_other = votes && grid_finder_disagrees(finder, picture);
        rival_lead += is_other ? 1 : -1;
        if (is_other)
            grid_finder_offer(rival, picture);
        if (i == 0)
            continue;
        const struct box *boxes = (const struct box *)changes->data;
        grid_finder_watch(finder, picture, boxes, (int)MIN(changes->len, MOST_CHANGES));
        if (is_other)
            grid_finder_watch(rival, picture, boxes, (int)MIN(changes->len, MOST_CHANGES));
    }
    video_stop_glancing(video);
    *ghost_share = ghosting_share(&ghosting);
    picture_free(&pictures[0]);
    picture_free(&pictures[1]);
    // Layers that are out of step by part of a pixel blur a grid, but make no other one.
    bool is_outvoted = rival_lead > 0 && !grid_finder_is_unclear(rival);
    grid_finder_free(is_outvoted ? finder : rival);
    finder = is_outvoted ? rival : finder;
    grid_finder_refine(finder);
    return finder;
}
