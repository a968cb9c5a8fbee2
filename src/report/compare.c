#include "report/compare.h"

#include "base/words.h"
#include "export/export.h"
#include "export/retime.h"
#include "report/draw/plot.h"
#include "report/text_layout.h"

#include <math.h>

enum { PARABOLA_SEGMENTS = 64 };

enum row {
    ROW_TILE,
    ROW_TICK_RATE,
    ROW_MEASURED,
    ROW_HEIGHT,
    ROW_TIME,
    ROW_ARTICLE_GRAVITY,
    ROW_ARTICLE_VELOCITY,
    ROW_RULE,
    ROW_RULE_HEIGHT,
    ROW_RULE_TIME,
    ROW_AIR_TIME,
    ROW_PARTS,
    ROW_RELEASE = ROW_PARTS + PART_RELEASE,
    ROW_SHORTEST,
    ROW_SPEED_X,
    ROW_DISTANCE,
    ROW_COUNT,
};

static const char *const row_labels[ROW_COUNT] = {
    [ROW_TILE] = "Tile (px)",
    [ROW_TICK_RATE] = "Ticks per second",
    [ROW_MEASURED] = "The foot, as one parabola",
    [ROW_HEIGHT] = "  Height (tiles)",
    [ROW_TIME] = "  Time to apex (s)",
    [ROW_ARTICLE_GRAVITY] = "  Gravity (tiles/s²)",
    [ROW_ARTICLE_VELOCITY] = "  Jump velocity (tiles/s)",
    [ROW_RULE] = "The game's own rule",
    [ROW_RULE_HEIGHT] = "  Height (tiles)",
    [ROW_RULE_TIME] = "  Time to apex (s)",
    [ROW_AIR_TIME] = "  Time in the air (s)",
    [ROW_RELEASE] = "  Letting go",
    [ROW_SHORTEST] = "  Shortest seen (tiles)",
    [ROW_SPEED_X] = "  Sideways speed (tiles/s)",
    [ROW_DISTANCE] = "  Distance (tiles)",
};

// A cell is NULL where the jump has no such figure, and empty in a heading's row.
struct column {
    char *cells[ROW_COUNT];
};

static char *label_of(const struct saved_report *reports, char *const *paths, int count, int index)
{
    const char *name = reports[index].name;
    for (int i = 0; i < count && name; i++)
        if (i != index && g_strcmp0(reports[i].name, name) == 0)
            name = NULL;
    return words_printable(name && *name ? name : paths[index]);
}

struct comparison comparison_new(const struct saved_report *reports, char *const *paths, int count,
                                 bool all_models)
{
    GArray *jumps = g_array_new(FALSE, FALSE, sizeof(struct compared_jump));
    for (int i = 0; i < count; i++) {
        const struct saved_report *report = &reports[i];
        g_autofree char *label = label_of(reports, paths, count, i);
        int lead = export_default_model(report->models, report->model_count);
        if (report->model_count == 0) {
            struct compared_jump jump = {g_strdup(label), report, NULL, true};
            g_array_append_val(jumps, jump);
        }
        for (int m = 0; m < report->model_count; m++) {
            if (!all_models && m != lead)
                continue;
            const struct model *model = &report->models[m];
            bool numbered = all_models && report->model_count > 1;
            struct compared_jump jump = {
                numbered ? g_strdup_printf("%s %d %s", label, m, model_kind_names[model->kind])
                         : g_strdup(label),
                report, retime_lands(&model->rule) ? model : NULL, m == lead};
            g_array_append_val(jumps, jump);
        }
    }
    int length = (int)jumps->len;
    return (struct comparison){(void *)g_array_free(jumps, FALSE), length};
}

void comparison_free(struct comparison *comparison)
{
    for (int i = 0; i < comparison->count; i++)
        g_free(comparison->jumps[i].label);
    g_free(comparison->jumps);
    *comparison = (struct comparison){0};
}

// A rule's missing parts are 0 and unknown figures are NAN: both leave the cell out.
static void set_figure(struct column *column, enum row row, double value)
{
    if (value > 0)
        column->cells[row] = g_strdup_printf("%.2f", value);
}

static void fill_article(struct column *column, const struct saved_report *report)
{
    double height = report->height_px / report->tile_px;
    double seconds = report->seconds_to_apex;
    column->cells[ROW_MEASURED] = g_strdup("");
    set_figure(column, ROW_HEIGHT, height);
    set_figure(column, ROW_TIME, seconds);
    set_figure(column, ROW_ARTICLE_GRAVITY, 2 * height / (seconds * seconds));
    set_figure(column, ROW_ARTICLE_VELOCITY, 2 * height / seconds);
}

static void fill_rule(struct column *column, const struct saved_report *report,
                      const struct model *model)
{

    const struct rule *rule = &model->rule;
    struct summary arc = rule_summary(rule, HELD);
    double speed = report->tick_rate / report->tile_px;

    column->cells[ROW_RULE] = g_strdup("");
    column->cells[ROW_RELEASE] = g_strdup(parameter_of(PART_RELEASE, rule->release)->remark);
    set_figure(column, ROW_RULE_HEIGHT, arc.height_px / report->tile_px);
    set_figure(column, ROW_RULE_TIME, arc.ticks_to_apex / report->tick_rate);
    set_figure(column, ROW_AIR_TIME, arc.air_ticks / report->tick_rate);
    for (enum part part = 0; part < PART_RELEASE; part++) {
        enum unit unit = parameter_of(part, rule->release)->unit;
        double factor = unit == UNIT_TICKS
                            ? 1 / report->tick_rate
                            : unit_factor(unit, 1 / report->tile_px, report->tick_rate);
        set_figure(column, ROW_PARTS + part, rule->values[part] * factor);
    }
    if (rule->release != RELEASE_NONE)
        set_figure(column, ROW_SHORTEST, model->shortest_height_px / report->tile_px);
    double speed_x = fabs(model->speed_x_px_tick);
    set_figure(column, ROW_SPEED_X, speed_x * speed);
    set_figure(column, ROW_DISTANCE, speed_x * arc.air_ticks / report->tile_px);
}

