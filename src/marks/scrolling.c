#include "marks/scrolling.h"

#include "camera/camera.h"
#include "camera/window.h"
#include "marks/marks.h"

// The camera needs a box, to know which layer the player stands on. Players are about this large.
enum { PLAYERS_IN_HEIGHT = 10 };

static struct box box_above(double complex foot, const struct grid *grid)
{
    int side_px = MAX(grid->height / PLAYERS_IN_HEIGHT, 1);
    struct box box = {(int)lround(creal(foot)) - side_px / 2,
                      (int)lround(cimag(foot)) + 1 - side_px, side_px, side_px};
    return box_overlap(box, (struct box){0, 0, grid->width, grid->height});
}

bool scrolling_track(const GArray *marks, int first, int last, double tile_px,
                     const struct progress *progress, struct measurement *measurement,
                     struct failure *failure)
{
    struct window *window = window_new(measurement->game_frames, SHORT_WINDOW_FRAMES);
    struct tile_finder *tiles = tile_finder_new();
    GArray *observations = g_array_new(FALSE, FALSE, sizeof(struct observation));
    struct camera *camera = NULL;
    struct observation now = {.pose = NO_POSE, .left_out = true};
    struct box player = {0};
    guint next_mark = 0;
    window_start(window, first, last);
    for (const struct decoded_frame *next;
         (next = window_get(window, first + (int)observations->len));) {
        if (camera) {
            struct camera_step step = camera_follow(camera, &next->picture, &next->flow, player);
            now.camera_x += step.x_px;
            now.camera_y += step.y_px;
            now.camera_in_doubt = step.in_doubt;
        } else {
            camera = camera_new(&next->picture, 1);
        }
        now.frame = next->frame;
        now.time_s = next->time_s;
        now.change = next->flow.change;
        now.cut = next->flow.cut;
        g_array_append_val(observations, now);
        tile_finder_offer(tiles, &next->picture, now.camera_x, now.camera_y);
        const struct mark *mark = marks_at(marks, MIN(next_mark, marks->len - 1));
        next_mark += mark->frame == now.frame;
        if (mark->frame == now.frame && is_marked(mark->foot))
            player = box_above(mark->foot, &measurement->video.grid);
        progress_tell(progress, "Following the scenery", now.frame - first, last - first);
        window_keep_from(window, now.frame);
    }
    bool done = window_stop(window, failure);
    measurement->track.count = (int)observations->len;
    measurement->track.observations = (void *)g_array_free(observations, FALSE);
    measurement->track.noisy = true;
    measurement->tiles = tile_finder_result(tiles, tile_px, &measurement->notes);
    g_clear_pointer(&camera, camera_free);
    tile_finder_free(tiles);
    window_free(window);
    return done;
}
