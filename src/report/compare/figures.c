#include "report/compare/figures.h"

#include <math.h>

// Even an exact track has whole pixels, and a rule's times are whole ticks.
static const double LEAST_HEIGHT_DOUBT_PX = 0.5;
static const double TIME_DOUBT_TICKS = 0.6;
// Of a height or a time that no full jump showed.
static const double UNSEEN_SHARE = 0.05;
// Few games follow one of the three laws of steering exactly, so clips differ beyond their
// intervals.
static const double SPEED_SHARE = 0.01;
static const double HANDLING_SHARE = 0.1;

static const struct {
    const char *key, *column, *label;
} FIGURES[FIGURE_COUNT] = {
    [FIGURE_FOOT_HEIGHT] = {"height_px", "article_height", "height"},
    [FIGURE_FOOT_TIME] = {"seconds_to_apex", "article_seconds_to_apex", "time to apex"},
    [FIGURE_ARTICLE_GRAVITY] = {"gravity_tiles_s2", "article_gravity", "gravity"},
    [FIGURE_ARTICLE_VELOCITY] = {"velocity_tiles_s", "article_velocity", "jump velocity"},
    [FIGURE_HEIGHT] = {"height_px", "height", "height"},
    [FIGURE_TIME] = {"seconds_to_apex", NULL, "time to apex"},
    [FIGURE_AIR_TIME] = {"air_seconds", NULL, "time in the air"},
    [FIGURE_TAKEOFF_SPEED] = {"takeoff_speed", NULL, "speed at takeoff"},
    [FIGURE_PARTS + PART_HOLD] = {NULL, "hold_seconds", NULL},
    [FIGURE_PARTS + PART_THRUST_TICKS] = {NULL, "thrust_seconds", NULL},
    [FIGURE_SHORTEST] = {"shortest_height_px", "shortest_height", "shortest seen"},
    [FIGURE_SPEED_X] = {"speed_x_px_tick", "speed_x", "speed in these jumps"},
    [FIGURE_DISTANCE] = {"distance_px", "distance", "distance"},
    [FIGURE_TOP_SPEED] = {"top_speed", NULL, "top speed"},
    [FIGURE_RUN_SPEED] = {"run_speed", NULL, "running speed"},
    [FIGURE_HANDLING +
        HANDLING_TICKS_TO_TOP] = {"ticks_to_top", "seconds_to_top", "time to top speed"},
    [FIGURE_HANDLING + HANDLING_STOP_PX] = {"stop_px", "stop_distance", "slide to a stop"},
    [FIGURE_HANDLING + HANDLING_TURN_TICKS] = {"turn_ticks", "turn_seconds", "time to turn"},
};

bool figure_has_interval(enum figure figure)
{
    if (figure >= FIGURE_PARTS && figure < FIGURE_PARTS + PART_RELEASE)
        return parameter_of(figure - FIGURE_PARTS, RELEASE_NONE)->unit != UNIT_TICKS;
    return figure == FIGURE_TAKEOFF_SPEED || figure == FIGURE_PARTS + PART_RELEASE ||
           figure >= FIGURE_TOP_SPEED;
}

const char *figure_key(enum figure figure)
{
    return FIGURES[figure].key ? FIGURES[figure].key : part_key(figure - FIGURE_PARTS);
}

const char *figure_column(enum figure figure)
{
    return FIGURES[figure].column ? FIGURES[figure].column : figure_key(figure);
}

const char *figure_label(enum figure figure)
{
    return FIGURES[figure].label ? FIGURES[figure].label
                                 : parameter_of(figure - FIGURE_PARTS, RELEASE_NONE)->label;
}

struct numeral dimension_unit(enum dimension dimension, struct ruler ruler)
{
    static const char *const endings[] = {"", "", "s", "/s", "/s²"};
    struct numeral unit;
    g_snprintf(unit.text, sizeof unit.text, "%s%s",
               dimension_has_length(dimension) ? ruler.symbol : "", endings[dimension]);
    return unit;
}

static const struct reading NO_READING = {.value = NAN, .saved = NAN, .low = NAN, .high = NAN};

