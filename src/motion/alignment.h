// One jump held against a rule: when it took off, when the button was let go, and how well it fits.
#pragma once

#include "motion/arcs.h"
#include "motion/hypothesis.h"

// What every fit of one track shares.
struct fit_context {
    const struct trace *trace;
    // A rule takes this many steps per tick. Above 1 when the recording shows only some of the
    // game's updates, so that a jump may start between two of them.
    int stride;
    // What earlier fits would add to each pose. A later fit moves only those that are still 0.
    double *pose_px;
};

enum { MOST_SHIFTED_POSES = 96 };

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

struct alignment {
    const struct arc *arc;
    int first, last;           // the points that are compared
    int takeoff, release_step; // in steps: of the trace, and since takeoff (or HELD)
    double
        offset_px; // of the points above the rule's flight: mostly the part of a pixel at takeoff
    double cost;   // squared pixels
};

// The step of the takeoff, as the first pixels of the rise give it.
int alignment_seen_takeoff(const struct fit_context *context, const struct arc *arc);

// Covers the points in flight, until they are `deepest_px` below the top.
struct alignment alignment_of_arc(const struct fit_context *context, const struct arc *arc,
                                  double deepest_px);

static inline int alignment_points(const struct alignment *alignment)
{
    return alignment->last - alignment->first + 1;
}

// The step of the rule's flight that a point shows.
static inline int alignment_step(const struct fit_context *context,
                                 const struct alignment *alignment, int point)
{
    int step = context->trace->points[point].tick * context->stride - alignment->takeoff;
    return MAX(step, 0);
}

static inline double alignment_height_px(const struct fit_context *context,
                                         const struct alignment *alignment, int point)
{
    const struct trace_point *seen = &context->trace->points[point];
    return seen->body_px + context->pose_px[seen->pose] - alignment->arc->ground_px;
}

double alignment_rms_px(const struct alignment *alignment);
// The Huber loss squares small residuals, but lets one bad frame count only in proportion.
static const double BAD_FRAME_NOISES = 3;
double huber_loss(double residual_px, double noise_px);

// The weights, against one point, of keeping a jump's offset and a pose's offset at 0.
static const double OFFSET_WEIGHT = 0.3;
static const double POSE_WEIGHT = 0.15;

// A rule's flight for each tick of release.
struct flights {
    int steps, last_release;
    double top_px; // with the button held
    double *heights_px;
};

// Long enough for all of these alignments.
struct flights flights_new(const struct fit_context *context, const struct hypothesis *hypothesis,
                           const struct alignment *alignments, int count);
void flights_free(struct flights *flights);

static inline const double *flights_for(const struct flights *flights, int release)
{
    return flights->heights_px + (ptrdiff_t)release * (flights->steps + 1);
}

// Finds the release, and the takeoff within `reach` ticks of the arc's, that fit best.
void alignment_place(const struct fit_context *context, const struct flights *flights, int reach,
                     struct alignment *alignment);

// Whether the jump rose as with the button held and then stopped dead, as under a ceiling.
bool alignment_stops_dead(const struct fit_context *context, const struct flights *flights,
                          const struct alignment *alignment);
