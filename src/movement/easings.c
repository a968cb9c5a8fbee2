#include "movement/easings.h"

#include <math.h>

#include "base/numeric.h"
#include "base/parallel.h"

// Scores are in squared noises, and higher is better.
static const double POINT_GAIN = 4;
static const double HOPELESS = 40;
static const double LAW_PENALTY = 8; // for each step away from the plainest law
static const double INTERVAL_DROP = 9;

static const double FOLLOWED_SHARE = 0.7; // of the change in speed, for a change to bear a law out
static const double LOOSEST_RATIO = 2.2;  // between the ends of an interval
static const double LEAST_MARGIN = 0.02;
static const double ROUNDING_PX =
    0.8; // which is alike in every change, and so does not average out
static const double LONE_MARGIN =
    0.12; // more for one change alone, whose flaws nothing averages out
static const double CLOSE_VARIANCES = 1.5;
static const double OWN_AIR_PENALTY = 30; // for a law in the air other than that on the ground
static const double ROUGH_PX = 0.6;
static const double SLOWEST_S = 2.5; // to gain or lose the top speed
static const double COARSE_RATIO = 1.2, FINE_RATIO = 1.015;
enum { MOST_CHANGES = 8, FINE_STEPS = 10, REST_STEPS = 18 };

struct trial {
    const struct route *route;
    struct steering steering;
    enum phase phase;
    const struct change *changes[MOST_CHANGES];
    int count;
};

struct outcome {
    double score;
    int borne_out; // changes
};

// Running sums for least squares over an offset and a delay of the keys within their tick, which
// moves each point by the speed gained so far.
struct sums {
    double count, residual, gain, residuals, gains, products;
};

// Returns the sum of squares that is left.
static double add_residual(struct sums *sums, double residual_px, double gain)
{
    *sums = (struct sums){sums->count + 1,
                          sums->residual + residual_px,
                          sums->gain + gain,
                          sums->residuals + squared(residual_px),
                          sums->gains + squared(gain),
                          sums->products + residual_px * gain};
    double gains = sums->gains - squared(sums->gain) / sums->count;
    double products = sums->products - sums->gain * sums->residual / sums->count;
    double delay = gains > 0 ? CLAMP(products / gains, -0.5, 0.5) : 0;
    return sums->residuals - squared(sums->residual) / sums->count -
           delay * (2 * products - delay * gains);
}

// The keys change after the point `onset`, and the player first stands for `rest_ticks`. The score
// is that of the best stretch from the first point.
static struct outcome follow(const struct trial *trial, const struct change *change, int onset,
                             double rest_ticks, double target)
{
    const struct route_point *points = trial->route->points;
    double variance = squared(trial->route->noise_px);
    double speed = change->speed;
    double tick = round(points[onset].time_ticks);
    double x_px = points[onset].x_px;
    double whole = change->speed != 0 ? change->speed : target; // a turn ends at rest
    struct sums sums = {0};
    struct outcome best = {0};
    for (int i = change->first; i <= change->last; i++) {
        if (i > onset && points[i].airborne && trial->phase < PHASE_AIR_START)
            break;
        while (tick + 0.5 < points[i].time_ticks) {
            tick++;
            speed = steering_step(&trial->steering, speed, target, points[i].airborne) *
                    CLAMP(1 - rest_ticks, 0, 1);
            rest_ticks--;
            x_px += speed;
        }
        double residual_px = points[i].x_px - x_px - speed * (points[i].time_ticks - tick);
        double squares = add_residual(&sums, residual_px, speed - change->speed) / variance;
        double score = POINT_GAIN * sums.count - squares;
        bool borne_out = fabs(speed - change->speed) >= FOLLOWED_SHARE * fabs(whole) &&
                         squares <= CLOSE_VARIANCES * sums.count;
        if (score > best.score)
            best = (struct outcome){score, borne_out};
        else if (score < best.score - HOPELESS)
            break;
    }
    return best;
}

static struct outcome try_easing(struct trial *trial, enum law law, double value)
{
    trial->steering.easings[trial->phase] = (struct easing){.law = law, .estimate.value = value};
    // Where a start is instant, a moment between two keys makes a turn look like a quick easing.
    bool may_rest = law == LAW_INSTANT && trial->phase % PHASE_AIR_START == PHASE_TURN &&
                    steering_easing(&trial->steering, trial->phase - PHASE_TURN).law == LAW_INSTANT;
    double step_ticks = (LEAST_REST_S * trial->route->tick_rate + 1) / REST_STEPS;
    struct outcome sum = {0};
    for (int i = 0; i < trial->count; i++) {
        const struct change *change = trial->changes[i];
        bool may_run = trial->steering.run_speed.value > 0 && change->stick != 0;
        struct outcome best = {0};
        for (int run = 0; run <= may_run; run++)
            for (int onset = change->earliest; onset <= change->latest; onset++)
                for (int rest = 0; rest <= may_rest * REST_STEPS; rest++) {
                    struct outcome own =
                        follow(trial, change, onset, rest * step_ticks,
                               steering_target(&trial->steering, change->stick, run));
                    best = own.score > best.score ? own : best;
                }
        sum.score += best.score;
        sum.borne_out += best.borne_out;
    }
    return sum;
}

struct candidate_law {
    struct easing easing;
    struct outcome outcome;
};

struct grid_point {
    double value;
    struct outcome outcome;
};