static double as_saved(const struct compared_jump *jump, double px)
{
    return px / source_ruler(jump->report->saved->yardsticks).px;
}

// From pixels and ticks. A rule's missing parts are 0 and unknown figures are NAN.
static struct reading reading_of(const struct compared_jump *jump, enum dimension dimension,
                                 double value, double doubt)
{
    double rate = jump->report->saved->tick_rate;
    double length = 1 / jump->report->ruler.px;
    const double factors[] = {1, length, 1 / rate, length * rate, length * rate * rate};
    if (!(value > 0))
        return NO_READING;
    return (struct reading){value * factors[dimension],
                            doubt * factors[dimension],
                            dimension_has_length(dimension) ? as_saved(jump, value) : value,
                            dimension,
                            NAN,
                            NAN};
}

// `estimate` is the same figure, in pixels and ticks.
static struct reading with_interval(struct reading reading, const struct estimate *estimate)
{
    if (estimate->value > 0 && estimate->high > estimate->low) {
        reading.low = reading.value * estimate->low / estimate->value;
        reading.high = reading.value * estimate->high / estimate->value;
    }
    return reading;
}

static struct reading seconds_reading(const struct compared_jump *jump, double ticks,
                                      double doubt_ticks)
{
    struct reading reading = reading_of(jump, DIMENSION_TIME, ticks, doubt_ticks);
    reading.saved = reading.value;
    return reading;
}

static double margin_of(const struct estimate *estimate)
{
    return fmax(fabs(estimate->high - estimate->value), fabs(estimate->value - estimate->low));
}

static struct reading read_article(const struct compared_jump *jump, enum figure figure)
{
    const struct saved_report *saved = jump->report->saved;
    double height_px = saved->height_px;
    double ticks = saved->seconds_to_apex * saved->tick_rate;
    switch (figure) {
    case FIGURE_FOOT_HEIGHT:
        return reading_of(jump, DIMENSION_LENGTH, height_px, 1);
    case FIGURE_FOOT_TIME:
        return seconds_reading(jump, ticks, 1.5);
    case FIGURE_ARTICLE_GRAVITY:
        return reading_of(jump, DIMENSION_GRAVITY, 2 * height_px / (ticks * ticks), 0);
    default:
        return reading_of(jump, DIMENSION_SPEED, 2 * height_px / ticks, 0);
    }
}

static struct reading read_part(const struct compared_jump *jump, enum part part)
{
    static const enum dimension dimensions[] = {[UNIT_FACTOR] = DIMENSION_NONE,
                                                [UNIT_SPEED] = DIMENSION_SPEED,
                                                [UNIT_GRAVITY] = DIMENSION_GRAVITY,
                                                [UNIT_TICKS] = DIMENSION_TIME};
    const struct rule *rule = &jump->model->rule;
    enum unit unit = parameter_of(part, rule->release)->unit;
    if (unit == UNIT_GRAVITY && rule_is_steady(rule))
        return NO_READING;
    double doubt = unit == UNIT_TICKS ? TIME_DOUBT_TICKS : margin_of(&jump->model->estimates[part]);
    struct reading reading = reading_of(jump, dimensions[unit], rule->values[part], doubt);
    return unit == UNIT_TICKS ? reading : with_interval(reading, &jump->model->estimates[part]);
}

static double launch_share(const struct model *model)
{
    return margin_of(&model->estimates[PART_LAUNCH]) / model->rule.launch;
}

// What leaves the launch in doubt, such as a sprite that stretches, moves the top too. A double
// jump starts from no floor, so its height is known only as the square of its launch.
static double height_doubt_px(const struct model *model)
{
    double share = launch_share(model) * (model->kind == MODEL_DOUBLE ? 2 : 0.5);
    return fmax(fmax(model->replay_rms_px, LEAST_HEIGHT_DOUBT_PX), share * model->height_px);
}

