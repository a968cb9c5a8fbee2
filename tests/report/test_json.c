#include "report/json.h"
#include "report/json_read.h"
#include "support/check.h"
#include "support/shell.h"

#include <math.h>
#include <string.h>

static struct model model_of(struct rule rule)
{
    struct model model = {.kind = MODEL_RUNNING, .rule = rule, .shortest_height_px = NAN};
    for (enum part part = 0; part < PART_COUNT; part++) {
        double value = rule.values[part];
        model.estimates[part] =
            (struct estimate){.value = value, .low = value * 0.99, .high = value * 1.01};
    }
    return model;
}

static json_t *report_of(struct model *model)
{
    struct measurement measurement = {.video_path = "clips/one.avi",
                                      .clock = {.fps = 60, .tick_rate = 60},
                                      .tiles = {.size_px = 16},
                                      .analysis = {.models = model, .model_count = 1}};
    return report_json(&measurement);
}

// `path` is keys and indices, joined by dots.
static json_t *at(json_t *json, const char *path)
{
    g_auto(GStrv) keys = g_strsplit(path, ".", -1);
    for (char **key = keys; *key; key++)
        json = json_is_array(json) ? json_array_get(json, g_ascii_strtoull(*key, NULL, 10))
                                   : json_object_get(json, *key);
    return json;
}

static void an_empty_measurement_is_still_a_report(void **state G_GNUC_UNUSED)
{
    struct measurement measurement = {.video_path = "a/\xff<b>.avi", .clock = {.fps = NAN}};
    notes_warn(&measurement.notes, "sprite-lost", "in \xfe");
    json_auto_t *json = report_json(&measurement);
    notes_free(&measurement.notes);
    assert_string_equal(json_string_value(at(json, "video.name")), "\xef\xbf\xbd<b>.avi");
    assert_true(json_is_null(at(json, "video.fps")) && json_is_null(at(json, "article")));

    g_autofree char *text = report_json_text(json);
    struct saved_report report;
    struct failure failure;
    assert_true(saved_report_parse(text, strlen(text), &report, &failure));
    assert_int_equal(report.model_count, 0);
    assert_string_equal(report.warnings[0], "in \xef\xbf\xbd");
    saved_report_free(&report);
}

static void constants_come_in_three_units(void **state G_GNUC_UNUSED)
{
    struct model model = model_of((struct rule){.launch = 4,
                                                .gravity_rise = 0.125,
                                                .gravity_fall = 0.5,
                                                .release = RELEASE_CAP,
                                                .release_value = 2});
    model.estimates[PART_GRAVITY_RISE].candidate_numerator = 32;
    model.estimates[PART_GRAVITY_RISE].candidate_denominator = 256;
    json_auto_t *json = report_of(&model);
    assert_near(json_number_value(at(json, "models.0.launch.px_s.value")), 240, 1e-9);
    assert_near(json_number_value(at(json, "models.0.launch.tiles_s.high")), 15.15, 1e-9);
    assert_near(json_number_value(at(json, "models.0.gravity_rise.px_s2.value")), 450, 1e-9);
    assert_near(json_number_value(at(json, "models.0.gravity_fall.tiles_s2.low")), 111.375, 1e-9);
    assert_near(json_number_value(at(json, "models.0.gravity_rise.candidate.value")), 0.125, 0);
    assert_near(json_number_value(at(json, "models.0.cut.px_s.value")), 120, 1e-9);
    assert_string_equal(json_string_value(at(json, "models.0.cut.kind")), "clamp");
    assert_true(json_is_null(at(json, "models.0.terminal")));
}

static void every_rule_comes_back_as_it_was_written(void **state G_GNUC_UNUSED)
{
    static const double table_px[] = {4, 7.5, 9, 6};
    for (enum release release = RELEASE_NONE; release <= RELEASE_HOLD; release++) {
        bool has_value = release != RELEASE_NONE && release != RELEASE_HOLD;
        struct rule rule = {
            .values = {4.5, 0.25, 0.5, 6, 1, 0.125, 7, 0.375, 9.5, 0.0625, has_value ? 0.75 : 0},
            .table_px = table_px,
            .table_ticks = G_N_ELEMENTS(table_px),
            .release = release};
        struct model model = model_of(rule);
        json_auto_t *json = report_of(&model);
        g_autofree char *text = report_json_text(json);
        struct saved_report report;
        struct failure failure;
        assert_true(saved_report_parse(text, strlen(text), &report, &failure));
        assert_int_equal(report.models[0].kind, MODEL_RUNNING);
        assert_memory_equal(report.models[0].rule.values, rule.values, sizeof rule.values);
        assert_int_equal(report.models[0].rule.release, release);
        assert_int_equal(report.models[0].rule.table_ticks, G_N_ELEMENTS(table_px));
        assert_memory_equal(report.models[0].rule.table_px, table_px, sizeof table_px);
        saved_report_free(&report);
    }
}

// Written by release 0.1.0 for samples/meadow.avi. Never write it anew: every release must open it.
static void a_report_of_format_1_still_opens(void **state G_GNUC_UNUSED)
{
    g_autofree char *path = source_path("tests/report/format-1.json");
    struct saved_report report;
    struct failure failure;
    assert_true(saved_report_read(path, &report, &failure));
    assert_string_equal(report.name, "meadow.avi");
    assert_near(report.tick_rate, 60, 0);
    assert_near(report.yardsticks.tile_px, 16, 0);
    assert_near(report.height_px, 57, 0);
    assert_int_equal(report.model_count, 1);
    const struct rule *rule = &report.models[0].rule;
    assert_near(rule->launch, 5.2447, 1e-4);
    assert_near(rule->gravity_rise, 0.2498, 1e-4);
    assert_near(rule->gravity_fall, 0.4980, 1e-4);
    assert_near(rule->terminal, 4.9729, 1e-4);
    assert_int_equal(rule->release, RELEASE_CAP);
    assert_near(rule->release_value, 2.2374, 1e-4);
    saved_report_free(&report);
}

