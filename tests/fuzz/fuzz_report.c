// A report is either refused with one line, or is good enough to export and to compare.
#include "export/export.h"
#include "fuzz/fuzz.h"
#include "report/compare/outputs.h"

static void use(const struct saved_report *report)
{
    g_assert_true(report->tick_rate > 0 && report->yardsticks.tile_px > 0);
    for (int model = 0; model < report->model_count; model++) {
        struct export_jump jump =
            export_jump_of(report->name ? report->name : "", report->models, report->model_count,
                           model, report->tick_rate, report->yardsticks.tile_px);
        for (int engine = 0; engine < ENGINE_COUNT; engine++) {
            struct export_target target = {.engine = engine};
            struct failure failure = {0};
            if (!export_check(&jump, target, &failure))
                continue;
            g_autofree char *code = export_code(&jump, target);
            g_assert_true(g_utf8_validate(code, -1, NULL));
        }
    }
    if (report->model_count > 0 || report->has_article) {
        char *paths[] = {"a.json", "b.json"};
        const struct saved_report twins[] = {*report, *report};
        struct comparison comparison = comparison_new(twins, paths, 2, LENGTH_AUTOMATIC, true);
        struct judgement judgement = judgement_new(&comparison);
        g_assert_true(judgement.verdict != VERDICT_DIFFERENT);
        g_autofree char *table = comparison_text(&comparison, &judgement);
        g_assert_true(g_utf8_validate(table, -1, NULL));
        json_decref(comparison_json(&comparison, &judgement));
        judgement_free(&judgement);
        comparison_free(&comparison);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct saved_report report = {0};
    struct failure failure = {0};
    if (saved_report_parse((const char *)data, size, &report, &failure))
        use(&report);
    else
        assert_one_line(&failure, STATUS_FILE);
    saved_report_free(&report);
    return 0;
}
