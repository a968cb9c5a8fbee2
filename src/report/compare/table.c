#include "report/compare/outputs.h"
#include "report/short_names.h"
#include "report/text_layout.h"

#include <math.h>
#include <string.h>

// With more reports, the reasons would bury the verdicts.
enum { MOST_REPORTS_EXPLAINED = 3 };
// Two such columns and their difference fit a terminal.
enum { TERMINAL_NAME_ROOM = 16 };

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
    double below = reading.value - reading.low;
    double above = reading.high - reading.value;
    if (fmax(below, above) > 0)
        g_string_append_printf(row, " %s",
                               numeral_margin(reading.value, below, above, decimals).text);
    if (with_unit && reading.dimension != DIMENSION_NONE)
        g_string_append_printf(row, " %s", dimension_unit(reading.dimension, ruler).text);
}

static bool has_differences(const struct comparison *comparison)
{
    return comparison->count == 2;
}

int comparison_width(const struct comparison *comparison)
{
    return 1 + comparison->count + has_differences(comparison);
}

static void add_difference(GString *row, const struct reading *readings)
{
    double percent = round(1000 * (readings[1].value / readings[0].value - 1)) / 10;
    if (!isfinite(percent))
        g_string_append(row, "\t-");
    else if (percent == 0)
        g_string_append(row, "\t0.0%");
    else
        g_string_append_printf(row, "\t%+.1f%%", percent);
}

// For a row that is not compared.
static void add_plain_row(GString *rows, const struct comparison *comparison, const GString *row)
{
    g_string_append_printf(rows, "%s%s\n", row->str, has_differences(comparison) ? "\t" : "");
}

static void add_gravity_in_g(GString *rows, const struct comparison *comparison,
                             const struct reading *readings)
{
    g_autoptr(GString) row = g_string_new("    the same in g");
    for (int i = 0; i < comparison->count; i++)
        add_cell(row,
                 (struct reading){readings[i].value / STANDARD_GRAVITY_M_S2,
                                  .dimension = DIMENSION_GRAVITY, .low = NAN, .high = NAN},
                 comparison->reports[0].ruler, false);
    add_plain_row(rows, comparison, row);
}

// Leaves out a row that no jump has a figure for. A release has a row for each of its units:
// `release` is a kind with that unit, and RELEASE_NONE for any other figure.
static void add_figure(GString *rows, const struct comparison *comparison, enum figure figure,
                       enum release release)
{
    struct ruler ruler = comparison->reports[0].ruler;
    bool mixed = comparison_mixes_units(comparison);
    g_autoptr(GString) cells = g_string_new(NULL);
    g_autofree struct reading *readings = g_new0(struct reading, comparison->count);
    struct reading known = {.value = NAN};
    for (int i = 0; i < comparison->count; i++) {
        const struct compared_jump *jump = &comparison->jumps[i];
        readings[i] =
            release == RELEASE_NONE ? figure_read(jump, figure) : release_read(jump, release);
        add_cell(cells, readings[i], jump->report->ruler, mixed);
        known = isnan(readings[i].value) ? known : readings[i];
    }
    if (isnan(known.value))
        return;
    if (mixed && dimension_has_length(known.dimension))
        readings[0].value = NAN;
    if (has_differences(comparison))
        add_difference(cells, readings);
    const char *label =
        release == RELEASE_NONE ? figure_label(figure) : parameter_of(PART_RELEASE, release)->label;
    g_string_append_printf(rows, "  %c%s", g_ascii_toupper(*label), label + 1);
    if (!mixed && (figure == FIGURE_HEIGHT || figure == FIGURE_FOOT_HEIGHT))
        g_string_append_printf(rows, " (%s)", ruler_caption(ruler));
    else if (!mixed && known.dimension != DIMENSION_NONE)
        g_string_append_printf(rows, " (%s)", dimension_unit(known.dimension, ruler).text);
    g_string_append_printf(rows, "%s\n", cells->str);
    if (!mixed && known.dimension == DIMENSION_GRAVITY && ruler_is_metres(ruler))
        add_gravity_in_g(rows, comparison, readings);
}

static void add_releases(GString *rows, const struct comparison *comparison)
{
    static const char *const effects[RELEASE_COUNT] = {
        [RELEASE_CAP] = "caps speed",
        [RELEASE_SCALE_ONCE] = "cuts speed once",
        [RELEASE_SCALE_EACH_TICK] = "cuts every tick",
        [RELEASE_GRAVITY_TO_APEX] = "heavier to apex",
        [RELEASE_GRAVITY_TO_LANDING] = "heavier to land",
        [RELEASE_HOLD] = "ends the push"};
    g_autoptr(GString) row = g_string_new("  Letting go");
    bool any = false;
    for (int i = 0; i < comparison->count; i++) {
        const struct model *model = comparison->jumps[i].model;
        const char *effect = model ? effects[model->rule.release] : NULL;
        g_string_append_printf(row, "\t%s", effect ? effect : "-");
        any |= effect != NULL;
    }
    if (any)
        add_plain_row(rows, comparison, row);
    for (size_t i = 0; i < G_N_ELEMENTS(RELEASE_COLUMNS); i++)
        add_figure(rows, comparison, FIGURE_PARTS + PART_RELEASE, RELEASE_COLUMNS[i].release);
}

