#include "track/shape.h"

#include "base/quantile.h"
#include "track/anchor.h"
#include "track/span.h"

#include <math.h>

static const double NEARBY_S = 0.5;
static const double WHOLE_SHARE = 0.75; // of the usual area
static const double COMPANY_SHARE = 1.33;
static const double DUSTY_HEIGHT = 1.5;
static const double SQUASH_WIDTH = 1.15;
static const double SAME_SOLE = 0.125;                        // of the height
static const double LONGEST_LEGS = 0.25;                      // likewise
static const double LEAST_SIGMA_PX = 0.2, LEAST_SIGMA = 0.02; // and of the height
static const double STRETCH_SIGMA = 0.25; // the anchor is known to this share of the height
static const double COVERED_SIGMA = 0.04; // of the height

static double sole_px_of(const struct observation *observation, const struct silhouette *silhouette)
{
    return silhouette->bounds.y + silhouette->bounds.height - 1 - observation->body_y;
}

// Cover takes away from the area and company adds to it. So may a squash, but that also widens.
static enum fullness fullness_of(const struct track *track, const struct silhouette *silhouettes,
                                 int index)
{
    if (silhouettes[index].area == 0 || silhouettes[index].foreign)
        return COVERED;
    double areas[2 * MOST_NEIGHBOURS + 1];
    double widths_px[2 * MOST_NEIGHBOURS + 1];
    double heights_px[2 * MOST_NEIGHBOURS + 1];
    double soles_px[2 * MOST_NEIGHBOURS + 1];
    int count = 0;
    struct span span = span_around(track, index, NEARBY_S, 1);
    for (int i = span.first; i <= span.last; i++) {
        areas[count] = silhouettes[i].area;
        widths_px[count] = silhouettes[i].bounds.width;
        heights_px[count] = silhouettes[i].bounds.height;
        soles_px[count] = sole_px_of(&track->observations[i], &silhouettes[i]);
        count += silhouettes[i].area > 0;
    }
    double share = silhouettes[index].area / quantile(areas, count, 0.65);
    double height_px = silhouettes[index].bounds.height;
    // Dust in the player's own colours may linger for most of the time.
    double least_share = height_px > DUSTY_HEIGHT * quantile(heights_px, count, 0.2) ? 0.2 : 0.5;
    double lower_px = sole_px_of(&track->observations[index], &silhouettes[index]) -
                      quantile(soles_px, count, least_share);
    if (share > COMPANY_SHARE || lower_px > LONGEST_LEGS * height_px)
        return IN_COMPANY;
    bool wider = silhouettes[index].bounds.width > SQUASH_WIDTH * median(widths_px, count);
    return share >= (wider ? WHOLE_SHARE * WHOLE_SHARE : WHOLE_SHARE) ? WHOLE : COVERED;
}

// Between the whole shapes on either side; failing those, the pose's own.
static struct extent guess_shape(const struct track *track, const struct extent *shapes, int index)
{
    const struct observation *observation = &track->observations[index];
    struct span span = span_around(track, index, NEARBY_S, 1);
    struct extent sum = {shapes[index].fullness, 0, 0};
    double weights = 0;
    for (int step = -1; step <= 1; step += 2) {
        int i = index;
        while (i >= span.first && i <= span.last && shapes[i].fullness != WHOLE)
            i += step;
        if (i < span.first || i > span.last)
            continue;
        double weight = 1.0 / ABS(i - index);
        sum.sole_px += weight * shapes[i].sole_px;
        sum.height_px += weight * shapes[i].height_px;
        weights += weight;
    }
    if (weights == 0)
        return (struct extent){
            sum.fullness, observation->box.y + observation->box.height - 1 - observation->body_y,
            observation->box.height};
    return (struct extent){sum.fullness, sum.sole_px / weights, sum.height_px / weights};
}

static struct extent *find_shapes(const struct track *track, const struct silhouette *silhouettes)
{
    struct extent *shapes = g_new0(struct extent, track->count);
    for (int i = 0; i < track->count; i++)
        if (track->observations[i].sighting == SIGHTING_SEEN)
            shapes[i] = (struct extent){fullness_of(track, silhouettes, i),
                                        sole_px_of(&track->observations[i], &silhouettes[i]),
                                        silhouettes[i].bounds.height};
    for (int i = 0; i < track->count; i++) {
        if (shapes[i].fullness == UNSEEN || shapes[i].fullness == WHOLE)
            continue;
        struct extent guess = guess_shape(track, shapes, i);
        // Company can only lower the sole. Cover can only raise it, and may have spared it.
        if (shapes[i].fullness == IN_COMPANY)
            guess.sole_px = fmin(guess.sole_px, shapes[i].sole_px);
        else if (silhouettes[i].area > 0 && !silhouettes[i].foreign &&
                 fabs(shapes[i].sole_px - guess.sole_px) <= SAME_SOLE * guess.height_px &&
                 shapes[i].sole_px <= guess.sole_px + 1)
            guess.sole_px = shapes[i].sole_px;
        shapes[i] = guess;
    }
    return shapes;
}

static double usual_height_px(const struct extent *shapes, int count)
{
    g_autofree double *heights_px = g_new0(double, count + 1);
    int known = 0;
    for (int i = 0; i < count; i++)
        if (shapes[i].fullness != UNSEEN)
            heights_px[known++] = shapes[i].height_px;
    return median(heights_px, MAX(known, 1));
}

void shape_settle(struct track *track, const struct silhouette *silhouettes, bool keep_feet)
{
    g_autofree struct extent *shapes = find_shapes(track, silhouettes);
    double height_px = usual_height_px(shapes, track->count);
    for (int i = 0; i < track->count; i++) {
        struct observation *observation = &track->observations[i];
        if (shapes[i].fullness == UNSEEN)
            continue;
        if (!keep_feet) {
            observation->foot_y = round(observation->body_y + shapes[i].sole_px);
            observation->foot_x =
                shapes[i].fullness == WHOLE ? silhouettes[i].foot_x : observation->foot_x;
        }
        double stretch_px = STRETCH_SIGMA * (shapes[i].height_px - height_px);
        double covered_px = shapes[i].fullness == WHOLE ? 0 : COVERED_SIGMA * height_px;
        observation->sigma_px =
            (float)hypot(fmax(observation->sigma_px, LEAST_SIGMA_PX + LEAST_SIGMA * height_px),
                         hypot(stretch_px, covered_px));
    }
    anchor_bodies(track, shapes, height_px);
}
