#include "track/tracker.h"

#include "camera/flips.h"
#include "track/builder.h"
#include "track/path.h"

enum {
    LONGEST_LAG = PATH_MEMORY - 8,
    HINT_SIXTIETHS = 12, // for which a hidden player's place still guides the camera
};

struct tracker {
    const struct track_request *request;
    struct track_builder builder;
    const struct seed *seed;
    struct follower *follower, *backward_follower;
    int direction, lag;
    int frame;   // the last one taken
    int waiting; // how many frames up to that one await the follower's last word
    struct placed_picture recent[PATH_MEMORY]; // by frame
};

static struct placed_picture enter_frame(struct tracker *tracker, const struct viewed_frame *viewed)
{
    struct observation *observation = track_builder_at(&tracker->builder, viewed->frame);
    observation->frame = tracker->frame = viewed->frame;
    observation->time_s = viewed->time_s;
    observation->camera_x = viewed->view.x;
    observation->camera_y = viewed->view.y;
    observation->log_zoom = viewed->view.log_zoom;
    observation->turn_rad = viewed->view.turn_rad;
    tracker->waiting++;
    return tracker->recent[viewed->frame % PATH_MEMORY] =
               (struct placed_picture){viewed->picture, view_rounded(viewed->view)};
}

struct tracker *tracker_new(const struct track_request *request, const struct viewed_frame *start,
                            const struct seed *seed, int most_lag)
{
    struct tracker *tracker = g_new(struct tracker, 1);
    *tracker = (struct tracker){request, track_builder_new(request->first_frame), seed,
                                .direction = 1, .lag = MIN(LONGEST_LAG, most_lag)};
    struct placed_picture shown = enter_frame(tracker, start);
    tracker->follower = follower_new(shown, tracker->seed);
    tracker->backward_follower = follower_new(shown, tracker->seed);
    batch_start_run(&tracker->builder.batch, tracker->seed);
    return tracker;
}

void tracker_free(struct tracker *tracker)
{
    g_clear_pointer(&tracker->follower, follower_free);
    g_clear_pointer(&tracker->backward_follower, follower_free);
    track_builder_free(&tracker->builder);
    g_free(tracker);
}

int tracker_lag(const struct tracker *tracker)
{
    return tracker->lag;
}

struct box tracker_player(const struct tracker *tracker)
{
    struct point camera = tracker->recent[tracker->frame % PATH_MEMORY].camera;
    struct rough_box rough = follower_box(tracker->follower, 0);
    return rough.hidden_sixtieths > HINT_SIXTIETHS ? (struct box){0}
                                                   : box_moved(rough.box, -camera.x, -camera.y);
}

static void decide_oldest(struct tracker *tracker)
{
    int age = --tracker->waiting;
    int frame = tracker->frame - tracker->direction * age;
    bool new_scene = track_builder_at(&tracker->builder, frame + (tracker->direction < 0))->cut;
    batch_add(&tracker->builder.batch, frame, tracker->recent[frame % PATH_MEMORY],
              follower_box(tracker->follower, age), new_scene);
    if (batch_is_full(&tracker->builder.batch))
        track_builder_enter(&tracker->builder);
}

void tracker_step(struct tracker *tracker, const struct viewed_frame *viewed)
{
    double interval_s =
        fabs(viewed->time_s - track_builder_at(&tracker->builder, tracker->frame)->time_s);
    // The change between two frames belongs to the later one.
    struct observation *later =
        track_builder_at(&tracker->builder, MAX(viewed->frame, tracker->frame));
    later->change = viewed->flow->change;
    later->cut = viewed->flow->cut;
    later->scenery_leaps = flips_scenery_leaps(viewed);
    later->camera_in_doubt = viewed->step.in_doubt;
    // contacts_judge keeps this where the pixels show something underfoot.
    later->contacts[SIDE_UNDER] = viewed->step.ground_moves ? CONTACT_THING : CONTACT_UNKNOWN;

    const struct point *foot = NULL;
    for (int i = 0; i < tracker->request->fix_count; i++)
        if (tracker->request->fixes[i].frame == viewed->frame)
            foot = &tracker->request->fixes[i].foot;
    follower_step(tracker->follower,
                  &(struct follower_input){enter_frame(tracker, viewed), interval_s,
                                           viewed->flow->change == 0, viewed->flow->cut, foot,
                                           viewed->view});
    if (tracker->waiting > tracker->lag)
        decide_oldest(tracker);
}

void tracker_catch_up(struct tracker *tracker)
{
    while (tracker->waiting > 0)
        decide_oldest(tracker);
}

bool tracker_review(struct tracker *tracker)
{
    const struct review *review = &tracker->request->review;
    if (review->may_stop)
        track_builder_enter(&tracker->builder);
    int last_frame = tracker->frame - tracker->waiting - tracker->builder.batch.count;
    if (last_frame < tracker->request->seed_frame)
        return true;
    struct track so_far = track_builder_preview(&tracker->builder, tracker->request, last_frame);
    bool go_on = review->go_on(review->context, &so_far) || !review->may_stop;
    track_free(&so_far);
    return go_on;
}

void tracker_turn_back(struct tracker *tracker)
{
    follower_free(tracker->follower);
    tracker->follower = g_steal_pointer(&tracker->backward_follower);
    tracker->direction = -1;
    tracker->frame = tracker->request->seed_frame;
    tracker->recent[tracker->frame % PATH_MEMORY] = (struct placed_picture){0};
    batch_start_run(&tracker->builder.batch, tracker->seed);
}

struct track tracker_finish(struct tracker *tracker, struct notes *notes)
{
    return track_builder_close(&tracker->builder, tracker->request, tracker->seed->box, notes);
}
