#include "track/tracker.h"

#include "camera/camera.h"
#include "track/sweep.h"

#include <math.h>

struct tracker {
    const struct track_request *request;
    struct window *window;
    struct track_builder builder;
    struct tile_finder *tiles;
    const struct progress *progress;
    int frames_done, frames_expected;
};

// Adds the window's pictures on one side of the seed, each with its camera, to `pictures`.
static int place_pictures(const struct tracker *tracker, const struct decoded_frame *seed,
                          int direction, int most, struct placed_picture *pictures)
{
    struct camera *camera = camera_new(seed->picture.width, seed->picture.height);
    double x_px = 0;
    double y_px = 0;
    int count = 0;
    for (const struct decoded_frame *last = seed; count < most; count++) {
        const struct decoded_frame *decoded = window_get(tracker->window, last->frame + direction);
        const struct decoded_frame *later = direction > 0 ? decoded : last;
        if (!decoded || later->flow.cut)
            break;
        struct camera_step step = camera_follow(camera, &later->flow, tracker->request->seed_box);
        x_px += direction * step.x_px;
        y_px += direction * step.y_px;
        pictures[count] =
            (struct placed_picture){&decoded->picture, {(int)lround(x_px), (int)lround(y_px)}};
        last = decoded;
    }
    camera_free(camera);
    return count;
}

static struct seed cut_out(const struct tracker *tracker, const struct decoded_frame *seed,
                           int before)
{
    int capacity = window_capacity(tracker->window);
    g_autofree struct placed_picture *others = g_new(struct placed_picture, capacity);
    int count = place_pictures(tracker, seed, 1, capacity - before - 1, others);
    count += place_pictures(tracker, seed, -1, before, others + count);
    return seed_find((struct placed_picture){&seed->picture, {0, 0}}, tracker->request->seed_box,
                     others, count);
}

static void take(struct tracker *tracker, struct sweep *sweep, const struct decoded_frame *decoded)
{
    sweep_step(sweep, decoded);
    const struct observation *observation = track_builder_at(&tracker->builder, decoded->frame);
    tile_finder_offer(tracker->tiles, &decoded->picture, observation->camera_x,
                      observation->camera_y);
    progress_tell(tracker->progress, "Tracking", ++tracker->frames_done, tracker->frames_expected);
}

static bool sweep_forwards(struct tracker *tracker, struct sweep *sweep, struct failure *failure)
{
    for (int frame = tracker->request->seed_frame + 1;; frame++) {
        window_keep_from(tracker->window, frame - sweep_lag(sweep));
        const struct decoded_frame *decoded = window_get(tracker->window, frame);
        if (!decoded)
            break;
        take(tracker, sweep, decoded);
    }
    sweep_catch_up(sweep);
    return window_stop(tracker->window, failure);
}

// Video decodes only forwards, so this reads a windowful at a time and walks back through it.
static bool sweep_backwards(struct tracker *tracker, struct sweep *sweep, struct failure *failure)
{
    int first_frame = tracker->request->first_frame;
    for (int last = tracker->request->seed_frame - 1; last >= first_frame;) {
        // A window's first shot has no motion, so it waits for the next windowful.
        int start = MAX(last + 1 - window_capacity(tracker->window), first_frame);
        int first = start == first_frame ? start : start + 1;
        window_start(tracker->window, start, last);
        bool whole = window_get(tracker->window, last) != NULL;
        for (; whole && last >= first; last--)
            take(tracker, sweep, window_get(tracker->window, last));
        sweep_catch_up(sweep);
        if (!window_stop(tracker->window, failure))
            return false;
        if (!whole)
            return fail_with(failure, STATUS_FILE,
                             "frame %d could not be read a second time. The file may be damaged; "
                             "start after it with --from.",
                             last);
    }
    return true;
}

static bool sweep_both_ways(struct tracker *tracker, const struct sweep_start *start,
                            struct failure *failure)
{
    struct sweep *forwards = sweep_new(start, 1);
    struct sweep *backwards = sweep_new(start, -1);
    batch_start_run(&tracker->builder.batch, &start->cutout->background);
    bool done = sweep_forwards(tracker, forwards, failure);
    sweep_free(forwards);
    batch_start_run(&tracker->builder.batch, &start->cutout->background);
    done = done && sweep_backwards(tracker, backwards, failure);
    sweep_free(backwards);
    return done;
}

static bool follow(struct tracker *tracker, struct failure *failure)
{
    const struct track_request *request = tracker->request;
    int before =
        MIN(request->seed_frame - request->first_frame, window_capacity(tracker->window) / 3);
    window_start(tracker->window, request->seed_frame - before, request->last_frame);
    const struct decoded_frame *seed = window_get(tracker->window, request->seed_frame);
    if (!seed)
        return window_stop(tracker->window, failure) &&
               fail_with(failure, STATUS_USAGE,
                         "the video ends before frame %d. Give an earlier --at.",
                         request->seed_frame);

    struct seed cutout = cut_out(tracker, seed, before);
    struct sweep_start start = {request, seed, &cutout, tracker->window, &tracker->builder};
    bool done = box_is_empty(cutout.box)
                    ? window_stop(tracker->window, failure) &&
                          fail_with(failure, STATUS_NOTHING,
                                    "there is no sprite in the box in frame %d, only background. "
                                    "Read a box around the player off `jumpscope frame --at %d`.",
                                    request->seed_frame, request->seed_frame)
                    : sweep_both_ways(tracker, &start, failure);
    seed_free(&cutout);
    return done;
}

bool tracker_run(struct game_frames *game_frames, const struct track_request *request,
                 struct tile_finder *tiles, const struct progress *progress, struct track *track,
                 struct failure *failure)
{
    int last_expected =
        MIN(game_frames_info(game_frames)->frames_expected - 1, request->last_frame);
    struct tracker tracker = {
        .request = request,
        .window = window_new(game_frames),
        .builder = track_builder_new(request->first_frame),
        .tiles = tiles,
        .progress = progress,
        .frames_expected = MAX(last_expected - request->first_frame, 0),
    };
    bool done = follow(&tracker, failure);
    if (done)
        *track = track_builder_close(&tracker.builder, request);
    track_builder_free(&tracker.builder);
    window_free(tracker.window);
    return done;
}
