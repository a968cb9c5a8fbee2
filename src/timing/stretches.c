#include "timing/stretches.h"

#include <math.h>
#include <stdint.h>

// High enough that a few frames of bad tracking do not get a clock of their own.
static const double SWITCH_COST = 12;
// Nor can one frame count for more than a slip does.
static const float MOST_FRAME_COST = 14;

// The Viterbi algorithm.
double stretches_choose(const struct clock_candidate *candidates, int candidate_count, int count,
                        int *choices)
{
    g_autofree uint8_t *came_from = g_new0(uint8_t, (size_t)count * MOST_CANDIDATES);
    double totals[MOST_CANDIDATES] = {0};
    int best = 0;
    for (int i = 0; i < count; i++) {
        int cheapest = best;
        double leaving = totals[cheapest] + SWITCH_COST;
        for (int c = 0; c < candidate_count; c++) {
            double prior = candidates[c].model.prior_cost;
            bool switches = i > 0 && leaving + prior < totals[c];
            came_from[(size_t)i * MOST_CANDIDATES + c] = (uint8_t)(switches ? cheapest : c);
            totals[c] = (i == 0     ? prior
                         : switches ? leaving + prior
                                    : totals[c]) +
                        MIN(candidates[c].timings[i].cost, MOST_FRAME_COST);
            best = c == 0 || totals[c] < totals[best] ? c : best;
        }
    }
    for (int i = count - 1, c = best; choices && i >= 0; i--) {
        choices[i] = c;
        c = came_from[(size_t)i * MOST_CANDIDATES + c];
    }
    return totals[best];
}
