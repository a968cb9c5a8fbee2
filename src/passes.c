#include "passes.h"

#include "camera/debug.h"
#include "camera/window.h"

// The camera on its way from one frame, forwards or backwards.
struct walk {
    int direction;
    struct camera *camera;
    struct viewed_frame now;
    struct flow flow; // into the frame `now`, which the window may have dropped by the next step
};

static struct walk walk_new(const struct decoded_frame *start, int direction)
{
    return (struct walk){direction,
                         camera_new(&start->picture, direction),
                         {.frame = start->frame, start->time_s, &start->picture},
                         start->flow};
}

// `player` is its last known box on screen, or empty.
static struct viewed_frame walk_step(struct walk *walk, const struct decoded_frame *next,
                                     struct box player, struct flow *flow)
{
    *flow = walk->direction > 0 ? next->flow : walk->flow;
    walk->flow = next->flow;
    struct camera_step step = camera_follow(walk->camera, &next->picture, flow, player);
    struct view view = {walk->now.view.x + walk->direction * step.x_px,
                        walk->now.view.y + walk->direction * step.y_px};
    walk->now = (struct viewed_frame){next->frame, next->time_s, &next->picture, view, flow, step};
    return walk->now;
}

static void log_zoom(const struct passes *passes, const struct walk *walk)
{
    if (passes->zoom_log)
        zoom_log_add(passes->zoom_log, walk->now.frame + (walk->direction < 0), walk->now.step,
                     walk->now.flow->cut);
}

static void feed_detector(const struct passes *passes, struct window *window, int first_frame,
                          struct detector *detector)
{
    const struct decoded_frame *next = window_get(window, first_frame);
    if (!next)
        return;
    struct walk walk = walk_new(next, 1);
    struct flow flow;
    for (struct box player = {0}; detector_step(detector, &walk.now, &player);) {
        progress_tell(passes->progress, "Finding the player", walk.now.frame,
                      game_frames_info(passes->game_frames)->frames_expected);
        window_keep_from(window, walk.now.frame);
        next = window_get(window, walk.now.frame + 1);
        if (!next)
            break;
        walk_step(&walk, next, player, &flow);
        log_zoom(passes, &walk);
    }
    camera_free(walk.camera);
}

bool pass_detect(const struct passes *passes, const struct detect_options *options, int first_frame,
                 int last_frame, struct choice *choice, struct failure *failure)
{
    struct detector *detector =
        detector_new((struct detect_context){passes->game_frames, first_frame, last_frame,
                                             first_frame, passes->progress, passes->notes},
                     options, failure);
    bool done = detector != NULL;
    for (int frame; done && (frame = detector_start_pass(detector)) >= 0;) {
        struct window *window = window_new(passes->game_frames, SHORT_WINDOW_FRAMES);
        window_start(window, frame, last_frame);
        feed_detector(passes, window, frame, detector);
        done = window_stop(window, failure);
        window_free(window);
    }
    done = done && detector_choose(detector, choice, failure);
    detector_free(detector);
    debug_log_lap(passes->debug, "detect");
    return done;
}

struct tracking {
    const struct passes *passes;
    const struct track_request *request;
    struct window *window;
    struct tracker *tracker;
    struct tile_finder *tiles;
    int frames_done, frames_expected;
};

// Adds the window's pictures on one side of the seed, as far as a cut, to `pictures`.
static int place_pictures(const struct tracking *tracking, const struct decoded_frame *seed,
                          int direction, int most, struct placed_picture *pictures)
{
    struct walk walk = walk_new(seed, direction);
    struct flow flow;
    int count = 0;
    for (; count < most; count++) {
        const struct decoded_frame *next = window_get(tracking->window, walk.now.frame + direction);
        if (!next || walk_step(&walk, next, tracking->request->seed_box, &flow).flow->cut)
            break;
        pictures[count] = (struct placed_picture){&next->picture, view_rounded(walk.now.view)};
    }
    camera_free(walk.camera);
    return count;
}

