#include "track/coarse.h"

#include <math.h>
#include <string.h>

enum {
    LEAST_PICTURE_ROWS = 700, // smaller pictures are quick as they are
    LEAST_COARSE_ROWS = 300,
    LEAST_COARSE_BOX_PX = 26, // about an 8-bit sprite, for which the tracker is made
    RGBA_BYTES = 4,
};

static int factor_for(const struct grid *grid, struct box box)
{
    if (grid->source != GRID_UNKNOWN || grid->lens || grid->height < LEAST_PICTURE_ROWS)
        return 1;
    int by_sprite = MIN(box.height, 2 * box.width) / LEAST_COARSE_BOX_PX;
    return MAX(MIN(by_sprite, grid->height / LEAST_COARSE_ROWS), 1);
}

static struct fix shrunk_fix(struct fix fix, int factor)
{
    return (struct fix){fix.frame, {fix.foot.x / factor, fix.foot.y / factor}};
}

static struct box shrunk_box(struct box box, int factor, const struct grid *coarse)
{
    struct box shrunk = {box.x / factor, box.y / factor, box.width / factor + 1,
                         box.height / factor + 1};
    return box_overlap(shrunk, (struct box){0, 0, coarse->width, coarse->height});
}

// Of a pixel's middle.
static double enlarged(double px, int factor)
{
    return (px + 0.5) * factor - 0.5;
}

static void enlarge_pose(struct sprite_image *pose, int factor)
{
    g_autofree const unsigned char *small = pose->rgba;
    int small_width = pose->width;
    pose->width *= factor;
    pose->height *= factor;
    unsigned char *pixel = pose->rgba = g_malloc_n((gsize)pose->width * pose->height, RGBA_BYTES);
    for (int y = 0; y < pose->height; y++)
        for (int x = 0; x < pose->width; x++, pixel += RGBA_BYTES)
            memcpy(pixel, small + (ptrdiff_t)RGBA_BYTES * (y / factor * small_width + x / factor),
                   RGBA_BYTES);
}

static void enlarge_track(struct track *track, int factor)
{
    // What rounding to the coarse pixels adds to that of the fine ones.
    float rounding_px = sqrtf((float)(factor * factor - 1) / 12);
    for (int i = 0; i < track->count; i++) {
        struct observation *at = &track->observations[i];
        at->camera_x *= factor;
        at->camera_y *= factor;
        at->foot_x = enlarged(at->foot_x, factor);
        at->foot_y = enlarged(at->foot_y, factor);
        at->body_x = enlarged(at->body_x, factor);
        at->body_y = enlarged(at->body_y, factor);
        at->sigma_px = hypotf(at->sigma_px * (float)factor, rounding_px);
        at->box = box_scaled(at->box, factor);
    }
    for (int i = 0; i < track->pose_count; i++)
        enlarge_pose(&track->poses[i], factor);
    track->noisy = true;
}

// Many coarse pictures say whether there are tiles. Their size need not be a multiple of the
// factor, so it is taken from one whole picture: the last, which the decoder still holds.
static struct tiles refine_tiles(const struct passes *passes, const struct tile_finder *coarse,
                                 int factor, const struct observation *last, double tile_px)
{
    const struct grid *grid = &game_frames_info(passes->game_frames)->grid;
    struct picture picture = picture_new(grid->width, grid->height);
    struct tile_finder *whole = tile_finder_new();
    struct failure read_before;
    double time_s = 0;
    if (game_frames_read(passes->game_frames, last->frame, &picture, &time_s, &read_before) ==
        READ_PICTURE)
        tile_finder_offer(whole, &picture, last->camera_x, last->camera_y);
    struct notes unused = {0};
    struct tiles rough = tile_finder_result(coarse, 0, &unused);
    struct tiles fine = tile_finder_result(whole, 0, &unused);
    double size_px = tile_px;
    for (int i = 0; i < fine.candidate_count && tile_px <= 0 && rough.source == TILE_DETECTED; i++)
        if (fabs(fine.candidates_px[i] - rough.size_px * factor) < factor)
            size_px = fine.candidates_px[i];
    struct tiles tiles = tile_finder_result(whole, size_px, passes->notes);
    tiles.source = size_px == tile_px ? tiles.source : TILE_DETECTED;
    notes_free(&unused);
    tile_finder_free(whole);
    picture_free(&picture);
    return tiles;
}

struct enlarging_review {
    struct review review;
    int factor;
};

static bool review_enlarged(void *context, struct track *so_far)
{
    const struct enlarging_review *enlarging = context;
    enlarge_track(so_far, enlarging->factor);
    return enlarging->review.go_on(enlarging->review.context, so_far);
}

static bool track_shrunk(const struct passes *passes, const struct track_request *request,
                         int factor, struct tile_finder *finder, struct track *track,
                         struct failure *failure)
{
    game_frames_shrink(passes->game_frames, factor);
    g_autofree struct fix *fixes = g_new(struct fix, request->fix_count);
    for (int i = 0; i < request->fix_count; i++)
        fixes[i] = shrunk_fix(request->fixes[i], factor);
    struct track_request coarse = *request;
    coarse.seed_box =
        shrunk_box(request->seed_box, factor, &game_frames_info(passes->game_frames)->grid);
    coarse.pin = shrunk_fix(request->pin, factor);
    coarse.fixes = fixes;
    struct enlarging_review enlarging = {request->review, factor};
    if (request->review.go_on)
        coarse.review = (struct review){review_enlarged, &enlarging, request->review.may_stop};
    bool tracked = pass_track(passes, &coarse, finder, track, failure);
    game_frames_shrink(passes->game_frames, 1);
    if (!tracked)
        return false;
    enlarge_track(track, factor);
    return true;
}

bool coarse_track(const struct passes *passes, const struct track_request *request, double tile_px,
                  struct track *track, struct tiles *tiles, struct failure *failure)
{
    const struct grid *grid = &game_frames_info(passes->game_frames)->grid;
    int factor = factor_for(grid, request->seed_box);
    struct tile_finder *finder = tile_finder_new();
    bool tracked = factor == 1 ? pass_track(passes, request, finder, track, failure)
                               : track_shrunk(passes, request, factor, finder, track, failure);
    if (tracked)
        *tiles = factor == 1 ? tile_finder_result(finder, tile_px, passes->notes)
                             : refine_tiles(passes, finder, factor,
                                            &track->observations[track->count - 1], tile_px);
    tile_finder_free(finder);
    return tracked;
}
