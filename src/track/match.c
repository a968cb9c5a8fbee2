#include "track/match.h"

#include <limits.h>

enum { MOST_UPHILL_STEPS = 8, MOST_PLACES_A_SIDE = 7 };

static struct pose_match match_at(const struct pose *pose, const struct roi *roi,
                                  struct placement start, int by_x, int by_y)
{
    struct placement there = {{start.origin.x + by_x, start.origin.y + by_y}, start.mirrored};
    return (struct pose_match){there, pose_score(pose, roi, there)};
}

// The best of `best` and the places on a square grid around it.
static struct pose_match best_around(const struct pose *pose, const struct roi *roi,
                                     struct pose_match best, int places_a_side, int step_px)
{
    struct placement middle = best.placement;
    for (int y = -places_a_side; y <= places_a_side; y++) {
        for (int x = -places_a_side; x <= places_a_side; x++) {
            if (x == 0 && y == 0)
                continue;
            struct pose_match match = match_at(pose, roi, middle, x * step_px, y * step_px);
            best = match.score > best.score ? match : best;
        }
    }
    return best;
}

struct placement match_centred(const struct pose *pose, struct box box, bool mirrored)
{
    struct box bounds = mirrored_box(pose->template.bounds, mirrored);
    return (struct placement){{box.x + (box.width - bounds.width) / 2 - bounds.x,
                               box.y + (box.height - bounds.height) / 2 - bounds.y},
                              mirrored};
}

struct pose_match match_within(const struct pose *pose, const struct roi *roi,
                               struct placement start, int reach_px)
{
    // A large sprite has large features, so a coarse grid cannot step over its peak.
    int step_px = (reach_px + MOST_PLACES_A_SIDE - 1) / MOST_PLACES_A_SIDE;
    struct pose_match best =
        best_around(pose, roi, match_at(pose, roi, start, 0, 0), reach_px / step_px, step_px);
    return step_px > 1 ? match_uphill(pose, roi, best.placement, INT_MIN) : best;
}

struct pose_match match_uphill(const struct pose *pose, const struct roi *roi,
                               struct placement start, int hopeless)
{
    struct pose_match best = match_at(pose, roi, start, 0, 0);
    struct box tried = {0};
    for (int step = 0; step < MOST_UPHILL_STEPS; step++) {
        struct pose_match middle = best;
        struct point body = middle.placement.origin;
        for (int y = -1; y <= 1; y++) {
            for (int x = -1; x <= 1; x++) {
                if ((x == 0 && y == 0) || box_holds(tried, body.x + x, body.y + y))
                    continue;
                struct pose_match match = match_at(pose, roi, middle.placement, x, y);
                best = match.score > best.score ? match : best;
            }
        }
        if (best.score == middle.score || best.score < hopeless)
            break;
        tried = (struct box){body.x - 1, body.y - 1, 3, 3};
    }
    return best;
}

double match_fraction_px(const struct pose *pose, const struct roi *roi, struct pose_match match,
                         struct point axis)
{
    int before = match_at(pose, roi, match.placement, -axis.x, -axis.y).score;
    int after = match_at(pose, roi, match.placement, axis.x, axis.y).score;
    int lower = MIN(before, after);
    if (lower == INT_MIN || lower >= match.score)
        return 0;
    // Absolute differences make a peak with straight flanks, not a parabola.
    double fraction = 0.5 * (after - before) / (match.score - lower);
    return CLAMP(fraction, -0.5, 0.5);
}