static struct grid_point search_grid(struct trial *trial, enum law law, double least, double most,
                                     double ratio, GArray *tried)
{
    struct grid_point best = {0};
    for (int step = 0; step <= (int)(log(most / least) / log(ratio)); step++) {
        double value = least * pow(ratio, step);
        struct grid_point point = {value, try_easing(trial, law, value)};
        g_array_append_val(tried, point);
        best = point.outcome.score > best.outcome.score ? point : best;
    }
    return best;
}

// Noise, or a lack of pictures, may hide a brief easing.
static struct candidate_law fit_instant(struct trial *trial)
{
    struct outcome outcome = try_easing(trial, LAW_INSTANT, 0);
    int ticks = 1;
    while (ticks < SLOWEST_S * trial->route->tick_rate &&
           try_easing(trial, LAW_LINEAR, trial->steering.top_speed.value / (ticks + 1)).score >=
               outcome.score - INTERVAL_DROP)
        ticks++;
    return (struct candidate_law){{.law = LAW_INSTANT, .longest_ticks = ticks}, outcome};
}

// By a coarse and a fine grid. The interval is that of the profile likelihood.
static struct candidate_law fit_law(struct trial *trial, enum law law)
{
    if (law == LAW_INSTANT)
        return fit_instant(trial);
    double scale = law == LAW_LINEAR ? trial->steering.top_speed.value : 1;
    double least = (law == LAW_LINEAR ? 1 : 3) * scale / (SLOWEST_S * trial->route->tick_rate);
    double most = 0.75 * scale;
    g_autoptr(GArray) tried = g_array_new(FALSE, FALSE, sizeof(struct grid_point));
    double rough = search_grid(trial, law, least, most, COARSE_RATIO, tried).value;
    if (rough == 0)
        return (struct candidate_law){0};
    double reach = pow(FINE_RATIO, FINE_STEPS);
    struct grid_point best =
        search_grid(trial, law, rough / reach, rough * reach, FINE_RATIO, tried);
    double top = trial->steering.top_speed.value;
    double slide_px = law == LAW_LINEAR ? top * top / 2 / best.value : top / best.value;
    double margin = fmin(LEAST_MARGIN + ROUNDING_PX / slide_px, 1 - LONE_MARGIN - LEAST_MARGIN) +
                    LONE_MARGIN / MAX(best.outcome.borne_out, 1);
    struct estimate estimate = {
        .value = best.value, .low = best.value * (1 - margin), .high = best.value * (1 + margin)};
    for (guint i = 0; i < tried->len; i++) {
        const struct grid_point *point = &g_array_index(tried, struct grid_point, i);
        if (point->outcome.score >= best.outcome.score - INTERVAL_DROP) {
            estimate.low = fmin(estimate.low, point->value);
            estimate.high = fmax(estimate.high, point->value);
        }
    }
    return (struct candidate_law){{.law = law, .estimate = estimate}, best.outcome};
}

static bool is_shown(const struct trial *trial, struct candidate_law found)
{
    // One dead stop may be against something that the picture does not show, and one change in a
    // rough track may be a change of pose.
    bool doubtful = (found.easing.law == LAW_INSTANT && trial->phase == PHASE_STOP) ||
                    trial->route->noise_px > ROUGH_PX;
    return 2 * found.outcome.borne_out >= trial->count && found.outcome.borne_out > doubtful &&
           found.easing.estimate.high <= LOOSEST_RATIO * found.easing.estimate.low;
}

struct contest {
    const struct trial *trial;
    struct candidate_law laws[LAW_COUNT];
};

static void enter_law(void *context, int index)
{
    struct contest *contest = context;
    struct trial trial = *contest->trial;
    enum law law = LAW_COUNT - 1 - index; // the slowest to fit goes first
    contest->laws[law] = fit_law(&trial, law);
}

static struct easing fit_phase(struct trial *trial)
{
    struct contest contest = {.trial = trial};
    parallel_for(LAW_COUNT - LAW_INSTANT, enter_law, &contest);
    struct candidate_law best = {.outcome.score = -INFINITY};
    for (enum law law = LAW_INSTANT; law < LAW_COUNT; law++) {
        struct candidate_law own = contest.laws[law];
        own.outcome.score -= LAW_PENALTY * law;
        best = own.outcome.score > best.outcome.score ? own : best;
    }
    struct easing ground = trial->steering.easings[trial->phase % PHASE_AIR_START];
    if (trial->phase >= PHASE_AIR_START && ground.law != LAW_UNKNOWN) {
        struct outcome same = try_easing(trial, ground.law, ground.estimate.value);
        if (same.score + OWN_AIR_PENALTY > best.outcome.score)
            best = (struct candidate_law){ground, same};
    }
    return is_shown(trial, best) ? best.easing : (struct easing){0};
}

void easings_fit(const struct route *route, const GArray *changes, struct steering *steering)
{
    // In this order, each phase goes on into those that are known by then.
    for (enum phase phase = 0; phase < PHASE_COUNT; phase++) {
        g_autoptr(GPtrArray) own = g_ptr_array_new();
        for (guint i = 0; i < changes->len; i++)
            if (g_array_index(changes, struct change, i).phase == phase)
                g_ptr_array_add(own, &g_array_index(changes, struct change, i));
        struct trial trial = {route, *steering, phase, .count = (int)MIN(own->len, MOST_CHANGES)};
        for (int i = 0; i < trial.count; i++)
            trial.changes[i] = own->pdata[i * own->len / trial.count];
        steering->easings[phase] = trial.count ? fit_phase(&trial) : (struct easing){0};
    }
}
