// Links detections into the one likeliest path of the player through the world, by a beam search
// that looks back over many frames. (detect/movers links everything that moves, but greedily.)
#pragma once

#include "base/geometry.h"

enum {
    MOST_DETECTIONS = 4,
    PATH_MEMORY = 32, // steps that can be looked back on
    // Limits are in sixtieths of a second, so that none depends on the frame rate. A step lasts one
    // or more.
    SIXTIETHS_A_SECOND = 60,
};

// A place where the player might be.
struct detection {
    struct point middle; // in the world
    float quality;       // about 1 for the whole player, 0 for nothing
};

// Where a path puts the player.
struct path_point {
    struct point middle;
    int hidden_sixtieths; // since it was last seen; 0 if it is seen now
};

// A constant-velocity model, kept up by an alpha-beta filter.
struct trajectory {
    struct point seen_at;   // in the world
    float speed_x, speed_y; // pixels in a sixtieth
};

struct point course_after(struct trajectory course, int sixtieths);
// The course once it is seen at `place`, `sixtieths` after the last time.
struct trajectory course_through(struct trajectory course, struct point place, int sixtieths);

struct path;

struct path *path_new(struct point start);
void path_free(struct path *path);

// `size_px` is the player's, which sets the scale of a plausible move.
void path_step(struct path *path, const struct detection *detections, int count, int size_px);

// The next step lasts `sixtieths`. The picture had not changed for `frozen_sixtieths` before that,
// so the player may have further to go.
void path_pace(struct path *path, int sixtieths, int frozen_sixtieths);

// Overrules the last step: the player is known to be at `middle`.
void path_pin(struct path *path, struct point middle, int size_px);

// After a change of scene, the player may turn up anywhere.
void path_forget(struct path *path);

// The best path's place `age` steps ago. Across a gap it is on the line between the two ends, or
// at the nearer end if the player was carried from one to the other.
struct path_point path_place(const struct path *path, int age);

// Where the best path expects the player's middle next.
struct point path_next(const struct path *path);

// The part of the world in which plausible paths expect the player's middle next.
struct box path_expects(const struct path *path);
