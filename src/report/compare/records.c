// A comparison for programs and spreadsheets.
#include "report/compare/outputs.h"
#include "report/json.h"

#include <string.h>

static void set_reading(json_t *json, const char *column, struct reading reading, bool interval)
{
    g_autofree char *low = g_strconcat(column, "_low", NULL);
    g_autofree char *high = g_strconcat(column, "_high", NULL);
    json_object_set_new(json, interval ? low : column,
                        report_json_number(interval ? reading.low : reading.value));
    if (interval)
        json_object_set_new(json, high, report_json_number(reading.high));
}

// Their values, or else their intervals.
static void set_figures(json_t *json, const struct compared_jump *jump, bool intervals)
{
    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
        if (figure == FIGURE_PARTS + PART_RELEASE)
            for (size_t i = 0; i < G_N_ELEMENTS(RELEASE_COLUMNS); i++)
                set_reading(json, RELEASE_COLUMNS[i].name,
                            release_read(jump, RELEASE_COLUMNS[i].release), intervals);
        else if (!intervals || figure_has_interval(figure))
            set_reading(json, figure_column(figure), figure_read(jump, figure), intervals);
    }
}

// Every jump has the same fields, in the same order.
static json_t *jump_json(const struct compared_jump *jump)
{
    const struct saved_report *saved = jump->report->saved;
    const struct model *model = jump->model;
    struct ruler ruler = jump->report->ruler;
    double player_px = saved->yardsticks.player_height_px;
    json_t *json = json_pack(
        "{ss ss? ss so so so si}", "name", jump->label, "kind",
        model ? model_kind_names[model->kind] : NULL, "unit",
        ruler.unit == LENGTH_PX ? ruler.symbol : length_unit_names[ruler.unit], "tile_px",
        report_json_number(saved->yardsticks.tile_px / source_ruler(saved->yardsticks).px),
        "player_height_px", player_px > 0 ? report_json_number(player_px) : json_null(),
        "tick_rate", report_json_number(saved->tick_rate), "warnings",
        (int)g_strv_length(saved->warnings));
    set_figures(json, jump, false);
    const char *variant = model ? parameter_of(PART_RELEASE, model->rule.release)->key : NULL;
    json_object_set_new(json, "cut_variant", variant ? json_string(variant) : json_null());
    json_object_set_new(json, "grade",
                        saved->grade.reason ? json_string(grade_names[saved->grade.level])
                                            : json_null());
    set_figures(json, jump, true);
    json_object_set_new(json, "tile_source",
                        json_string(saved->yardsticks.tile_assumed ? "assumed"
                                    : saved->tile_given            ? "given"
                                                                   : "detected"));
    return json;
}

// Quoted as RFC 4180 has it. An apostrophe keeps a spreadsheet from taking a name for a formula.
static void add_csv_text(GString *csv, const char *text)
{
    g_autoptr(GString) cell = g_string_new(*text && strchr("=+-@", *text) ? "'" : "");
    g_string_append(cell, text);
    g_string_replace(cell, "\"", "\"\"", 0);
    const char *quote = strpbrk(text, "\",;") ? "\"" : "";
    g_string_append_printf(csv, "%s%s%s", quote, cell->str, quote);
}

static void add_csv_row(GString *csv, json_t *record, bool header)
{
    const char *separator = "";
    for (void *field = json_object_iter(record); field;
         field = json_object_iter_next(record, field)) {
        const json_t *value = json_object_iter_value(field);
        g_string_append(csv, separator);
        if (header || json_is_string(value))
            add_csv_text(csv, header ? json_object_iter_key(field) : json_string_value(value));
        else if (json_is_number(value))
            g_string_append(csv, numeral(json_number_value(value), 4).text);
        separator = ",";
    }
    g_string_append_c(csv, '\n');
}

char *comparison_csv(const struct comparison *comparison)
{
    GString *csv = g_string_new(NULL);
    for (int i = 0; i < comparison->count; i++) {
        json_auto_t *record = jump_json(&comparison->jumps[i]);
        if (i == 0)
            add_csv_row(csv, record, true);
        add_csv_row(csv, record, false);
    }
    return g_string_free(csv, FALSE);
}

static json_t *value_json(const struct finding *finding, int side)
{
    const char *words = finding->saved_words[side];
    return words ? json_string(words) : report_json_number(finding->saved[side]);
}

static void add_findings(json_t *list, const struct matched_jumps *match, enum verdict verdict)
{
    const struct model *model = match->jump.model;
    for (guint i = 0; i < match->findings->len; i++) {
        const struct finding *finding = &g_array_index(match->findings, struct finding, i);
        if (finding->verdict == verdict)
            json_array_append_new(
                list,
                json_pack("{ss s[oo] s[ss] ss? ss}", "name", finding->key, "values",
                          value_json(finding, 0), value_json(finding, 1), "reports",
                          match->reference.report->label, match->jump.report->label, "kind",
                          model ? model_kind_names[model->kind] : NULL, "message", finding->words));
    }
}

json_t *comparison_json(const struct comparison *comparison, const struct judgement *judgement)
{
    json_t *differences = json_array();
    json_t *doubts = json_array();
    json_t *reports = json_array();
    for (int report = 0; report < judgement->count; report++) {
        const struct judged_report *judged = &judgement->reports[report];
        json_t *caveats = json_array();
        for (guint i = 0; i < judged->caveats->len; i++)
            json_array_append_new(caveats, json_string(judged->caveats->pdata[i]));
        json_t *causes = json_array();
        json_array_append_new(reports, json_pack("{ss ss so so}", "name", judged->report->label,
                                                 "verdict", verdict_names[judged->verdict],
                                                 "caveats", caveats, "causes", causes));
        for (guint i = 0; i < judged->matches->len; i++) {
            const struct matched_jumps *match =
                &g_array_index(judged->matches, struct matched_jumps, i);
            if (match->cause)
                json_array_append_new(causes, json_string(match->cause));
            add_findings(differences, match, VERDICT_DIFFERENT);
            add_findings(doubts, match, VERDICT_UNSURE);
        }
    }
    json_t *jumps = json_array();
    for (int i = 0; i < comparison->count; i++)
        json_array_append_new(jumps, jump_json(&comparison->jumps[i]));
    return json_pack("{ss so so so so}", "verdict", verdict_names[judgement->verdict],
                     "differences", differences, "doubts", doubts, "reports", reports, "jumps",
                     jumps);
}
