#include "base/words.h"
#include "report/lookup.h"
#include "report/text.h"
#include "report/text_layout.h"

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
    double below = value - estimate->low * factor;
    double above = estimate->high * factor - value;
    double margin = fmax(below, above);
    double finest = fmax(fabs(value) / pow(10, MOST_DIGITS - 2), margin);
    if (!isfinite(margin) || finest <= 0) {
        g_string_append_printf(rows, "\t%.4g", value);
        return;
    }
    int decimals = (int)fmax(1 - floor(log10(finest)), 0);
    g_string_append_printf(rows, "\t%.*f %s", decimals, value,
                           numeral_margin(value, below, above, decimals).text);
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

static void add_constant(GString *rows, const struct measurement *measurement, const char *label,
                         const struct estimate *estimate, enum unit unit)
{
    struct ruler ruler = measurement_ruler(measurement);
    double per_second = unit_factor(unit, 1, measurement->clock.tick_rate);
    g_string_append_printf(rows, "  %s", label);
    double per_px = 1 / measurement_source_ruler(measurement).px;
    add_interval(rows, estimate, unit_factor(unit, per_px, 1));
    if (unit == UNIT_FACTOR)
        g_string_append_c(rows, '\t');
    else
        add_interval(rows, estimate, per_second * per_px);
    if (unit != UNIT_FACTOR && ruler.unit != LENGTH_PX)
        add_interval(rows, estimate, per_second / ruler.px);
    else if (ruler.unit != LENGTH_PX)
        g_string_append_c(rows, '\t');
    if (unit == UNIT_GRAVITY && ruler_is_metres(ruler))
        g_string_append_printf(rows, " (%.2f g)",
                               estimate->value * per_second / ruler.px / STANDARD_GRAVITY_M_S2);
    add_candidate(rows, estimate);
    g_string_append_c(rows, '\n');
}

static GString *heading_row(const char *name, const struct measurement *measurement,
                            const char *power)
{
    struct ruler ruler = measurement_ruler(measurement);
    const char *own = measurement_source_ruler(measurement).symbol;
    GString *row = g_string_new(NULL);
    g_string_printf(row, "%s\t%s/tick%s\t%s/s%s", name, own, power, own, power);
    if (ruler.unit != LENGTH_PX)
        g_string_append_printf(row, "\t%s/s%s", ruler.symbol, power);
    return g_string_append(row, *power ? "\n" : "\tcandidate\n");
}

static void add_constants(GString *text, const struct measurement *measurement,
                          const struct model *model)
{
    const struct rule *rule = &model->rule;
    g_autoptr(GString) rows = heading_row("Speed", measurement, "");
    g_autoptr(GString) gravities = heading_row("Gravity", measurement, "²");
    gsize heading_length = gravities->len;
    for (enum part part = 0; part < PART_COUNT; part++) {
        enum unit unit = parameter_of(part, rule->release)->unit;
        if (unit != UNIT_TICKS && model_shows(model, part))
            add_constant(unit == UNIT_GRAVITY ? gravities : rows, measurement,
                         rule_label(rule, part), &model->estimates[part], unit);
        // In a steady rise the two are one.
        if (part == PART_LAUNCH && model->takeoff_speed.value > 0 && rule->hold_ticks <= 1)
            add_constant(rows, measurement, "speed at takeoff", &model->takeoff_speed, UNIT_SPEED);
    }
    if (gravities->len > heading_length)
        g_string_append(rows, gravities->str);
    text_table(text, "lllll", rows->str);
}

static struct numeral seconds(const struct measurement *measurement, double ticks)
{
    return numeral(ticks / measurement->clock.tick_rate, 2);
}

static struct numeral length(const struct measurement *measurement, double px)
{
    return ruler_length(measurement_ruler(measurement), px);
}

// The parts that the table of constants does not show.
static void add_shape(GString *text, const struct measurement *measurement,
                      const struct model *model)
{
    const struct rule *rule = &model->rule;
    static const char LEAD[] = "  Shape:     ";
    if (rule->table_ticks > 0)
        text_paragraph(text, LEAD,
                       "no formula fits, so the rule is a table of %d heights. The constants are "
                       "the nearest formula's, which takes over after it or on release.",
                       rule->table_ticks);
    else if (rule_is_steady(rule))
        text_paragraph(
            text, LEAD, "up for %s ticks (%s s) and down, at constant speeds with no gravity",
            numeral(model->ticks_to_apex, 1).text, seconds(measurement, model->ticks_to_apex).text);
    else if (rule->hold_ticks > 0)
        text_paragraph(text, LEAD, "held, it keeps its launch speed for %s tick%s (%s s)",
                       numeral(rule->hold_ticks, 1).text, plural(rule->hold_ticks),
                       seconds(measurement, rule->hold_ticks).text);
    if (rule->thrust > 0 && rule->table_ticks == 0)
        text_paragraph(text, LEAD, "held, the thrust %s %s ticks (%s s)",
                       rule->thrust_lasts ? "keeps its strength for" : "fades to nothing in",
                       numeral(rule->thrust_ticks, 1).text,
                       seconds(measurement, rule->thrust_ticks).text);
}

static void add_held(GString *text, const struct measurement *measurement,
                     const struct model *model)
{
    g_string_append_printf(text, "  Held:      peaks at %s on tick %s (%s s)",
                           length(measurement, model->height_px).text,
                           numeral(model->ticks_to_apex, 1).text,
                           seconds(measurement, model->ticks_to_apex).text);
    if (model->air_ticks > 0 && model->air_ticks < MOST_AIR_TICKS)
        g_string_append_printf(text, ", lands on tick %s (%s s)", numeral(model->air_ticks, 1).text,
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
        g_string_append_printf(text, INDENT "the shortest jump seen is %s\n",
                               length(measurement, model->shortest_height_px).text);
}

static void add_sideways(GString *text, const struct measurement *measurement,
                         const struct model *model)
{
    double px_tick = fabs(model->speed_x_px_tick);
    if (px_tick * model->air_ticks >= LEAST_TRAVEL_PX)
        g_string_append_printf(text, "  Sideways:  %s/s, which covers %s\n",
                               length(measurement, px_tick * measurement->clock.tick_rate).text,
                               length(measurement, px_tick * model->air_ticks).text);
}

void report_text_model(GString *text, const struct measurement *measurement,
                       const struct model *model)
{
    const struct analysis *analysis = &measurement->analysis;
    g_string_append_printf(text, "\nThe game's rule for a %s jump", model_kind_names[model->kind]);
    if (analysis->model_count > 1)
        g_string_append_printf(text, " (model %d)", (int)(model - analysis->models));
    g_string_append(text, ", with 95% intervals\n");
    add_constants(text, measurement, model);
    add_shape(text, measurement, model);
    g_string_append_printf(text, "  Fit:       replays %d jump%s to within %s\n", model->jump_count,
                           plural(model->jump_count),
                           source_length(measurement, model->replay_max_error_px).text);
    add_held(text, measurement, model);
    add_released(text, measurement, model);
    add_sideways(text, measurement, model);
}