static struct column column_of(const struct compared_jump *jump)
{
    struct column column = {0};
    column.cells[ROW_TILE] = g_strdup_printf("%g", jump->report->tile_px);
    column.cells[ROW_TICK_RATE] = g_strdup_printf("%.4g", jump->report->tick_rate);
    if (jump->leads && jump->report->has_article)
        fill_article(&column, jump->report);
    if (jump->model)
        fill_rule(&column, jump->report, jump->model);
    return column;
}

// Leaves out a row that no jump has a figure for.
static void append_row(GString *rows, const struct column *columns, int count, enum row row)
{
    bool any = false;
    for (int i = 0; i < count; i++)
        any = any || columns[i].cells[row];
    if (!any)
        return;
    if (row == ROW_MEASURED || row == ROW_RULE) {
        g_string_append_printf(rows, "\n\t\n%s", row_labels[row]);
        return;
    }
    if (row_labels[row]) {
        g_string_append_printf(rows, "\n%s", row_labels[row]);
    } else {
        static const char *const units[] = {"factor", "tiles/s", "tiles/s²", "s"};
        const struct parameter *part = parameter_of(row - ROW_PARTS, RELEASE_NONE);
        g_string_append_printf(rows, "\n  %c%s (%s)", g_ascii_toupper(*part->label),
                               part->label + 1, units[part->unit]);
    }
    for (int i = 0; i < count; i++)
        g_string_append_printf(rows, "\t%s", columns[i].cells[row] ? columns[i].cells[row] : "-");
}

static void append_warnings(GString *text, const struct compared_jump *jump)
{
    if (!jump->leads || !jump->report->warnings[0])
        return;
    g_string_append_printf(text, "\nWarnings for %s\n", jump->label);
    for (char **warning = jump->report->warnings; *warning; warning++)
        text_paragraph(text, "  - ", "%s", *warning);
}

char *comparison_table(const struct comparison *comparison)
{
    g_autofree struct column *columns = g_new0(struct column, comparison->count);
    g_autoptr(GString) rows = g_string_new(NULL);
    g_autoptr(GString) alignment = g_string_new("l");
    for (int i = 0; i < comparison->count; i++) {
        columns[i] = column_of(&comparison->jumps[i]);
        g_string_append_printf(rows, "\t%s", comparison->jumps[i].label);
        g_string_append_c(alignment, 'r');
    }
    for (int row = 0; row < ROW_COUNT; row++)
        append_row(rows, columns, comparison->count, row);

    GString *text = g_string_new(NULL);
    text_table(text, alignment->str, rows->str);
    for (int i = 0; i < comparison->count; i++) {
        append_warnings(text, &comparison->jumps[i]);
        for (int row = 0; row < ROW_COUNT; row++)
            g_free(columns[i].cells[row]);
    }
    return g_string_free(text, FALSE);
}

static void trace_rule(GArray *points, const struct saved_report *report, const struct rule *rule)
{
    struct flight flight = {0};
    do {
        struct plot_point point = {flight.tick / report->tick_rate,
                                   flight.height_px / report->tile_px};
        g_array_append_val(points, point);
        rule_step(rule, &flight, true);
    } while (flight.height_px > 0);
    // The ground lies within the last tick.
    double ticks = flight.tick - flight.height_px / flight.speed;
    struct plot_point landing = {ticks / report->tick_rate, 0};
    g_array_append_val(points, landing);
}

static void trace_article(GArray *points, const struct saved_report *report)
{
    for (int i = 0; i <= PARABOLA_SEGMENTS; i++) {
        double rises = 2.0 * i / PARABOLA_SEGMENTS; // time, in times to the apex
        struct plot_point point = {rises * report->seconds_to_apex,
                                   rises * (2 - rises) * report->height_px / report->tile_px};
        g_array_append_val(points, point);
    }
}

cairo_surface_t *comparison_picture(const struct comparison *comparison)
{
    g_autoptr(GPtrArray) arcs = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autofree struct plot_series *series = g_new0(struct plot_series, comparison->count);
    const char *subtitle = "Each game's own rule, with the button held";
    for (int i = 0; i < comparison->count; i++) {
        const struct compared_jump *jump = &comparison->jumps[i];
        GArray *points = g_array_new(FALSE, FALSE, sizeof(struct plot_point));
        g_ptr_array_add(arcs, points);
        if (jump->model) {
            trace_rule(points, jump->report, &jump->model->rule);
        } else if (jump->leads && jump->report->has_article) {
            trace_article(points, jump->report);
            subtitle = "With the button held; dashes are one parabola, where no rule was fitted";
        }
        series[i] = (struct plot_series){.label = jump->label,
                                         .style = jump->model ? PLOT_LINE : PLOT_DASHES,
                                         .colour = plot_colour(i),
                                         .points = (void *)points->data,
                                         .count = (int)points->len};
    }
    return plot_draw(&(struct plot){.title = "Jumps compared",
                                    .subtitle = subtitle,
                                    .x_label = "Time since takeoff (s)",
                                    .y_label = "Height (tiles)",
                                    .series = series,
                                    .series_count = comparison->count});
}
