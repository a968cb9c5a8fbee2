#include "report/study.h"

#include "base/words.h"
#include "report/advice.h"
#include "report/json.h"
#include "report/text_layout.h"

#include <math.h>

struct study {
    GString *rows;
    json_t *reports; // or NULL
    GString *doubts; // why each grade that is not good is not
    bool any_by_rule;
};

struct study *study_new(bool as_json)
{
    struct study *study = g_new(struct study, 1);
    *study = (struct study){
        g_string_new("video\tgrade\theight\tto apex\tgravity\tjumps\twarnings\tfolder\n"),
        as_json ? json_array() : NULL, g_string_new(NULL), false};
    return study;
}

void study_add(struct study *study, const struct measurement *measurement, const char *folder)
{
    if (study->reports)
        json_array_append_new(study->reports, report_json(measurement));
    const struct analysis *analysis = &measurement->analysis;
    struct rise rise = rise_leading(analysis);
    struct ruler ruler = measurement_ruler(measurement);
    double rate = measurement->clock.tick_rate;
    struct advice advice = advice_of(analysis);
    double gravity = advice.source == ADVICE_NONE ? NAN : advice.gravity_px_tick2 * rate * rate;
    g_autofree char *name = measurement_name(measurement);
    g_autofree char *printable_name = words_printable(name);
    g_autofree char *printable_folder = words_printable(folder);
    g_autofree char *explanation = grade_explanation(&measurement->grade);
    if (measurement->grade.level != GRADE_GOOD)
        text_paragraph(study->doubts, "  - ", "%s is %s. %s", printable_name,
                       grade_names[measurement->grade.level], explanation);
    study->any_by_rule |= !analysis->has_article;
    g_string_append_printf(study->rows, "%s\t%s\t%s%s\t%.3f s\t%s %s/s²\t%d\t%d\t%s\n",
                           printable_name, grade_names[measurement->grade.level],
                           analysis->has_article ? "" : "* ",
                           ruler_length(ruler, rise.height_px).text, rise.ticks_to_apex / rate,
                           ruler_number(ruler, gravity).text, ruler.symbol, analysis->jump_count,
                           measurement->notes.warnings.count, printable_folder);
}

void study_add_failure(struct study *study, const char *video_path, const struct failure *failure)
{
    g_autofree char *name = words_printable(video_path);
    g_autofree char *message = words_printable(failure->message);
    if (study->reports)
        json_array_append_new(study->reports, json_pack("{ss ss si}", "name", name, "error",
                                                        message, "status", failure->status));
    g_string_append_printf(study->rows, "%s\t-\t-\t-\t-\t-\t-\t(%s)\n", name,
                           failure->status == STATUS_NOTHING ? "no jump" : "failed");
}

char *study_finish(struct study *study)
{
    g_autoptr(GString) table = g_string_new(NULL);
    text_table(table, "llrrrrrl", study->rows->str);
    if (study->doubts->len > 0)
        g_string_append_printf(table, "\n%s", study->doubts->str);
    if (study->any_by_rule)
        g_string_append(table,
                        "\n* No full jump was seen. This is the rule's, or else the highest.\n");
    g_string_append(
        table, "\nThe gravity is the one to use. `jumpscope compare` on the folders gives more.\n");
    char *text = study->reports ? report_json_text(study->reports) : g_strdup(table->str);
    json_decref(study->reports);
    g_string_free(study->rows, TRUE);
    g_string_free(study->doubts, TRUE);
    g_free(study);
    return text;
}
