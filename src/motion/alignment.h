// One jump held against a rule: when it took off, when the button was let go, and how well it fits.
#pragma once

#include <glib.h>

#include "events/arcs.h"
#include "motion/hypothesis.h"

// What every fit of one track shares.
struct fit_context {
    const struct trace *trace;
    // A rule takes this many steps for each tick of the track. Above 1, the pictures are not locked
    // to the game's updates, and a jump may start at any moment between two of them.
    int stride;
    // What earlier fits would add to each pose. A later fit moves only those that are still 0.
    double *pose_px;
};

enum { MOST_SHIFTED_POSES = 64 };

// What one fit would add to the poses in its jumps.
struct pose_shifts {
    int count;
    int poses[MOST_SHIFTED_POSES];
    double px[MOST_SHIFTED_POSES];
};

// A context with poses of its own.
typedef struct fit_context posed_context;
posed_context context_with_poses(const struct fit_context *context,
                                 const struct pose_shifts *shifts);
void context_free(posed_context *context);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(posed_context, context_free)

// Nobody presses a button for only this long, and such a flight is much like one with a lower
// launch.
enum { QUICKEST_TAP = 2, LONGEST_TAP_STEPS = 4 };

struct alignment {
    const struct arc *arc;
    int first, last;  // the points that are compared
    int repeats;      // how many jumps of the clip this one stands for
    int release_step; // since takeoff, or HELD
    double takeoff;   // in steps of the trace; whole at a stride of 1
    // Of the points above the rule's flight: mostly the part of a pixel at takeoff.
    double offset_px;
    double rms_px; // of the residuals, by the Huber loss
};

// Covers the points in flight.
struct alignment alignment_of_arc(const struct fit_context *context, const struct arc *arc);
// Covers those below the top, which a ceiling may have held back.
struct alignment alignment_of_rise(const struct fit_context *context, const struct arc *arc);

static inline int alignment_points(const struct alignment *alignment)
{
    return alignment->last - alignment->first + 1;
}

// The step of the rule's flight that a point shows.
static inline double alignment_step(const struct fit_context *context,
                                    const struct alignment *alignment, int point)
{
    double step = context->trace->points[point].time_ticks * context->stride - alignment->takeoff;
    return MAX(step, 0);
}

static inline double alignment_height_px(const struct fit_context *context,
                                         const struct alignment *alignment, int point)
{
    const struct trace_point *seen = &context->trace->points[point];
    return seen->body_px +
           context->pose_px[seen->pose] *
               trace_offset_lever(context->trace, seen->sprite_height_px) -
           alignment->arc->ground_px;
}

// Reads the heights on both sides of `step`.
static inline double height_between_px(const double *heights_px, double step)
{
    int whole = (int)step;
    return heights_px[whole] + (step - whole) * (heights_px[whole + 1] - heights_px[whole]);
}

// The Huber loss squares small residuals, but lets one bad frame count only in proportion.
static inline double huber_loss(double residual_px, double noise_px)
{
    double limit_px = 2.5 * noise_px;
    double size_px = ABS(residual_px);
    return size_px <= limit_px ? size_px * size_px : limit_px * (2 * size_px - limit_px);
}

// The weights, against one point, of keeping the offset at 0 and the takeoff where it was seen.
double alignment_offset_weight(const struct fit_context *context,
                               const struct alignment *alignment);
double alignment_takeoff_weight(const struct fit_context *context);
// The step of the takeoff, as the first pixels of the rise give it.
double alignment_seen_takeoff(const struct fit_context *context, const struct arc *arc);
// From there to the top.
double alignment_rise_steps(const struct fit_context *context, const struct arc *arc);

// A rule's flight for each step of release.
struct flights {
    int steps, last_release;
    double *heights_px;
};

// Long enough for all of these alignments.
struct flights flights_new(const struct fit_context *context, const struct hypothesis *hypothesis,
                           const struct alignment *alignments, int count);
void flights_free(struct flights *flights);

// Finds the takeoff and the release that fit best, by trying them all.
void alignment_place(const struct fit_context *context, const struct flights *flights,
                     struct alignment *alignment);
