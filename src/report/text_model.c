#include "base/words.h"
#include "report/numeral.h"
#include "report/text.h"
#include "report/text_layout.h"

#include <float.h>
#include <math.h>

#define INDENT "             "

enum {
    MOST_DIGITS = 5,
    LEAST_TRAVEL_PX = 4, // less is a wobble of the poses
};

// As a value and a margin of two digits, which takes in the whole interval.
static void add_interval(GString *rows, const struct estimate *estimate, double factor)
{
    double value = estimate->value * factor;
    double margin =
        fmax(estimate->high - estimate->value, estimate->value - estimate->low) * factor;
    double finest = fmax(fabs(value) / pow(10, MOST_DIGITS - 2), margin);
    if (!isfinite(margin) || finest <= 0) {
        g_string_append_printf(rows, "\t%.4g", value);
        return;
    }
    int decimals = (int)fmax(1 - floor(log10(finest)), 0);
    double last_digit = pow(10, -decimals);
    g_string_append_printf(rows, "\t%.*f ±%.*f", decimals, value, decimals,
                           ceil(margin / last_digit - FLT_EPSILON) * last_digit);
}

static void add_candidate(GString *rows, const struct estimate *estimate)
{
    int numerator = estimate->candidate_numerator;
    int denominator = estimate->candidate_denominator;
    enum { LEAST_HEXADECIMAL = 16 };
    if (denominator == 1)
        g_string_append_printf(rows, "\t%d", numerator);
    else if (denominator >= LEAST_HEXADECIMAL && (denominator & (denominator - 1)) == 0)
        g_string_append_printf(rows, "\t0x%02X/%d", numerator, denominator);
    else if (denominator > 0)
        g_string_append_printf(rows, "\t%d/%d", numerator, denominator);
}

static void add_constant(GString *rows, const struct measurement *measurement,
                         const struct model *model, enum part part)
{
    const struct estimate *estimate = &model->estimates[part];
    enum unit unit = parameter_of(part, model->rule.release)->unit;
    g_string_append_printf(rows, "  %s", rule_label(&model->rule, part));
    add_interval(rows, estimate, 1);
    if (unit == UNIT_FACTOR) {
        g_string_append(rows, "\t\t");
    } else {
        double per_second = unit_factor(unit, 1, measurement->clock.tick_rate);
        add_interval(rows, estimate, per_second);
        add_interval(rows, estimate, per_second / measurement->tiles.size_px);
    }
    add_candidate(rows, estimate);
    g_string_append_c(rows, '\n');
}

static void add_constants(GString *text, const struct measurement *measurement,
                          const struct model *model)
{
    g_autoptr(GString) rows = g_string_new("Speed\tpx/tick\tpx/s\ttiles/s\tcandidate\n");
    g_autoptr(GString) gravities = g_string_new("Gravity\tpx/tick²\tpx/s²\ttiles/s²\n");
    for (enum part part = 0; part < PART_COUNT; part++) {
        enum unit unit = parameter_of(part, model->rule.release)->unit;
        if (unit != UNIT_TICKS && rule_has_value(&model->rule, part))
            add_constant(unit == UNIT_GRAVITY ? gravities : rows, measurement, model, part);
    }
    text_table(text, "lllll", g_string_append(rows, gravities->str)->str);
}

static struct numeral seconds(const struct measurement *measurement, int ticks)
{
    return numeral(ticks / measurement->clock.tick_rate, 2);
}

static struct numeral tiles(const struct measurement *measurement, double px)
{
    return numeral(px / measurement->tiles.size_px, 2);
}

static void add_held(GString *text, const struct measurement *measurement,
                     const struct model *model)
{
    int hold = (int)model->rule.hold_ticks;
    g_string_append(text, "  Held:      ");
    if (hold > 0)
        g_string_append_printf(text, "keeps its launch speed for %d tick%s (%s s),\n" INDENT, hold,
                               plural(hold), seconds(measurement, hold).text);
    g_string_append_printf(text, "peaks at %s tiles on tick %d (%s s)",
                           tiles(measurement, model->height_px).text, model->ticks_to_apex,
                           seconds(measurement, model->ticks_to_apex).text);
    if (model->air_ticks > 0)
        g_string_append_printf(text, ", lands on tick %d (%s s)", model->air_ticks,
                               seconds(measurement, model->air_ticks).text);
    g_string_append_c(text, '\n');
}

static void add_released(GString *text, const struct measurement *measurement,
                         const struct model *model)
{
    if (model->rule.release == RELEASE_NONE)
        return;
    g_string_append_printf(text, "  Released:  %s\n",
                           parameter_of(PART_RELEASE, model->rule.release)->remark);
    int hold = model->longest_hold_ticks;
    if (hold > 0)
        g_string_append_printf(text, INDENT "holding matters for %d tick%s (%s s)\n", hold,
                               plural(hold), seconds(measurement, hold).text);
    if (model->shortest_height_px > 0)
        g_string_append_printf(text, INDENT "the shortest jump seen is %s tiles\n",
                               tiles(measurement, model->shortest_height_px).text);
}

static void add_sideways(GString *text, const struct measurement *measurement,
                         const struct model *model)
{
    double px_tick = fabs(model->speed_x_px_tick);
    if (px_tick * model->air_ticks >= LEAST_TRAVEL_PX)
        g_string_append_printf(text, "  Sideways:  %s tiles/s, which covers %s tiles\n",
                               tiles(measurement, px_tick * measurement->clock.tick_rate).text,
                               tiles(measurement, px_tick * model->air_ticks).text);
}

void report_text_model(GString *text, const struct measurement *measurement, int index)
{
    const struct model *model = &measurement->analysis.models[index];
    g_autofree char *label =
        measurement->analysis.model_count > 1 ? g_strdup_printf(" (model %d)", index) : NULL;
    g_string_append_printf(text, "\nThe game's rule for a %s jump%s, with 95%% intervals\n",
                           model_kind_names[model->kind], label ? label : "");
    add_constants(text, measurement, model);
    add_held(text, measurement, model);
    add_released(text, measurement, model);
    add_sideways(text, measurement, model);
    g_string_append_printf(text, "  Fit:       replays %d jump%s to within %s px\n",
                           model->jump_count, plural(model->jump_count),
                           numeral(model->replay_max_error_px, 1).text);
}
