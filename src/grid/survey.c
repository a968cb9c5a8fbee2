#include "grid/survey.h"

#include "grid/desktop.h"
#include "grid/differences.h"
#include "grid/ghosting.h"
#include "grid/rectangle.h"

enum {
    GLANCES = 9,
    MOST_CHANGES = 6,
    WINDOW_LOOKS = 2, // pairs of different pictures in which a window is sought, at least
};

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
                                struct survey *survey)
{
    const struct video_info *info = video_info(video);
    struct lattice every_pixel = lattice_of_pixels(info->width, info->height);
    struct picture pictures[2] = {picture_new(info->width, info->height),
                                  picture_new(info->width, info->height)};
    struct grid_finder *rival = grid_finder_new_like(finder);
    int rival_lead = 0; // in pictures
    struct ghosting ghosting = {0};
    struct box window = {0};
    int window_looks = 0;
    for (int i = 0; i < GLANCES; i++) {
        bool votes = !shows_game && rival_lead + GLANCES - i > 0;
        bool may_refine = grid_finder_may_refine(finder, GLANCES - i);
        bool lacks_window = grid_finder_may_show_desktop(finder) && box_is_empty(window);
        bool seeks_window = lacks_window && window_looks < WINDOW_LOOKS;
        struct picture *picture = &pictures[i % 2];
        if (!(votes || may_refine || seeks_window || !ghosting_is_settled(&ghosting)) ||
            !video_glance(video, (i + 0.5) / GLANCES, &every_pixel, picture))
            break;
        if (!ghosting_is_settled(&ghosting))
            look_for_ghosts(video, picture, &ghosting);
        // A still screen counts once, however long it stays.
        g_autoptr(GArray) changes = differences_find(&pictures[1 - i % 2], picture);
        if (changes->len == 0)
            continue;
        bool is_other = votes && grid_finder_disagrees(finder, picture);
        // Under a zoom, each picture has a grid of its own.
        bool is_third = is_other && grid_finder_result(rival).source == GRID_DETECTED &&
                        grid_finder_disagrees(rival, picture);
        rival_lead += is_other && !is_third ? 1 : -1;
        if (is_other)
            grid_finder_offer(rival, picture);
        if (i == 0)
            continue;
        const struct box *boxes = (const struct box *)changes->data;
        window = lacks_window ? rectangle_find(picture, box_core(boxes[0])) : window;
        window_looks++;
        grid_finder_watch(finder, picture, boxes, (int)MIN(changes->len, MOST_CHANGES));
        if (is_other)
            grid_finder_watch(rival, picture, boxes, (int)MIN(changes->len, MOST_CHANGES));
    }
    video_stop_glancing(video);
    *survey = (struct survey){ghosting_share(&ghosting),
                              box_is_empty(window) ? window : desktop_find_game(video, window)};
    picture_free(&pictures[0]);
    picture_free(&pictures[1]);
    // Layers that are out of step by part of a pixel blur a grid, but make no other one.
    bool is_outvoted = rival_lead > 0 && !grid_finder_is_unclear(rival);
    grid_finder_free(is_outvoted ? finder : rival);
    finder = is_outvoted ? rival : finder;
    grid_finder_refine(finder);
    return finder;
}
