#include "page/reel.h"

#include "page/crops.h"

enum { MOST_SHOTS = 120, MOST_BYTES = 6000 * 1000, BLANK_LEVELS = 8 };

static void clear_shot(void *shot)
{
    g_bytes_unref(((struct shot *)shot)->png);
}

static size_t bytes_of(const GArray *reel)
{
    size_t bytes = 0;
    for (guint i = 0; i < reel->len; i++)
        bytes += g_bytes_get_size(g_array_index(reel, struct shot, i).png);
    return bytes;
}

// Keeps the shots that lie a whole number of steps from `frame`.
static void thin_out(GArray *reel, int frame, int step)
{
    for (guint i = reel->len; i-- > 0;)
        if ((g_array_index(reel, struct shot, i).frame - frame) % step != 0)
            g_array_remove_index(reel, i);
}

static bool is_blank(const struct picture *picture)
{
    int first = picture_row(picture, 0, 0)[0];
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            if (ABS(picture_row(picture, 0, y)[x] - first) > BLANK_LEVELS)
                return false;
    return true;
}

int reel_first_lit_frame(struct game_frames *game_frames)
{
    const struct grid *grid = &game_frames_info(game_frames)->grid;
    struct picture picture = picture_new(grid->width, grid->height);
    struct failure unread; // the reel will report it
    double time_s = 0;
    int frame = 0;
    enum read_result result;
    while ((result = game_frames_read(game_frames, frame, &picture, &time_s, &unread)) ==
               READ_PICTURE &&
           is_blank(&picture))
        frame++;
    picture_free(&picture);
    return result == READ_PICTURE ? frame : 0;
}

GArray *reel_around(struct game_frames *game_frames, int frame, struct failure *failure)
{
    const struct game_frames_info *info = game_frames_info(game_frames);
    int first = MAX(frame - REEL_FRAMES / 2, 0);
    // A header's count may be missing or wrong, so the step doubles whenever the reel overflows.
    int step = 1 + CLAMP(info->frames_expected - first, 0, REEL_FRAMES) / MOST_SHOTS;
    GArray *reel = g_array_new(FALSE, FALSE, sizeof(struct shot));
    g_array_set_clear_func(reel, clear_shot);
    struct picture picture = picture_new(info->grid.width, info->grid.height);
    struct shot shot = {.frame = first};
    for (; shot.frame < first + REEL_FRAMES; shot.frame++) {
        if ((shot.frame - frame) % step != 0)
            continue;
        enum read_result result =
            game_frames_read(game_frames, shot.frame, &picture, &shot.time_s, failure);
        if (result == READ_END && shot.frame <= frame)
            fail_with(failure, STATUS_USAGE, "frame %d is past the end of the video", frame);
        if (result != READ_PICTURE)
            break;
        shot.png = crop_png(&picture, picture_box(&picture));
        g_array_append_val(reel, shot);
        while (reel->len > MOST_SHOTS || (bytes_of(reel) > MOST_BYTES && step < REEL_FRAMES))
            thin_out(reel, frame, step *= 2);
    }
    picture_free(&picture);
    if (shot.frame <= frame)
        g_clear_pointer(&reel, g_array_unref);
    return reel;
}

int reel_fullest_frame(const GArray *reel)
{
    const struct shot *fullest = &g_array_index(reel, struct shot, 0);
    for (guint i = 1; i < reel->len; i++)
        if (g_bytes_get_size(g_array_index(reel, struct shot, i).png) >
            g_bytes_get_size(fullest->png))
            fullest = &g_array_index(reel, struct shot, i);
    return fullest->frame;
}
