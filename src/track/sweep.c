#include "track/sweep.h"

#include "camera/camera.h"
#include "track/path.h"

#include <math.h>

enum {
    LONGEST_LAG = PATH_MEMORY - 8,
    HINT_STEPS = 12, // for which a hidden player's place still guides the camera
    MOST_MISSED = 3,
};

static const double INTERVAL_RATE = 0.1;

struct sweep {
    const struct track_request *request;
    struct window *window;
    struct track_builder *builder;
    int direction;
    int frame;         // the last one taken
    int waiting;       // how many frames up to that one await the follower's verdict
    struct flow flow;  // of that frame
    double interval_s; // the usual one between frames
    struct camera *camera;
    struct follower *follower;
};

static struct point camera_at(struct sweep *sweep, int frame)
{
    const struct observation *observation = track_builder_at(sweep->builder, frame);
    return (struct point){(int)lround(observation->camera_x), (int)lround(observation->camera_y)};
}

static struct observation *enter_shot(struct sweep *sweep, const struct decoded_frame *decoded)
{
    struct observation *observation = track_builder_at(sweep->builder, decoded->frame);
    observation->frame = sweep->frame = decoded->frame;
    observation->time_s = decoded->time_s;
    sweep->flow = decoded->flow;
    return observation;
}

struct sweep *sweep_new(const struct sweep_start *start, int direction)
{
    const struct picture *picture = &start->seed->picture;
    struct sweep *sweep = g_new(struct sweep, 1);
    *sweep = (struct sweep){
        .request = start->request,
        .window = start->window,
        .builder = start->builder,
        .direction = direction,
        .waiting = direction > 0,
        .camera = camera_new(picture->width, picture->height),
        .follower = follower_new((struct placed_picture){picture, {0, 0}}, start->cutout),
    };
    enter_shot(sweep, start->seed);
    return sweep;
}

void sweep_free(struct sweep *sweep)
{
    camera_free(sweep->camera);
    follower_free(sweep->follower);
    g_free(sweep);
}

int sweep_lag(const struct sweep *sweep)
{
    return MIN(LONGEST_LAG, window_capacity(sweep->window) / 2);
}

static void decide_oldest(struct sweep *sweep)
{
    int age = --sweep->waiting;
    int frame = sweep->frame - sweep->direction * age;
    bool new_scene =
        track_builder_at(sweep->builder, sweep->direction > 0 ? frame : frame + 1)->cut;
    struct placed_picture shown = {&window_get(sweep->window, frame)->picture,
                                   camera_at(sweep, frame)};
    batch_add(&sweep->builder->batch, frame, shown, follower_box(sweep->follower, age), new_scene);
    if (batch_is_full(&sweep->builder->batch))
        track_builder_enter(sweep->builder);
}

// Enters the shot with its camera, and says whether it starts a new scene.
static bool follow_camera(struct sweep *sweep, const struct decoded_frame *decoded)
{
    struct point camera = camera_at(sweep, sweep->frame);
    struct rough_box lead = follower_box(sweep->follower, 0);
    // The motion between two frames belongs to the later one.
    const struct flow *flow = sweep->direction > 0 ? &decoded->flow : &sweep->flow;
    struct box player = lead.hidden_steps > HINT_STEPS ? (struct box){0}
                                                       : box_moved(lead.box, -camera.x, -camera.y);
    struct camera_step step = camera_follow(sweep->camera, flow, player);
    struct observation *later = track_builder_at(sweep->builder, MAX(decoded->frame, sweep->frame));
    later->change = flow->change;
    later->cut = flow->cut;
    later->camera_in_doubt = step.in_doubt;

    struct observation *observation = enter_shot(sweep, decoded);
    const struct observation *last = observation - sweep->direction;
    observation->camera_x = last->camera_x + sweep->direction * step.x_px;
    observation->camera_y = last->camera_y + sweep->direction * step.y_px;
    return later->cut;
}

// How many pictures the recorder dropped between the last frame and this one.
static int count_missed(struct sweep *sweep, const struct decoded_frame *decoded)
{
    double interval_s =
        fabs(decoded->time_s - track_builder_at(sweep->builder, sweep->frame)->time_s);
    if (sweep->interval_s <= 0) {
        sweep->interval_s = interval_s;
        return 0;
    }
    double intervals = interval_s / sweep->interval_s;
    sweep->interval_s *= 1 + INTERVAL_RATE * (fmin(intervals, 2) - 1);
    return (int)CLAMP(round(intervals) - 1, 0, MOST_MISSED);
}

void sweep_step(struct sweep *sweep, const struct decoded_frame *decoded)
{
    follower_miss(sweep->follower, count_missed(sweep, decoded));
    bool new_scene = follow_camera(sweep, decoded);
    const struct point *foot = NULL;
    for (int i = 0; i < sweep->request->fix_count; i++)
        if (sweep->request->fixes[i].frame == decoded->frame)
            foot = &sweep->request->fixes[i].foot;
    struct placed_picture shown = {&decoded->picture, camera_at(sweep, decoded->frame)};
    follower_step(sweep->follower, shown, new_scene, foot);
    if (++sweep->waiting > sweep_lag(sweep))
        decide_oldest(sweep);
}

void sweep_catch_up(struct sweep *sweep)
{
    while (sweep->waiting > 0)
        decide_oldest(sweep);
}
