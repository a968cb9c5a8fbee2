#include "report/movement_rows.h"

#include "report/lookup.h"

#include <math.h>

static const double LOOSE_SPEED_SHARE = 0.03; // on either side, for a summary to give the interval

struct table {
    GPtrArray *rows;
    struct ruler ruler;
    double tick_rate;
};

// Takes the value and the doubt, which may be NULL.
static void add_row(struct table *table, const char *label, char *value, char *doubt)
{
    char **row = g_new0(char *, 4);
    row[0] = g_strdup(label);
    row[1] = value;
    row[2] = doubt ? doubt : g_strdup("");
    g_ptr_array_add(table->rows, row);
}

static void add_estimate(struct table *table, const char *label, struct estimate estimate,
                         double factor, const char *unit)
{
    int decimals = estimate.value * factor < 1 ? 3 : 2;
    struct numeral low = numeral(estimate.low * factor, decimals);
    struct numeral high = numeral(estimate.high * factor, decimals);
    add_row(table, label,
            g_strdup_printf("%s %s", numeral(estimate.value * factor, decimals).text, unit),
            g_str_equal(low.text, high.text) ? NULL
                                             : g_strdup_printf("%s to %s", low.text, high.text));
}

static void add_speed(struct table *table, const char *label, struct estimate speed)
{
    g_autofree char *unit = g_strconcat(table->ruler.symbol, "/s", NULL);
    if (speed.value > 0)
        add_estimate(table, label, speed, table->tick_rate / table->ruler.px, unit);
}

static void add_easing(struct table *table, const char *label, struct easing easing)
{
    g_autofree char *unit = g_strconcat(table->ruler.symbol, "/s²", NULL);
    if (easing.law == LAW_INSTANT)
        add_row(table, label, g_strdup("at once"), NULL);
    else if (easing.law == LAW_LINEAR)
        add_estimate(table, label, easing.estimate,
                     table->tick_rate * table->tick_rate / table->ruler.px, unit);
    else if (easing.law == LAW_DRAG)
        add_estimate(table, label, easing.estimate, 100, "% drag a tick");
}

static void add_steering(struct table *table, const struct steering *steering)
{
    static const char *const labels[HANDLING_COUNT] = {"time to top speed", "slide to a stop",
                                                       "time to turn"};
    add_speed(table, "top speed", steering->top_speed);
    add_speed(table, "running speed", steering->run_speed);
    for (enum phase phase = 0; phase < PHASE_COUNT; phase++)
        add_easing(table, phase_infos[phase].label, steering->easings[phase]);
    for (enum handling handling = 0; handling < HANDLING_COUNT; handling++) {
        struct estimate estimate = steering_handling(steering, handling);
        bool length = handling == HANDLING_STOP_PX;
        if (!isnan(estimate.value))
            add_estimate(table, labels[handling], estimate,
                         1 / (length ? table->ruler.px : table->tick_rate),
                         length ? table->ruler.symbol : "s");
    }
}

static void add_clearance(struct table *table, const struct character *character, bool running)
{
    struct clearance clearance = character_clearance(character, running, NULL);
    if (clearance_is_shown(character, running))
        add_row(table, running ? "widest gap, running" : "widest gap, standing",
                g_strdup(ruler_length(table->ruler, clearance.gap_px).text), NULL);
    add_row(table, running ? "highest ledge, running" : "highest ledge, standing",
            g_strdup(ruler_length(table->ruler, clearance.ledge_px).text), NULL);
}

static void add_kick(struct table *table, const struct kick *kick)
{
    if (kick->hold_ticks > 0)
        add_row(table, "its kick holds for",
                g_strdup_printf("%s s", numeral(kick->hold_ticks / table->tick_rate, 3).text),
                NULL);
    add_easing(table, "its kick fades", kick->stop);
    add_easing(table, "steering against its kick", kick->turn);
}

static void add_moves(struct table *table, const struct analysis *analysis, const struct kick *kick)
{
    static const struct {
        enum move_kind kind;
        enum move_figure figure;
        const char *label;
    } rows[] = {
        {MOVE_WALL_SLIDE, MOVE_SPEED, "wall slide"},
        {MOVE_WALL_JUMP, MOVE_LAUNCH, "wall jump, up"},
        {MOVE_WALL_JUMP, MOVE_LAUNCH_X, "wall jump, away"},
        {MOVE_DASH, MOVE_SPEED, "dash"},
        {MOVE_LATE_JUMP, MOVE_TICKS_LATE, "grace time after a ledge"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        double value =
            moves_figure(analysis->moves, analysis->move_count, rows[i].kind, rows[i].figure);
        // The fit of all the kicks together reads their first step better than each alone.
        value = rows[i].figure == MOVE_LAUNCH_X && kick->speed > 0 ? kick->speed : value;
        int seen = 0;
        for (int move = 0; move < analysis->move_count; move++)
            seen += analysis->moves[move].kind == rows[i].kind;
        if (isnan(value))
            continue;
        add_row(table, rows[i].label,
                rows[i].figure == MOVE_TICKS_LATE
                    ? g_strdup_printf("at least %s s", numeral(value / table->tick_rate, 3).text)
                    : g_strdup_printf("%s/s",
                                      ruler_length(table->ruler, value * table->tick_rate).text),
                seen == 1 ? g_strdup("seen once") : g_strdup_printf("seen %d times", seen));
        if (rows[i].figure == MOVE_LAUNCH_X)
            add_kick(table, kick);
    }
}

GPtrArray *movement_rows(const struct measurement *measurement)
{
    struct table table = {g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev),
                          measurement_ruler(measurement), measurement->clock.tick_rate};
    struct character character = measurement_character(measurement);
    if (measurement->steering.top_speed.value > 0) {
        add_steering(&table, &measurement->steering);
        for (int running = 0; running < 2 && character.jump_count > 0; running++)
            add_clearance(&table, &character, running);
    }
    add_moves(&table, &measurement->analysis, &measurement->steering.kick);
    return table.rows;
}

static void add_doubt(GString *words, struct ruler ruler, double rate, struct estimate speed)
{
    if (estimate_share(speed) > LOOSE_SPEED_SHARE)
        g_string_append_printf(words, " (anywhere from %s to %s)",
                               ruler_number(ruler, speed.low * rate).text,
                               ruler_number(ruler, speed.high * rate).text);
}

char *movement_summary(const struct measurement *measurement)
{
    const struct steering *steering = &measurement->steering;
    if (steering->top_speed.value == 0)
        return NULL;
    struct ruler ruler = measurement_ruler(measurement);
    double rate = measurement->clock.tick_rate;
    GString *words = g_string_new(NULL);
    g_string_printf(words, "%s/s", ruler_length(ruler, steering->top_speed.value * rate).text);
    add_doubt(words, ruler, rate, steering->top_speed);
    if (steering->run_speed.value > 0) {
        g_string_append_printf(words, ", or %s at a run",
                               ruler_number(ruler, steering->run_speed.value * rate).text);
        add_doubt(words, ruler, rate, steering->run_speed);
    }
    struct character character = measurement_character(measurement);
    if (character.jump_count > 0)
        g_string_append_printf(
            words, "; a running jump clears %s",
            ruler_length(ruler, character_clearance(&character, true, NULL).gap_px).text);
    return g_string_free(words, FALSE);
}
