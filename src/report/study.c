#include "report/study.h"

#include "base/words.h"
#include "report/advice.h"
#include "report/json.h"
#include "report/short_names.h"
#include "report/text_layout.h"

#include <math.h>

enum { NAME_ROOM = 24 };

struct row {
    const char *grade; // or why there is none
    bool measured, by_rule;
    struct ruler ruler, source_ruler;
    double height_px, seconds_to_apex, gravity_px_s2;
    int jump_count;
};

struct study {
    GArray *rows;
    GPtrArray *names;
    json_t *reports; // or NULL
    GString *doubts; // why each grade that is not good is not
    GString *folders;
};

struct study *study_new(bool as_json)
{
    struct study *study = g_new(struct study, 1);
    *study = (struct study){g_array_new(FALSE, FALSE, sizeof(struct row)),
                            g_ptr_array_new_with_free_func(g_free), as_json ? json_array() : NULL,
                            g_string_new(NULL), g_string_new(NULL)};
    return study;
}

void study_add(struct study *study, const struct measurement *measurement, const char *folder)
{
    if (study->reports)
        json_array_append_new(study->reports, report_json(measurement));
    const struct analysis *analysis = &measurement->analysis;
    struct rise rise = rise_leading(analysis);
    double rate = measurement->clock.tick_rate;
    struct advice advice = advice_of(analysis);
    struct row row = {
        .grade = grade_names[measurement->grade.level],
        .measured = true,
        .by_rule = !analysis->has_article,
        .ruler = measurement_ruler(measurement),
        .source_ruler = measurement_source_ruler(measurement),
        .height_px = rise.height_px,
        .seconds_to_apex = rise.ticks_to_apex / rate,
        .gravity_px_s2 = advice.source == ADVICE_NONE ? NAN : advice.gravity_px_tick2 * rate * rate,
        .jump_count = analysis->jump_count};
    g_array_append_val(study->rows, row);
    g_autofree char *name = measurement_name(measurement);
    g_ptr_array_add(study->names, words_printable(name));
    g_autofree char *printable_folder = words_printable(folder);
    g_string_append_printf(study->folders, "  %s\n", printable_folder);
    g_autofree char *explanation = grade_explanation(&measurement->grade);
    if (measurement->grade.level != GRADE_GOOD)
        text_paragraph(study->doubts, "  - ", "%s is %s. %s", name, row.grade, explanation);
}

void study_add_failure(struct study *study, const char *video_path, const struct failure *failure)
{
    char *name = words_printable(video_path);
    g_autofree char *message = words_printable(failure->message);
    if (study->reports)
        json_array_append_new(study->reports, json_pack("{ss ss si}", "name", name, "error",
                                                        message, "status", failure->status));
    struct row row = {.grade = failure->status == STATUS_NOTHING ? "no jump" : "failed"};
    g_array_append_val(study->rows, row);
    g_ptr_array_add(study->names, name);
}

// Where one video lacks the unit of another, all fall back on pixels. Returns the symbol.
static const char *settle_unit(GArray *rows)
{
    const char *symbol = NULL;
    bool mixed = false;
    for (guint i = 0; i < rows->len; i++) {
        const struct row *row = &g_array_index(rows, struct row, i);
        mixed |= row->measured && symbol && !g_str_equal(symbol, row->ruler.symbol);
        symbol = row->measured ? row->ruler.symbol : symbol;
    }
    for (guint i = 0; mixed && i < rows->len; i++)
        g_array_index(rows, struct row, i).ruler = g_array_index(rows, struct row, i).source_ruler;
    return mixed || !symbol ? "px" : symbol;
}

static char *table_text(struct study *study)
{
    const char *symbol = settle_unit(study->rows);
    g_autoptr(GString) lines = g_string_new(NULL);
    g_string_printf(lines, "video\tgrade\theight\tto apex\tgravity\tjumps\n\t\t%s\ts\t%s/s²\n",
                    symbol, symbol);
    g_ptr_array_add(study->names, NULL);
    bool any_by_rule = false;
    for (guint i = 0; i < study->rows->len; i++) {
        const struct row *row = &g_array_index(study->rows, struct row, i);
        g_autofree char *name =
            short_name((const char *const *)study->names->pdata, (int)i, NAME_ROOM);
        g_string_append_printf(lines, "%s\t%s", name, row->grade);
        int decimals = row->measured ? ruler_decimals(row->ruler) : 0;
        if (row->measured)
            g_string_append_printf(lines, "\t%s%.*f\t%.3f\t%s\t%d", row->by_rule ? "* " : "",
                                   decimals, row->height_px / row->ruler.px, row->seconds_to_apex,
                                   ruler_number(row->ruler, row->gravity_px_s2).text,
                                   row->jump_count);
        g_string_append_c(lines, '\n');
        any_by_rule |= row->by_rule;
    }
    GString *text = g_string_new(NULL);
    text_table(text, "llrrrr", lines->str);
    if (study->doubts->len > 0)
        g_string_append_printf(text, "\n%s", study->doubts->str);
    if (any_by_rule)
        g_string_append(
            text, "\n* No full jump was seen clearly. This is the rule's, or else the highest.\n");
    if (study->folders->len > 0)
        g_string_append_printf(
            text,
            "\nThe gravity is the one to use. `jumpscope compare` on the folders gives more:\n%s",
            study->folders->str);
    return g_string_free(text, FALSE);
}

char *study_finish(struct study *study)
{
    char *text = study->reports ? report_json_text(study->reports) : table_text(study);
    json_decref(study->reports);
    g_array_free(study->rows, TRUE);
    g_ptr_array_free(study->names, TRUE);
    g_string_free(study->doubts, TRUE);
    g_string_free(study->folders, TRUE);
    g_free(study);
    return text;
}
