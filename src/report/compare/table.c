#include "report/compare/outputs.h"
#include "report/text_layout.h"

#include <math.h>

// With more reports, the reasons would bury the verdicts.
enum { MOST_REPORTS_EXPLAINED = 3 };

static void add_cell(GString *row, struct reading reading, struct ruler ruler, bool with_unit)
{
    if (isnan(reading.value)) {
        g_string_append(row, "\t-");
        return;
    }
    int decimals = reading.dimension == DIMENSION_NONE   ? 3
                   : reading.dimension == DIMENSION_TIME ? 2
                                                         : ruler_decimals(ruler);
    g_string_append_printf(row, "\t%.*f", decimals, reading.value);
    if (with_unit && reading.dimension != DIMENSION_NONE)
        g_string_append_printf(row, " %s", dimension_unit(reading.dimension, ruler).text);
    if (reading.dimension == DIMENSION_GRAVITY && ruler_is_metres(ruler))
        g_string_append_printf(row, " (%.2f g)", reading.value / STANDARD_GRAVITY_M_S2);
}

// Leaves out a row that no jump has a figure for.
static void add_figure(GString *rows, const struct comparison *comparison, enum figure figure)
{
    struct ruler ruler = comparison->reports[0].ruler;
    bool mixed = figure == FIGURE_PARTS + PART_RELEASE; // each kind of release has its own unit
    for (int i = 0; i < comparison->report_count; i++)
        mixed |= !g_str_equal(comparison->reports[i].ruler.symbol, ruler.symbol);
    g_autoptr(GString) cells = g_string_new(NULL);
    struct reading known = {.value = NAN};
    for (int i = 0; i < comparison->count; i++) {
        struct reading reading = figure_read(&comparison->jumps[i], figure);
        add_cell(cells, reading, mixed ? comparison->jumps[i].report->ruler : ruler, mixed);
        known = isnan(reading.value) ? known : reading;
    }
    if (isnan(known.value))
        return;
    const char *label = figure_label(figure);
    g_string_append_printf(rows, "  %c%s", g_ascii_toupper(*label), label + 1);
    if (!mixed && known.dimension != DIMENSION_NONE)
        g_string_append_printf(rows, " (%s)", dimension_unit(known.dimension, ruler).text);
    g_string_append_printf(rows, "%s\n", cells->str);
}

static void add_releases(GString *rows, const struct comparison *comparison)
{
    g_autoptr(GString) row = g_string_new("  Letting go");
    bool any = false;
    for (int i = 0; i < comparison->count; i++) {
        const struct model *model = comparison->jumps[i].model;
        const char *remark = model ? parameter_of(PART_RELEASE, model->rule.release)->remark : NULL;
        g_string_append_printf(row, "\t%s", remark ? remark : "-");
        any |= remark != NULL;
    }
    if (any)
        g_string_append_printf(rows, "%s\n", row->str);
}

static void add_section(GString *rows, const struct comparison *comparison, const char *heading,
                        enum figure first, enum figure end)
{
    g_autoptr(GString) section = g_string_new(NULL);
    for (enum figure figure = first; figure < end; figure++) {
        if (figure == FIGURE_PARTS + PART_RELEASE)
            add_releases(section, comparison);
        add_figure(section, comparison, figure);
    }
    if (section->len > 0)
        g_string_append_printf(rows, "%s\n%s", heading, section->str);
}

// Says which jump a column holds, where a game has several.
static void add_kinds(GString *rows, const struct comparison *comparison)
{
    g_autoptr(GString) row = g_string_new("Jump shown");
    bool several = false;
    for (int i = 0; i < comparison->count; i++) {
        const struct compared_jump *jump = &comparison->jumps[i];
        g_string_append_printf(row, "\t%s",
                               jump->model ? model_kind_names[jump->model->kind] : "-");
        several |= jump->report->saved->model_count > 1;
    }
    if (several)
        g_string_append_printf(rows, "%s\n", row->str);
}

char *comparison_rows(const struct comparison *comparison)
{
    GString *rows = g_string_new(NULL);
    g_autoptr(GString) grades = g_string_new("Grade");
    g_autoptr(GString) tiles = g_string_new("Tile");
    g_autoptr(GString) players = g_string_new("Player's height (px)");
    g_autoptr(GString) rates = g_string_new("Ticks per second");
    for (int i = 0; i < comparison->count; i++) {
        const struct saved_report *saved = comparison->jumps[i].report->saved;
        double player_px = saved->yardsticks.player_height_px;
        g_string_append_printf(rows, "\t%s", comparison->jumps[i].label);
        g_string_append_printf(grades, "\t%s",
                               saved->grade.reason ? grade_names[saved->grade.level] : "-");
        g_string_append_printf(
            tiles, "\t%s%s",
            ruler_length(source_ruler(saved->yardsticks), saved->yardsticks.tile_px).text,
            saved->yardsticks.tile_assumed ? ", assumed" : "");
        g_string_append_printf(players, "\t%s", numeral(player_px > 0 ? player_px : NAN, 1).text);
        g_string_append_printf(rates, "\t%.4g", saved->tick_rate);
    }
    g_string_append_printf(rows, "\n%s\n%s\n%s\n%s\n", grades->str, tiles->str, players->str,
                           rates->str);
    add_kinds(rows, comparison);
    add_section(rows, comparison, "The foot, as one parabola", 0, FIGURE_HEIGHT);
    add_section(rows, comparison, "The game's own rule", FIGURE_HEIGHT, FIGURE_TOP_SPEED);
    add_section(rows, comparison, "Sideways movement", FIGURE_TOP_SPEED, FIGURE_COUNT);
    return g_string_free(rows, FALSE);
}

static void add_verdicts(GString *text, const struct comparison *comparison,
                         const struct judgement *judgement)
{
    for (int i = 0; i < judgement->count; i++) {
        g_autofree char *headline = judged_headline(comparison, &judgement->reports[i]);
        g_auto(GStrv) sentences = judged_sentences(&judgement->reports[i]);
        text_paragraph(text, "", "%s", headline);
        for (char **sentence = sentences;
             *sentence && comparison->report_count <= MOST_REPORTS_EXPLAINED; sentence++)
            text_paragraph(text, "  - ", "%s", *sentence);
    }
    if (judgement->count > 0)
        g_string_append_c(text, '\n');
}

char *comparison_text(const struct comparison *comparison, const struct judgement *judgement)
{
    GString *text = g_string_new(NULL);
    add_verdicts(text, comparison, judgement);
    g_autofree char *rows = comparison_rows(comparison);
    g_autofree char *alignment = g_strnfill(comparison->count + 1, 'r');
    alignment[0] = 'l';
    text_table(text, alignment, rows);
    for (int i = 0; i < comparison->report_count; i++) {
        const struct compared_report *report = &comparison->reports[i];
        if (report->saved->warnings[0])
            g_string_append_printf(text, "\nWarnings for %s\n", report->label);
        for (char **warning = report->saved->warnings; *warning; warning++)
            text_paragraph(text, "  - ", "%s", *warning);
    }
    return g_string_free(text, FALSE);
}
