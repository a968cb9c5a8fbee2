#include "marks/overview.h"

#include "camera/walk.h"
#include "camera/zoom.h"

// Marked frames are read again whenever a mark changes, and a seek is slow.
enum { KEPT_BYTES = 96 << 20 };

static bool walk_through(struct overview *overview, double tile_px, const struct progress *progress,
                         struct failure *failure)
{
    struct measurement *measurement = &overview->measurement;
    int first = overview->first_frame;
    int expected = measurement->video.frames_expected;
    int total = (expected > 0 ? MIN(overview->last_frame, expected) : overview->last_frame) - first;
    struct window *window = window_new(measurement->game_frames, SHORT_WINDOW_FRAMES);
    GArray *observations = g_array_new(FALSE, FALSE, sizeof(struct observation));
    struct tile_finder *tiles = tile_finder_new();
    struct walk walk = {0};
    window_start(window, first, overview->last_frame);
    for (const struct decoded_frame *next;
         (next = window_get(window, first + (int)observations->len));) {
        if (walk.camera)
            walk_step(&walk, next, (struct box){0});
        else
            walk = walk_new(next, 1);
        struct observation now = {.frame = next->frame,
                                  .time_s = next->time_s,
                                  .camera_x = walk.now.view.x,
                                  .camera_y = walk.now.view.y,
                                  .log_zoom = walk.now.view.log_zoom,
                                  .turn_rad = walk.now.view.turn_rad,
                                  .change = next->flow.change,
                                  .cut = next->flow.cut,
                                  .pose = NO_POSE,
                                  .left_out = true};
        g_array_append_val(observations, now);

        tile_finder_offer(tiles, &next->picture, now.camera_x, now.camera_y);
        progress_tell(progress, "Following the scenery", now.frame - first, total);
        window_keep_from(window, now.frame);
    }
    bool done = window_stop(window, failure);
    measurement->track.count = (int)observations->len;
    measurement->track.observations = (void *)g_array_free(observations, FALSE);
    measurement->tiles = tile_finder_result(tiles, tile_px, &measurement->notes);
    tile_finder_free(tiles);
    if (walk.camera)
        walk_free(&walk);
    window_free(window);
    return done;
}

bool overview_take(const struct measure_options *options, int first_frame, int last_frame,
                   const struct progress *progress, struct overview *overview,
                   struct failure *failure)
{
    struct measurement *measurement = &overview->measurement;
    if (measurement->game_frames && overview->first_frame == first_frame &&
        overview->last_frame == last_frame)
        return true;
    overview_free(overview);
    *overview = (struct overview){.first_frame = first_frame, .last_frame = last_frame};
    measurement->game_frames = game_frames_open(&options->game_frames, failure);
    if (!measurement->game_frames)
        return false;
    game_frames_settle(measurement->game_frames, options->game_frames.look_at.kind);
    measurement->video = *game_frames_info(measurement->game_frames);

    bool done = walk_through(overview, options->tile_px, progress, failure);
    zoom_steady(&measurement->track, measurement->game_frames, &measurement->notes);
    measurement->video = *game_frames_info(measurement->game_frames);
    game_frames_keep(measurement->game_frames, KEPT_BYTES);
    if (!done)
        overview_free(overview);
    return done;
}

void overview_free(struct overview *overview)
{
    measurement_free(&overview->measurement);
    *overview = (struct overview){0};
}
