// The track as the physics reads it: one trusted point per tick, in the world, up positive.
#pragma once

#include "base/track.h"

#include <math.h>

// Few games update less often, so a slower track may show only some of their ticks.
#define LEAST_LOCKED_RATE 45
#define USUAL_TICK_RATE 60.0

#define HIDDEN_S 0.12

// Positions rounded to whole pixels are off by this much: the square root of 1/12.
#define ROUNDING_NOISE_PX 0.2887

struct trace_point {
    int tick;
    double time_ticks; // the moment that the picture shows
    double weight;     // 1 for a point with the usual noise, and less for one in more doubt
    double sigma_px, time_sigma_ticks;
    int observation; // index into the track
    int pose;        // index into the trace's pose offsets
    int sprite_height_px;
    double x_px, foot_px;
    double body_px; // with the pose's offset taken out
    bool starts;    // nothing connects it to the point before: a cut or a long gap
    bool stray;     // far off the path that the points on both sides of it follow
    bool dashes;    // level, and far faster than the player runs
    int blocked;    // 1 or -1 where the player has come that way and stopped, as at a wall; or 0
};

struct trace {
    const struct track *track;
    double tick_rate, tile_px;
    double sprite_height_px; // the usual one, or a likely one for a track without pictures
    double noise_px;         // of body_px, rounding included
    double bob_px;           // how far a run moves the body off its level
    double time_sigma_ticks; // the usual doubt in a moment
    bool is_locked;          // every point shows a whole tick
    struct trace_point *points;
    int count;
    double *pose_offset_px; // what was added to the tracker's body
    bool *pose_is_shown; // whether changes of pose showed that offset; if not, it goes by the foot
    int pose_count;
    double stretch_share; // of a sprite that deforms: what was added for each pixel of stretch
};

struct trace trace_from_track(const struct track *track, double tick_rate, double tile_px);
void trace_free(struct trace *trace);

// For any observation that is not lost, with the offsets as they stand.
double trace_body_px(const struct trace *trace, const struct observation *observation);
// How far a point moves with its pose's offset. All drawings of a sprite that deforms count as one
// pose, whose offset is a share of how much taller than usual they are.
static inline double trace_offset_lever(const struct trace *trace, int sprite_height_px)
{
    return trace->track->deforms ? sprite_height_px - trace->sprite_height_px : 1;
}

// The last observation that shows this tick or an earlier one.
int trace_observation_at(const struct trace *trace, int tick);

// How many points stand for this many at 60 a second; at least one.
static inline int trace_scale_points(const struct trace *trace, int points)
{
    return CLAMP((int)lround(points * trace->tick_rate / USUAL_TICK_RATE), 1, points);
}

// Whether a jump has so few points that one of them cannot be judged by its neighbours.
static inline bool trace_is_sparse(const struct trace *trace)
{
    return trace->tick_rate < 22;
}

static inline bool trace_shows_each_tick(const struct trace *trace)
{
    return trace->is_locked && trace->tick_rate > LEAST_LOCKED_RATE;
}

// How far off a smooth path noise alone may put a point.
static inline double trace_tolerance_px(const struct trace *trace)
{
    return 1 + 3 * trace->noise_px;
}

// A speed that the player reaches going up, though not often. 0 if it never rises.
double trace_fast_rise(const struct trace *trace);

// Whether these points exist and follow on from each other.
bool trace_connects(const struct trace *trace, int first, int last);

static inline int trace_ticks_between(const struct trace *trace, int first, int last)
{
    return trace->points[last].tick - trace->points[first].tick;
}

static inline double trace_seconds_between(const struct trace *trace, int first, int last)
{
    return trace_ticks_between(trace, first, last) / trace->tick_rate;
}

// Whether the player is out of sight after this point, for longer than a flicker.
static inline bool trace_hides(const struct trace *trace, int point)
{
    return trace_seconds_between(trace, point, point + 1) > fmax(HIDDEN_S, 1.5 / trace->tick_rate);
}

// The body's least-squares speed over the points from `first` to `last`; 0 for fewer than two.
double trace_speed(const struct trace *trace, int first, int last);

// The mean sideways speed, to the right, over the same.
double trace_speed_x(const struct trace *trace, int first, int last);

// A speed in sprite heights a second.
static inline double trace_px_tick(const struct trace *trace, double sizes_s)
{
    return sizes_s * trace->sprite_height_px / trace->tick_rate;
}

// The furthest point that connects to this one, within what is `count` points at 60 a second.
// A negative count goes back.
int trace_reach(const struct trace *trace, int point, int count);

// What is mostly on that side of the player from `first` to `last`.
enum contact trace_contact(const struct trace *trace, enum side side, int first, int last);

// The median sideways step into the points after `first`, which a change of pose does not sway.
double trace_usual_step_x(const struct trace *trace, int first, int last);

// A least-squares parabola through the points.
struct bend {
    double gravity;      // px per tick squared, positive when it bends down
    double significance; // the gravity in standard errors
};
struct bend trace_bend(const struct trace *trace, int first, int last);
