#include "motion/article.h"

#include <math.h>
#include <string.h>

#include "base/numeric.h"

static const double FLAW_DISTANCE = 1e6;
static const double LEVEL_PX = 2; // a landing this near the takeoff is on its level

static bool is_flawed(const struct jump *jump)
{
    return memchr(jump->flaws, true, sizeof jump->flaws) != NULL;
}

// How far from its takeoff level it came down.
static double landing_offset_px(const struct jump *jump)
{
    return jump->air_ticks > 0 ? fabs(jump->drop_px - jump->height_px) : INFINITY;
}

// The jump nearest to the median height and time, or -1. One with a flaw is the last resort.
static int typical_jump(const struct analysis *analysis, const bool *whole)
{
    g_autofree double *heights = g_new(double, analysis->jump_count);
    g_autofree double *ticks = g_new(double, analysis->jump_count);
    int count = 0;
    for (int i = 0; i < analysis->jump_count; i++)
        if (whole[i]) {
            heights[count] = analysis->jumps[i].height_px;
            ticks[count++] = analysis->jumps[i].ticks_to_apex;
        }
    if (!count)
        return -1;
    double usual_height_px = median(heights, count);
    double usual_ticks = median(ticks, count);
    int typical = -1;
    double nearest = INFINITY;
    for (int i = 0; i < analysis->jump_count; i++) {
        const struct jump *jump = &analysis->jumps[i];
        double distance =
            2 * fabs(jump->height_px - usual_height_px) + fabs(jump->ticks_to_apex - usual_ticks);
        // Among equals, the one that lands nearest its own level makes the best picture.
        distance += 0.5 - 0.5 / (1 + landing_offset_px(jump));
        distance += is_flawed(jump) ? FLAW_DISTANCE : 0;
        if (whole[i] && distance < nearest) {
            nearest = distance;
            typical = i;
        }
    }
    return typical;
}

// The article's minimum height is the rise after release, here that of the lowest short jump.
static double min_height_px(const struct analysis *analysis, const struct jump *full)
{
    const struct jump *lowest = full;
    for (const struct jump *jump = analysis->jumps; jump < analysis->jumps + analysis->jump_count;
         jump++)
        if (jump->model == full->model && jump->released_rise_px < full->height_px &&
            jump->height_px < lowest->height_px)
            lowest = jump;
    return lowest->released_rise_px;
}

// A landing on a ledge says nothing of it, and one between pictures little, but the rule does.
static double level_air_ticks(const struct analysis *analysis, const struct jump *jump)
{
    const struct model *model = jump->model == NO_MODEL ? NULL : &analysis->models[jump->model];
    if (landing_offset_px(jump) <= LEVEL_PX && (!model || rule_steps_per_tick(&model->rule) == 1))
        return jump->air_ticks;
    return model && model->air_ticks < MOST_AIR_TICKS ? model->air_ticks : 0;
}

bool article_find(struct analysis *analysis, const bool *whole, double tick_rate, double tile_px)
{
    int typical = typical_jump(analysis, whole);
    if (typical < 0)
        return false;
    const struct jump *jump = &analysis->jumps[typical];
    double seconds = jump->ticks_to_apex / tick_rate;
    double tiles = jump->height_px / tile_px;
    double gravity = 2 * tiles / squared(seconds);
    double velocity = 2 * tiles / seconds;
    double min_tiles = min_height_px(analysis, jump) / tile_px;
    double termination_velocity = sqrt(2 * gravity * min_tiles);
    analysis->article = (struct article){
        .jump = typical,
        .ticks_to_apex = jump->ticks_to_apex,
        .seconds_to_apex = seconds,
        .air_seconds = level_air_ticks(analysis, jump) / tick_rate,
        .height_px = jump->height_px,
        .height_tiles = tiles,
        .gravity_tiles_s2 = gravity,
        .velocity_tiles_s = velocity,
        .min_height_tiles = min_tiles,
        .termination_velocity_tiles_s = termination_velocity,
        .termination_time_s = (velocity - termination_velocity) / gravity,
    };
    return true;
}
