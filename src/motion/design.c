#include "motion/design.h"

#include <math.h>

// Room for any unit, and none for overflow.
static const double SMALLEST = 1e-9;
static const double LARGEST = 1e9;

struct design design_blank(void)
{
    return (struct design){NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN};
}

static bool check_given(const struct design *design, struct failure *failure)
{
    const struct {
        const char *option;
        double value;
        const char *reason;
    } given[] = {
        {"--height", design->height, "a jump goes up"},
        {"--time", design->time, "the apex comes after takeoff"},
        {"--gravity", design->gravity, "without gravity a jump has no apex"},
        {"--velocity", design->velocity, "it is the upward speed, whichever way y points"},
        {"--mass", design->mass, "a body without mass takes no impulse"},
        {"--step", design->step, "a force needs time to act"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(given); i++) {
        if (given[i].value <= 0)
            return fail_with(failure, STATUS_USAGE, "%s must be more than 0: %s", given[i].option,
                             given[i].reason);
        if (given[i].value < SMALLEST || given[i].value > LARGEST)
            return fail_with(failure, STATUS_USAGE, "%s must be from %g to %g; choose another unit",
                             given[i].option, SMALLEST, LARGEST);
    }
    int count = !isnan(design->height) + !isnan(design->time) + !isnan(design->gravity) +
                !isnan(design->velocity);
    if (count != 2)
        return fail_with(failure, STATUS_USAGE,
                         "give %s two of --height, --time, --gravity and --velocity; the other "
                         "two follow from them",
                         count < 2 ? "any" : "only");
    return true;
}

// From v = gt and h = vt/2.
static void solve_parabola(struct design *design)
{
    if (isnan(design->time)) {
        if (isnan(design->height))
            design->time = design->velocity / design->gravity;
        else if (isnan(design->gravity))
            design->time = 2 * design->height / design->velocity;
        else
            design->time = sqrt(2 * design->height / design->gravity);
    }
    if (isnan(design->velocity))
        design->velocity = isnan(design->gravity) ? 2 * design->height / design->time
                                                  : design->gravity * design->time;
    if (isnan(design->gravity))
        design->gravity = design->velocity / design->time;
    if (isnan(design->height))
        design->height = design->velocity * design->time / 2;
}

static void solve_release(struct design *design)
{
    // sqrt(v² - 2g(h - h_min)), with v² = 2gh taken out so that nothing cancels.
    double capped = design->velocity * sqrt(design->min_height / design->height);
    design->termination_velocity = capped;
    design->termination_time = (design->velocity - capped) / design->gravity;
    design->termination_time_article = capped / design->gravity;
    double held_s = fmin(DESIGN_TAP_S, design->termination_time);
    design->tap_height =
        (design->velocity - design->gravity * held_s / 2) * held_s + design->min_height;
}

bool design_solve(struct design *design, struct failure *failure)
{
    design->gravity = fabs(design->gravity);
    if (!check_given(design, failure))
        return false;
    solve_parabola(design);
    if (design->min_height < 0)
        return fail_with(failure, STATUS_USAGE,
                         "--min-height may not be negative: it is the rise after a release");
    if (design->min_height > design->height)
        return fail_with(failure, STATUS_USAGE,
                         "--min-height %g is above the full jump's height of %g: letting go "
                         "cannot make a jump higher",
                         design->min_height, design->height);
    if (!isnan(design->min_height))
        solve_release(design);
    design->impulse = design->mass * design->velocity;
    design->force = design->impulse / design->step;
    return true;
}

struct rule design_rule(const struct design *design, double px_per_unit, double tick_rate)
{
    double per_tick = px_per_unit / tick_rate;
    double gravity = design->gravity * per_tick / tick_rate;
    // A tick's speed is the parabola's at its middle, half a tick after takeoff or before a
    // release.
    struct rule rule = {.launch = design->velocity * per_tick - gravity / 2,
                        .gravity_rise = gravity,
                        .gravity_fall = gravity};
    if (design->min_height < design->height) {
        rule.release = RELEASE_CAP;
        rule.release_value = design->termination_velocity * per_tick + gravity / 2;
    }
    return rule;
}