static void add_section(GString *rows, const struct comparison *comparison, const char *heading,
                        enum figure first, enum figure end)
{
    g_autoptr(GString) section = g_string_new(NULL);
    for (enum figure figure = first; figure < end; figure++) {
        if (figure == FIGURE_PARTS + PART_RELEASE)
            add_releases(section, comparison);
        else
            add_figure(section, comparison, figure, RELEASE_NONE);
    }
    if (section->len > 0)
        g_string_append_printf(rows, "%s\n%s", heading, section->str);
}

// Says which jump a column holds, where a game has several or the games' differ.
static void add_kinds(GString *rows, const struct comparison *comparison)
{
    g_autoptr(GString) row = g_string_new("Jump shown");
    bool several = false;
    for (int i = 0; i < comparison->count; i++) {
        const struct compared_jump *jump = &comparison->jumps[i];
        g_string_append_printf(row, "\t%s",
                               jump->model ? model_kind_names[jump->model->kind] : "-");
        const struct model *first = comparison->jumps[0].model;
        several |= jump->report->saved->model_count > 1 ||
                   (first && jump->model && jump->model->kind != first->kind);
    }
    if (several)
        add_plain_row(rows, comparison, row);
}

char *comparison_rows(const struct comparison *comparison, int name_room)
{
    g_autofree const char **names = g_new0(const char *, comparison->count + 1);
    for (int i = 0; i < comparison->count; i++)
        names[i] = comparison->jumps[i].label;
    GString *rows = g_string_new(NULL);
    g_autoptr(GString) grades = g_string_new("Grade");
    g_autoptr(GString) tiles = g_string_new("Tile");
    g_autoptr(GString) players = g_string_new("Player's height (px)");
    g_autoptr(GString) rates = g_string_new("Ticks per second");
    for (int i = 0; i < comparison->count; i++) {
        const struct saved_report *saved = comparison->jumps[i].report->saved;
        double player_px = saved->yardsticks.player_height_px;
        g_autofree char *name = short_name(names, i, name_room);
        g_string_append_printf(rows, "\t%s", name);
        g_string_append_printf(grades, "\t%s",
                               saved->grade.reason ? grade_names[saved->grade.level] : "-");
        g_string_append_printf(
            tiles, "\t%s%s",
            ruler_length(source_ruler(saved->yardsticks), saved->yardsticks.tile_px).text,
            saved->yardsticks.tile_assumed ? ", assumed" : "");
        g_string_append_printf(players, "\t%s", numeral(player_px > 0 ? player_px : NAN, 1).text);
        g_string_append_printf(rates, "\t%.4g", saved->tick_rate);
    }
    g_string_append(rows, has_differences(comparison) ? "\tDifference\n" : "\n");
    add_plain_row(rows, comparison, grades);
    add_plain_row(rows, comparison, tiles);
    add_plain_row(rows, comparison, players);
    add_plain_row(rows, comparison, rates);
    add_kinds(rows, comparison);
    add_section(rows, comparison, "As the article counts", 0, FIGURE_HEIGHT);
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
    g_autofree char *rows = comparison_rows(comparison, TERMINAL_NAME_ROOM);
    g_autofree char *alignment = g_strnfill(comparison_width(comparison), 'r');
    alignment[0] = 'l';
    text_table_in_blocks(text, alignment, rows);
    for (int i = 0; i < comparison->report_count; i++) {
        const struct compared_report *report = &comparison->reports[i];
        if (report->saved->warnings[0])
            text_paragraph(g_string_append_c(text, '\n'), "", "Warnings for %s", report->label);
        for (char **warning = report->saved->warnings; *warning; warning++)
            text_paragraph(text, "  - ", "%s", *warning);
    }
    return g_string_free(text, FALSE);
}

static void add_markdown_text(GString *markdown, const char *text)
{
    for (text += strspn(text, " "); *text; text++)
        g_string_append_printf(markdown, "%s%c", strchr("\\`*_[]<>|&~$", *text) ? "\\" : "", *text);
}

static void add_markdown_cell(GString *markdown, const char *cell, const char *emphasis)
{
    g_string_append_printf(markdown, "| %s", emphasis);
    add_markdown_text(markdown, cell);
    g_string_append_printf(markdown, "%s ", emphasis);
}

char *comparison_markdown(const struct comparison *comparison)
{
    g_autofree char *rows = comparison_rows(comparison, G_MAXINT);
    g_auto(GStrv) lines = g_strsplit(rows, "\n", -1);
    int width = comparison_width(comparison);
    GString *markdown = g_string_new(NULL);
    if (comparison->title && *comparison->title) {
        add_markdown_text(g_string_append(markdown, "# "), comparison->title);
        g_string_append(markdown, "\n\n");
    }
    for (char **line = lines; *line && **line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, "\t", -1);
        int count = (int)g_strv_length(cells);
        for (int i = 0; i < width; i++)
            add_markdown_cell(markdown, i < count ? cells[i] : "",
                              count == 1 && i == 0 ? "**" : "");
        g_string_append(markdown, "|\n");
        for (int i = 0; i <= width && line == lines; i++)
            g_string_append(markdown, i == 0 ? "|---" : i < width ? "|--:" : "|\n");
    }
    return g_string_free(g_string_append(markdown, "\nEach margin takes in a 95% interval.\n\n"),
                         FALSE);
}
