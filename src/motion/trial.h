// One jump held against a rule: when it took off, when the button was let go, and how well it fits.
#pragma once

#include "motion/arcs.h"
#include "motion/guess.h"

// What every fit of one track shares.
struct bench {
    const struct trace *trace;
    // A rule takes this many steps per tick. Above 1 when the recording shows only some of the
    // game's updates, so that a jump may start between two of them.
    int stride;
    double pose_px[MOST_POSES];    // what the fits so far would add to each pose
    bool pose_settled[MOST_POSES]; // by an earlier family, so that a later one cannot move it
};

struct bench bench_with_poses(const struct bench *bench, const double *more_px);

struct trial {
    const struct arc *arc;
    int first, last;      // the spots that are compared
    int takeoff, release; // in steps: of the trace, and since takeoff (or HELD)
    double offset_px; // of the spots above the rule's flight: mostly the part of a pixel at takeoff
    double cost;      // squared pixels
};

// The step of the takeoff, as the first pixels of the rise give it.
int trial_seen_takeoff(const struct bench *bench, const struct arc *arc);

// Covers the spots in flight, until they are `deepest_px` below the top.
struct trial trial_of_arc(const struct bench *bench, const struct arc *arc, double deepest_px);

static inline int trial_spots(const struct trial *trial)
{
    return trial->last - trial->first + 1;
}

// The step of the rule's flight that a spot shows.
static inline int trial_step(const struct bench *bench, const struct trial *trial, int spot)
{
    int step = bench->trace->spots[spot].tick * bench->stride - trial->takeoff;
    return MAX(step, 0);
}

static inline double trial_height_px(const struct bench *bench, const struct trial *trial, int spot)
{
    const struct spot *seen = &bench->trace->spots[spot];
    return seen->body_px + bench->pose_px[seen->pose] - trial->arc->ground_px;
}

double trial_rms_px(const struct trial *trial);
// Squares small misses, but lets one bad frame count only in proportion.
static const double BAD_FRAME_NOISES = 3;
double robust_square(double miss_px, double noise_px);

// The weights, against one spot, of keeping a jump's offset and a pose's offset at 0.
static const double OFFSET_WEIGHT = 0.3;
static const double POSE_WEIGHT = 0.15;

// A rule's flight for each tick of release.
struct flights {
    int steps, last_release;
    double top_px; // with the button held
    double *heights_px;
};

// Long enough for all of these trials.
struct flights flights_new(const struct bench *bench, const struct guess *guess,
                           const struct trial *trials, int count);
void flights_free(struct flights *flights);

static inline const double *flights_for(const struct flights *flights, int release)
{
    return flights->heights_px + (ptrdiff_t)release * (flights->steps + 1);
}

// Finds the release, and the takeoff within `reach` ticks of the arc's, that fit best.
void trial_place(const struct bench *bench, const struct flights *flights, int reach,
                 struct trial *trial);

// Whether the jump rose as with the button held and then stopped dead, as under a ceiling.
bool trial_stops_dead(const struct bench *bench, const struct flights *flights,
                      const struct trial *trial);