static void no_field_of_format_1_has_gone(void **state G_GNUC_UNUSED)
{
    static const char *const objects[] = {"",      "video",   "game",    "player",
                                          "track", "article", "jumps.0", "models.0"};
    struct model model = model_of((struct rule){.launch = 4});
    struct jump jump = {0};
    struct measurement measurement = {.choice = {.count = 1},
                                      .analysis = {.jumps = &jump,
                                                   .jump_count = 1,
                                                   .models = &model,
                                                   .model_count = 1,
                                                   .has_article = true}};
    json_auto_t *now = report_json(&measurement);
    g_autofree char *path = source_path("tests/report/format-1.json");
    json_auto_t *before = json_load_file(path, 0, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(objects); i++) {
        json_t *object = at(before, objects[i]);
        assert_true(json_object_size(object) > 0);
        for (void *field = json_object_iter(object); field;
             field = json_object_iter_next(object, field))
            if (!json_object_get(at(now, objects[i]), json_object_iter_key(field)))
                fail_msg("%s has lost %s", objects[i], json_object_iter_key(field));
    }
}

static const char SMALL_REPORT[] =
    "{\"format\": 1, \"game\": {\"tick_rate\": 50, \"tile_px\": 16}, \"article\": null,"
    " \"models\": [{\"launch\": {\"value\": 5}, \"gravity_rise\": {\"value\": 0.25},"
    " \"gravity_fall\": {\"value\": 0.5}, \"cut\": null}], \"warnings\": []}";

// Reads that report with one change.
static bool parse_changed(const char *before, const char *after, struct failure *failure)
{
    g_autoptr(GString) text = g_string_new(SMALL_REPORT);
    assert_int_equal(g_string_replace(text, before, after, 1), 1);
    struct saved_report report;
    bool parsed = saved_report_parse(text->str, text->len, &report, failure);
    if (parsed)
        assert_near(report.models[0].rule.launch, 5, 0);
    saved_report_free(&report);
    return parsed;
}

static void harmless_changes_are_read(void **state G_GNUC_UNUSED)
{
    struct failure failure;
    assert_true(parse_changed("{", "\xef\xbb\xbf{\r\n", &failure));
    assert_true(parse_changed("\"cut\"", "\"wall_jump\": [1], \"cut\"", &failure));
    assert_true(parse_changed("\"format\": 1", "\"format\": 1.0", &failure));
}

static void damage_is_named(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *before, *after, *message;
    } changes[] = {
        {SMALL_REPORT, "", "is empty"},
        {SMALL_REPORT, "[1]", "not a jumpscope report"},
        {SMALL_REPORT, "{\"format\": 3, \"name\": \"other\"}", "not a jumpscope report"},
        {SMALL_REPORT, "RIFF", "is not JSON"},
        {SMALL_REPORT, "[\"\\u0\n\"]", "near '\"\\u0\\n'"},
        {"[]}", "[", "is cut short"},
        {"\"format\": 1", "\"format\": 2", "has format 2"},
        {"50", "0", "game.tick_rate should be a number"},
        {"\"tile_px\": 16", "\"tile_px\": 16, \"tile_px\": 8", "duplicate"},
        {"{\"value\": 5}", "{\"value\": \"5\"}", "models[0].launch.value should be a number"},
        {"0.25", "-0.25", "models[0].gravity_rise.value should be"},
        {"gravity_fall", "other", "models[0].gravity_fall.value is missing"},
        {"\"cut\": null", "\"cut\": {\"kind\": \"brake\"}", "models[0].cut should be"},
        {"\"cut\": null", "\"cut\": {\"kind\": \"hold\", \"variant\": \"hold\"}",
         "hold_ticks is missing"},
        {"\"cut\": null", "\"hold_ticks\": -2", "hold_ticks"},
        {"\"cut\": null", "\"thrust\": {\"value\": 1}", "thrust_ticks is missing"},
        {"\"cut\": null", "\"table_px\": []", "table_px should be"},
        {"\"cut\": null", "\"table_px\": [1, null]", "table_px should be"},
        {"\"cut\": null", "\"apex_speed\": {\"value\": 1}", "gravity_apex.value is missing"},
        {"\"cut\": null", "\"kind\": \"Double\"", "models[0].kind should be"},
        {"\"article\": null", "\"article\": {}", "article.height_px is missing"},
        {"\"warnings\": []", "\"warnings\": [1]", "warnings should be"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        struct failure failure;
        assert_false(parse_changed(changes[i].before, changes[i].after, &failure));
        assert_int_equal(failure.status, STATUS_FILE);
        if (!strstr(failure.message, changes[i].message))
            fail_msg("'%s' does not say '%s'", failure.message, changes[i].message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_measurement_is_still_a_report),
        cmocka_unit_test(constants_come_in_three_units),
        cmocka_unit_test(every_rule_comes_back_as_it_was_written),
        cmocka_unit_test(a_report_of_format_1_still_opens),
        cmocka_unit_test(no_field_of_format_1_has_gone),
        cmocka_unit_test(harmless_changes_are_read),
        cmocka_unit_test(damage_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