static void track_frame(struct tracking *tracking, struct walk *walk,
                        const struct decoded_frame *next)
{
    struct debug_log *debug = tracking->passes->debug;
    debug_log_lap(debug, "waiting for frames");
    struct flow flow;
    struct viewed_frame viewed = walk_step(walk, next, tracker_player(tracking->tracker), &flow);
    log_zoom(tracking->passes, walk);
    camera_debug(debug, &viewed);
    debug_log_lap(debug, "camera");
    tracker_step(tracking->tracker, &viewed);
    debug_log_lap(debug, "track");
    if (tracking->tiles)
        tile_finder_offer(tracking->tiles, viewed.picture, viewed.view.x, viewed.view.y);
    debug_log_lap(debug, "tiles");
    progress_tell(tracking->passes->progress, "Tracking", ++tracking->frames_done,
                  tracking->frames_expected);
}

static bool track_forwards(struct tracking *tracking, struct walk *walk, struct failure *failure)
{
    for (;;) {
        window_keep_from(tracking->window, walk->now.frame + 1 - tracker_lag(tracking->tracker));
        const struct decoded_frame *next = window_get(tracking->window, walk->now.frame + 1);
        if (!next)
            break;
        track_frame(tracking, walk, next);
    }
    tracker_catch_up(tracking->tracker);
    debug_log_lap(tracking->passes->debug, "track");
    return window_stop(tracking->window, failure);
}

// Video decodes only forwards, so this reads a windowful at a time and walks back through it.
static bool track_backwards(struct tracking *tracking, struct walk *walk, struct failure *failure)
{
    int first_frame = tracking->request->first_frame;
    tracker_turn_back(tracking->tracker);
    for (int last = walk->now.frame - 1; last >= first_frame;) {
        // A window's first frame has no flow, so it waits for the next windowful.
        int start = MAX(last + 1 - window_capacity(tracking->window), first_frame);
        int first = start == first_frame ? start : start + 1;
        window_start(tracking->window, start, last);
        bool whole = window_get(tracking->window, last) != NULL;
        for (; whole && last >= first; last--)
            track_frame(tracking, walk, window_get(tracking->window, last));
        tracker_catch_up(tracking->tracker);
        debug_log_lap(tracking->passes->debug, "track");
        if (!window_stop(tracking->window, failure))
            return false;
        if (!whole)
            return fail_with(failure, STATUS_FILE,
                             "frame %d could not be read a second time. The file may be damaged; "
                             "start after it with --from.",
                             last);
    }
    return true;
}

static bool track_both_ways(struct tracking *tracking, struct failure *failure)
{
    const struct track_request *request = tracking->request;
    int capacity = window_capacity(tracking->window);
    int before = MIN(request->seed_frame - request->first_frame, capacity / 3);
    window_start(tracking->window, request->seed_frame - before, request->last_frame);
    const struct decoded_frame *seed = window_get(tracking->window, request->seed_frame);
    if (!seed)
        return window_stop(tracking->window, failure) &&
               fail_with(failure, STATUS_USAGE,
                         "the video ends before frame %d. Give an earlier --at.",
                         request->seed_frame);

    g_autofree struct placed_picture *nearby = g_new(struct placed_picture, capacity);
    int count = place_pictures(tracking, seed, 1, capacity - before - 1, nearby);
    count += place_pictures(tracking, seed, -1, before, nearby + count);
    struct walk forwards = walk_new(seed, 1);
    struct walk backwards = walk_new(seed, -1);
    tracking->tracker = tracker_new(request, &forwards.now, nearby, count, capacity / 2, failure);
    debug_log_lap(tracking->passes->debug, "seed");
    bool done = tracking->tracker && track_forwards(tracking, &forwards, failure) &&
                track_backwards(tracking, &backwards, failure);
    camera_free(forwards.camera);
    camera_free(backwards.camera);
    return window_stop(tracking->window, failure) && done;
}

bool pass_track(const struct passes *passes, const struct track_request *request,
                struct tile_finder *tiles, struct track *track, struct failure *failure)
{
    int last = MIN(game_frames_info(passes->game_frames)->frames_expected - 1, request->last_frame);
    struct tracking tracking = {passes, request,
                                window_new(passes->game_frames, LONG_WINDOW_FRAMES), .tiles = tiles,
                                .frames_expected = MAX(last - request->first_frame, 0)};
    bool done = track_both_ways(&tracking, failure);
    if (done)
        *track = tracker_finish(tracking.tracker, passes->notes);
    tracker_free(tracking.tracker);
    window_free(tracking.window);
    debug_log_lap(passes->debug, "track");
    return done;
}
