#include "track/anchor.h"

#include "track/span.h"

#include <math.h>

enum { SMOOTHING_FRAMES = 2, LEAST_RESTS = 8 };

// Poses that are lined up by their looks follow a head or a trunk. That suits a skeleton, but not a
// squash about the soles, nor a somersault.
struct pivot {
    bool by_looks;
    double height_share; // otherwise: of the way from the soles to the top
};

static const struct pivot BY_LOOKS = {true, 0};

static const double REST_S = 0.12; // each way
static const double STRIDE_S = 0.04;
static const double STILL_PX = 0.2, STILL_SHARE = 0.02; // and of the height
static const double STILLER = 0.7;
static const double SMOOTHER = 0.95;
static const double KINK_SHARE = 0.25; // of the height: a larger jerk is a takeoff or a landing

static double offset_px(const struct extent *shape, struct pivot anchor)
{
    return anchor.by_looks ? 0 : shape->sole_px - anchor.height_share * shape->height_px;
}

// The silhouette knows whole rows only, and the matched pose the fractions.
static double smooth_offset_px(const struct track *track, const struct extent *shapes, int index,
                               struct pivot anchor)
{
    int reach = MIN(SMOOTHING_FRAMES, MIN(index, track->count - 1 - index));
    double sum_px = 0;
    int count = 0;
    for (int i = index - reach; i <= index + reach; i++) {
        if (track->observations[i].pose == track->observations[index].pose &&
            fabs(offset_px(&shapes[i], anchor) - offset_px(&shapes[index], anchor)) < 1) {
            sum_px += offset_px(&shapes[i], anchor);
            count++;
        }
    }
    return sum_px / count;
}

static double world_y(const struct track *track, int index)
{
    return track->observations[index].body_y + track->observations[index].camera_y;
}

// Standard deviations over a span; infinite unless every shape in it is whole.
struct spreads {
    double body_px, sole_px, height_px;
    double covariance_px2; // of the sole and the height
};

static struct spreads spreads_in(const struct track *track, const struct extent *shapes,
                                 struct span span)
{
    double sums[3] = {0};
    double squares[3] = {0};
    double products = 0;
    for (int i = span.first; i <= span.last; i++) {
        if (shapes[i].fullness != WHOLE)
            return (struct spreads){INFINITY, INFINITY, INFINITY, 0};
        double body_y = world_y(track, i);
        const double values[3] = {body_y, body_y + shapes[i].sole_px, shapes[i].height_px};
        products += values[1] * values[2];
        for (int k = 0; k < 3; k++) {
            sums[k] += values[k];
            squares[k] += values[k] * values[k];
        }
    }
    int count = span.last - span.first + 1;
    for (int k = 0; k < 3; k++)
        squares[k] = sqrt(fmax(squares[k] / count - pow(sums[k] / count, 2), 0));
    return (struct spreads){squares[0], squares[1], squares[2],
                            (products - sums[1] * sums[2] / count) / count};
}

// Where the player rests while its height changes, as after a landing, its anchor keeps still.
struct rests {
    bool soles_keep_still;
    double height_share; // the regression of the soles on the height; a half without such rests
};

static struct rests study_rests(const struct track *track, const struct extent *shapes,
                                double height_px)
{
    double still_px = STILL_PX + STILL_SHARE * height_px;
    struct spreads sum = {0};
    double variance_px2 = 0;
    int rests = 0;
    for (int i = 0; i < track->count; i++) {
        struct spreads spreads = spreads_in(track, shapes, span_around(track, i, REST_S, 2));
        if (fmin(spreads.body_px, spreads.sole_px) > still_px ||
            spreads.height_px < STILL_SHARE * height_px)
            continue;
        // Where the height barely changes, the spreads are mere rounding.
        double weight = spreads.height_px * spreads.height_px;
        sum.body_px += weight * spreads.body_px;
        sum.sole_px += weight * spreads.sole_px;
        sum.covariance_px2 += spreads.covariance_px2;
        variance_px2 += weight;
        rests++;
    }
    if (rests < LEAST_RESTS)
        return (struct rests){false, 0.5};
    return (struct rests){sum.sole_px < STILLER * sum.body_px,
                          CLAMP(sum.covariance_px2 / variance_px2, 0, 1)};
}

// The sum of third differences in the air, which would be 0 for a parabola.
static double roughness_px(const struct track *track, const struct extent *shapes, double height_px,
                           struct pivot anchor)
{
    static const double WEIGHTS[] = {1, -3, 3, -1};
    double sum_px = 0;
    for (int first = 0; first < track->count; first++) {
        int stride = span_around(track, first, STRIDE_S, 1).last - first;
        if (first + 3 * stride >= track->count ||
            fabs(world_y(track, first + 3 * stride) - world_y(track, first)) <
                KINK_SHARE * height_px)
            continue;
        double jerk_px = 0;
        for (int k = 0, i = first; k < 4; k++, i += stride)
            jerk_px +=
                shapes[i].fullness == UNSEEN
                    ? NAN
                    : WEIGHTS[k] * (world_y(track, i) + smooth_offset_px(track, shapes, i, anchor));
        sum_px += isnan(jerk_px) ? 0 : fmin(fabs(jerk_px), KINK_SHARE * height_px);
    }
    return sum_px;
}

static struct pivot choose(const struct track *track, const struct extent *shapes, double height_px)
{
    struct rests rests = study_rests(track, shapes, height_px);
    if (rests.soles_keep_still)
        return (struct pivot){false, 0};
    struct pivot within = {false, rests.height_share};
    return roughness_px(track, shapes, height_px, BY_LOOKS) <
                   SMOOTHER * roughness_px(track, shapes, height_px, within)
               ? BY_LOOKS
               : within;
}

void anchor_bodies(struct track *track, const struct extent *shapes, double height_px)
{
    struct pivot anchor = choose(track, shapes, height_px);
    for (int i = 0; i < track->count; i++)
        if (shapes[i].fullness != UNSEEN)
            track->observations[i].body_y += smooth_offset_px(track, shapes, i, anchor);
}
