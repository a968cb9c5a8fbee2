// Follows the player from one box: forwards to the end of the clip, and then backwards.
#pragma once

#include "base/failure.h"
#include "base/notes.h"
#include "base/track.h"
#include "camera/view.h"
#include "track/seed.h"

// The user says that the foot is here. Like all below, in game pixels on screen.
struct fix {
    int frame;
    struct point foot;
};

// A look at the track from the seed frame on, at ever longer intervals.
struct review {
    bool (*go_on)(void *context, struct track *so_far); // NULL for none
    void *context;
    bool may_stop; // otherwise the reviews change nothing, and may lag behind
};

struct track_request {
    int first_frame, last_frame; // the last may lie past the end
    int seed_frame;
    struct box seed_box; // loose
    bool foot_pinned;
    struct fix pin;          // this pixel of the player counts as its foot in every frame
    const struct fix *fixes; // these lead the tracker, and marks/ lays them over its track
    int fix_count;
    struct review review;
};

struct tracker;

// Starts in the seed frame. Keeps the request and the seed.
struct tracker *tracker_new(const struct track_request *request, const struct viewed_frame *start,
                            const struct seed *seed, int most_lag);
void tracker_free(struct tracker *tracker);

// Where on screen the player last was; empty when it has been hidden for a while.
struct box tracker_player(const struct tracker *tracker);

// Takes the next frame. Its picture must last for `tracker_lag` more steps, or until a catch-up.
void tracker_step(struct tracker *tracker, const struct viewed_frame *viewed);
int tracker_lag(const struct tracker *tracker);
void tracker_catch_up(struct tracker *tracker);

// On the way forwards. Returns whether to go on.
bool tracker_review(struct tracker *tracker);

// After a catch-up. The frames that follow go backwards from the seed frame.
void tracker_turn_back(struct tracker *tracker);

// The track, but for its ticks.
struct track tracker_finish(struct tracker *tracker, struct notes *notes);