// For a given height, a time goes with the root of the gravity.
static double time_doubt_ticks(const struct model *model, double ticks, enum part last_gravity)
{
    double share = 0;
    for (enum part part = PART_GRAVITY_RISE; part <= last_gravity; part++)
        if (model->estimates[part].value > 0 && !rule_is_steady(&model->rule))
            share = fmax(share, margin_of(&model->estimates[part]) / model->estimates[part].value);
    double by_launch = model->kind == MODEL_DOUBLE ? launch_share(model) * ticks : 0;
    return fmax(TIME_DOUBT_TICKS, share / 2 * ticks) + by_launch;
}

static struct reading read_rule(const struct compared_jump *jump, enum figure figure)
{
    const struct model *model = jump->model;
    double unseen = jump->leads && !jump->report->saved->has_article ? UNSEEN_SHARE : 0;
    double unseen_ticks = unseen * model->ticks_to_apex;
    // That of a standing jump is only the noise of the track.
    double speed_x = model->kind == MODEL_STANDING ? 0 : fabs(model->speed_x_px_tick);
    switch (figure) {
    case FIGURE_HEIGHT:
        return reading_of(jump, DIMENSION_LENGTH, model->height_px,
                          height_doubt_px(model) + unseen * model->height_px);
    case FIGURE_TIME:
        return seconds_reading(
            jump, model->ticks_to_apex,
            unseen_ticks + time_doubt_ticks(model, model->ticks_to_apex, PART_GRAVITY_RISE));
    case FIGURE_AIR_TIME:
        return seconds_reading(jump, model->air_ticks,
                               unseen_ticks +
                                   time_doubt_ticks(model, model->air_ticks, PART_GRAVITY_FALL));
    case FIGURE_TAKEOFF_SPEED:
        return with_interval(reading_of(jump, DIMENSION_SPEED, model->takeoff_speed.value,
                                        margin_of(&model->takeoff_speed)),
                             &model->takeoff_speed);
    case FIGURE_SHORTEST:
        return model->rule.release == RELEASE_NONE
                   ? NO_READING
                   : reading_of(jump, DIMENSION_LENGTH, model->shortest_height_px, 0);
    case FIGURE_SPEED_X:
        return reading_of(jump, DIMENSION_SPEED, speed_x, 0);
    case FIGURE_DISTANCE:
        return reading_of(jump, DIMENSION_LENGTH, speed_x * model->air_ticks, 0);
    default:
        return read_part(jump, figure - FIGURE_PARTS);
    }
}

static struct reading read_steering(const struct compared_jump *jump, enum figure figure)
{
    const struct steering *steering = &jump->report->saved->steering;
    if (figure < FIGURE_HANDLING) {
        struct estimate speed =
            figure == FIGURE_TOP_SPEED ? steering->top_speed : steering->run_speed;
        return with_interval(reading_of(jump, DIMENSION_SPEED, speed.value,
                                        margin_of(&speed) + SPEED_SHARE * speed.value),
                             &speed);
    }
    struct estimate estimate = steering_handling(steering, figure - FIGURE_HANDLING);
    double doubt = margin_of(&estimate) + HANDLING_SHARE * estimate.value;
    if (figure != FIGURE_HANDLING + HANDLING_STOP_PX)
        return with_interval(reading_of(jump, DIMENSION_TIME, estimate.value, doubt + 1),
                             &estimate);
    // A stop on the spot is a figure too.
    double px = jump->report->ruler.px;
    return with_interval(
        (struct reading){estimate.value / px, (doubt + steering->top_speed.value) / px,
                         as_saved(jump, estimate.value), DIMENSION_LENGTH, NAN, NAN},
        &estimate);
}

struct reading figure_read(const struct compared_jump *jump, enum figure figure)
{
    if (figure >= FIGURE_TOP_SPEED)
        return jump->leads ? read_steering(jump, figure) : NO_READING;
    if (figure < FIGURE_HEIGHT)
        return jump->leads && jump->report->saved->has_article ? read_article(jump, figure)
                                                               : NO_READING;
    return jump->model ? read_rule(jump, figure) : NO_READING;
}

struct reading release_read(const struct compared_jump *jump, enum release like)
{
    bool alike = jump->model && parameter_of(PART_RELEASE, jump->model->rule.release)->unit ==
                                    parameter_of(PART_RELEASE, like)->unit;
    return alike ? read_part(jump, PART_RELEASE) : NO_READING;
}
