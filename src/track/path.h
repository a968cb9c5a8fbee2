// Links the places where the player might be into the likeliest path through the world.
#pragma once

#include "base/geometry.h"

enum {
    MOST_DETECTIONS = 4,
    PATH_MEMORY = 32, // steps that can be looked back on
};

// A place where the player might be.
struct detection {
    struct point middle; // in the world
    float quality;       // about 1 for the whole player, 0 for nothing
};

// Where a path puts the player.
struct path_point {
    struct point middle;
    int hidden_steps; // since it was last seen; 0 if it is seen now
};

struct path;

struct path *path_new(struct point start);
void path_free(struct path *path);

// `size_px` is the player's, which sets the scale of a plausible move.
void path_step(struct path *path, const struct detection *detections, int count, int size_px);

// The next step comes this many steps late.
void path_miss(struct path *path, int steps);

// A step at which the player is known to be at `middle`.
void path_pin(struct path *path, struct point middle, int size_px);

// After a change of scene, the player may turn up anywhere.
void path_forget(struct path *path);

// The best path's place `age` steps ago. Across a gap it is on the line between the two ends.
struct path_point path_place(const struct path *path, int age);

// Where the best path expects the player's middle next.
struct point path_next(const struct path *path);

// The part of the world in which plausible paths expect the player's middle next.
struct box path_expects(const struct path *path);
