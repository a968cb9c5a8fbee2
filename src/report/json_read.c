#include "report/json_read.h"

#include "motion/model.h"
#include "report/folder.h"
#include "report/json.h"
#include "report/json_lengths.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

// A day of constant jumping comes to about half of this.
enum {
    MOST_REPORT_MIB = 128,
    MOST_MODELS = 1000,
    MOST_TABLE_TICKS = 2000,
    MOST_STEPS_PER_TICK = 60
};

// Wide of any game, and narrow enough that no arithmetic on them overflows.
static const double SMALLEST = 1e-6;
static const double LARGEST = 1e6;

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF"; // some editors add one
static const char ADVICE[] = "`jumpscope measure` writes a new one";

// An object, and the way to it for a message.
struct place {
    const json_t *json;
    char path[64];
};

static struct place place_within(const struct place *outer, const char *key)
{
    struct place inner = {.json = json_object_get(outer->json, key)};
    g_snprintf(inner.path, sizeof inner.path, "%s%s.", outer->path, key);
    return inner;
}

static bool is_given(const struct place *place, const char *key)
{
    const json_t *json = json_object_get(place->json, key);
    return json && !json_is_null(json);
}

static bool refuse(const struct place *place, const char *key, const char *expected,
                   struct failure *failure)
{
    return fail_with(failure, STATUS_FILE, "is damaged: %s%s %s%s; %s", place->path, key,
                     is_given(place, key) ? "should be " : "is missing",
                     is_given(place, key) ? expected : "", ADVICE);
}

static bool read_number(const struct place *place, const char *key, double least, double most,
                        double *number, struct failure *failure)
{
    const json_t *json = json_object_get(place->json, key);
    *number = json_number_value(json);
    if (json_is_number(json) && *number >= least && *number <= most)
        return true;
    g_autofree char *expected = g_strdup_printf("a number from %g to %g", least, most);
    return refuse(place, key, expected, failure);
}

static bool read_positive(const struct place *place, const char *key, double *number,
                          struct failure *failure)
{
    return read_number(place, key, SMALLEST, LARGEST, number, failure);
}

// Leaves `*number` alone when it is null or absent.
static bool read_optional(const struct place *place, const char *key, double least, double most,
                          double *number, struct failure *failure)
{
    return !is_given(place, key) || read_number(place, key, least, most, number, failure);
}

static bool has_word(const struct place *place, const char *key, const char *word)
{
    return g_strcmp0(json_string_value(json_object_get(place->json, key)), word) == 0;
}

static bool read_release_kind(const struct place *model, struct rule *rule, struct failure *failure)
{
    struct place place = place_within(model, part_key(PART_RELEASE));
    for (enum release release = RELEASE_NONE + 1; release < RELEASE_COUNT; release++) {
        const struct parameter *parameter = parameter_of(PART_RELEASE, release);
        if (has_word(&place, "kind", parameter->kind) &&
            has_word(&place, "variant", parameter->key))
            rule->release = release;
    }
    // Without the release, the code would be another jump than the one measured.
    return rule->release != RELEASE_NONE || !is_given(model, part_key(PART_RELEASE)) ||
           refuse(model, part_key(PART_RELEASE), "of a kind and variant that this release knows",
                  failure);
}

// Without an interval, the value is taken as exact.
static bool read_estimate(const struct place *model, const char *key, double least, double most,
                          struct estimate *estimate, struct failure *failure)
{
    struct place place = place_within(model, key);
    if (!read_number(&place, "value", least, most, &estimate->value, failure))
        return false;
    const json_t *low = json_object_get(place.json, "low");
    const json_t *high = json_object_get(place.json, "high");
    estimate->low = json_is_number(low) ? json_number_value(low) : estimate->value;
    estimate->high = json_is_number(high) ? json_number_value(high) : estimate->value;
    return true;
}

static bool read_part(const struct place *model, enum part part, struct rule *rule,
                      struct estimate *estimate, struct failure *failure)
{
    const struct parameter *parameter = parameter_of(part, rule->release);
    const char *key = part_key(part);
    bool has_apex = is_given(model, "apex_speed") || is_given(model, "gravity_apex");
    bool has_thrust = is_given(model, "thrust") || is_given(model, "thrust_ticks");
    bool needed = part <= PART_GRAVITY_FALL ||
                  (has_thrust && (part == PART_THRUST || part == PART_THRUST_TICKS)) ||
                  (has_apex && (part == PART_APEX_SPEED || part == PART_GRAVITY_APEX));
    if (!parameter->label || (!needed && !is_given(model, key)))
        return true;
    double *value = &rule->values[part];
    if (parameter->unit == UNIT_TICKS)
        return read_number(model, key, parameter->least, parameter->most, value, failure);
    bool read = read_estimate(model, key, parameter->least, parameter->most, estimate, failure);
    *value = estimate->value;
    return read;
}

static bool read_table(const struct place *model, struct rule *rule, struct failure *failure)
{
    if (!is_given(model, "table_px"))
        return true;
    const json_t *rows = json_object_get(model->json, "table_px");
    size_t count = json_array_size(rows);
    if (count == 0 || count > MOST_TABLE_TICKS)
        return refuse(model, "table_px", "a short list of heights", failure);
    double *table_px = g_new(double, count);
    rule->table_px = table_px;
    rule->table_ticks = (int)count;
    for (size_t row = 0; row < count; row++) {
        table_px[row] = json_number_value(json_array_get(rows, row));
        if (!json_is_number(json_array_get(rows, row)) || fabs(table_px[row]) > LARGEST)
            return refuse(model, "table_px", "a list of heights", failure);
    }
    return true;
}

static bool read_rule(const struct place *model, struct rule *rule, struct estimate *estimates,
                      struct failure *failure)
{
    if (!read_release_kind(model, rule, failure) || !read_table(model, rule, failure))
        return false;
    for (enum part part = 0; part < PART_COUNT; part++)
        if (!read_part(model, part, rule, &estimates[part], failure))
            return false;
    bool pushes = rule->hold_ticks > 0 || rule->thrust > 0 || rule->table_ticks > 0;
    return rule->release != RELEASE_HOLD || pushes ||
           refuse(model, "hold_ticks", "above 0", failure);
}

// What a report leaves out follows from the rule.
static bool read_flight(const struct place *place, struct model *model, struct failure *failure)
{
    double jumps = 0;
    model_describe_flight(model);
    double gain = model->rule.hold_ticks > 1 ? 0 : model->rule.gravity_rise / 2;
    const struct estimate *launch = &model->estimates[PART_LAUNCH];
    model->takeoff_speed = (struct estimate){
        .value = launch->value + gain, .low = launch->low + gain, .high = launch->high + gain};
    bool read = (!is_given(place, "takeoff_speed") ||
                 read_estimate(place, "takeoff_speed", -LARGEST, LARGEST, &model->takeoff_speed,
                               failure)) &&
                read_optional(place, "jump_count", 0, LARGEST, &jumps, failure) &&
                read_optional(place, "replay_rms_px", 0, LARGEST, &model->replay_rms_px, failure);
    model->jump_count = read ? (int)jumps : 0;
    return read;
}

static bool read_model(const struct place *place, struct model *model, struct failure *failure)
{
    for (int kind = 0; kind < MODEL_KIND_COUNT; kind++)
        if (has_word(place, "kind", model_kind_names[kind]))
            model->kind = kind;
    if (is_given(place, "kind") && !has_word(place, "kind", model_kind_names[model->kind]))
        return refuse(place, "kind", "standing, running or double", failure);
    model->shortest_height_px = model->speed_x_px_tick = NAN;
    model->rule.thrust_lasts = json_is_false(json_object_get(place->json, "thrust_fades"));
    double steps = 1;
    if (!read_optional(place, "steps_per_tick", 1, MOST_STEPS_PER_TICK, &steps, failure))
        return false;
    model->rule.steps_per_tick = (int)steps;
    return read_rule(place, &model->rule, model->estimates, failure) &&
           read_flight(place, model, failure) &&
           read_optional(place, "shortest_height_px", -LARGEST, LARGEST, &model->shortest_height_px,
                         failure) &&
           read_optional(place, "speed_x_px_tick", -LARGEST, LARGEST, &model->speed_x_px_tick,
                         failure);
}

static bool read_models(const struct place *top, struct saved_report *report,
                        struct failure *failure)
{
    const json_t *models = json_object_get(top->json, "models");
    if (!json_is_array(models) || json_array_size(models) > MOST_MODELS)
        return refuse(top, "models", "a short list", failure);
    report->model_count = (int)json_array_size(models);
    report->models = g_new0(struct model, report->model_count);
    for (int i = 0; i < report->model_count; i++) {
        struct place place = {.json = json_array_get(models, i)};
        g_snprintf(place.path, sizeof place.path, "models[%d].", i);
        if (!read_model(&place, &report->models[i], failure))
            return false;
    }
    return true;
}

static bool read_easing(const struct place *movement, const char *key, struct easing *easing,
                        struct failure *failure)
{
    struct place place = place_within(movement, key);
    for (enum law law = LAW_INSTANT; law < LAW_COUNT; law++)
        easing->law = has_word(&place, "law", law_names[law]) ? law : easing->law;
    if (easing->law == LAW_UNKNOWN)
        return !is_given(movement, key) ||
               refuse(&place, "law", "instant, linear or drag", failure);
    if (easing->law == LAW_INSTANT)
        return read_optional(&place, "longest_ticks", 0, LARGEST, &easing->longest_ticks, failure);
    return read_estimate(movement, key, 0, easing->law == LAW_DRAG ? 1 : LARGEST, &easing->estimate,
                         failure);
}

static bool read_steering(const struct place *top, struct steering *steering,
                          struct failure *failure)
{
    struct place place = place_within(top, "movement");
    if (!is_given(top, "movement"))
        return true;
    for (enum phase phase = 0; phase < PHASE_COUNT; phase++)
        if (!read_easing(&place, phase_infos[phase].key, &steering->easings[phase], failure))
            return false;
    return read_estimate(&place, "top_speed", SMALLEST, LARGEST, &steering->top_speed, failure) &&
           (!is_given(&place, "run_speed") ||
            read_estimate(&place, "run_speed", SMALLEST, LARGEST, &steering->run_speed, failure));
}

static bool read_kick(const struct place *top, struct kick *kick, struct failure *failure)
{
    struct place place = place_within(top, "wall_kick");
    double hold_ticks = 0;
    if (!read_optional(&place, "speed", 0, LARGEST, &kick->speed, failure) ||
        !read_optional(&place, "hold_ticks", 0, LARGEST, &hold_ticks, failure))
        return false;
    kick->hold_ticks = (int)hold_ticks;
    return read_easing(&place, "stop", &kick->stop, failure) &&
           read_easing(&place, "turn", &kick->turn, failure);
}

// A kind that a later release adds is passed over.
static bool read_moves(const struct place *top, struct saved_report *report,
                       struct failure *failure)
{
    const json_t *moves = json_object_get(top->json, "moves");
    if (is_given(top, "moves") && !json_is_array(moves))
        return refuse(top, "moves", "a list", failure);
    report->moves = g_new0(struct move, json_array_size(moves) + 1);
    for (size_t i = 0; i < json_array_size(moves); i++) {
        struct place place = {.json = json_array_get(moves, i)};
        g_snprintf(place.path, sizeof place.path, "moves[%zu].", i);
        struct move *move = &report->moves[report->move_count];
        for (move->kind = 0; move->kind < MOVE_KIND_COUNT &&
                             !has_word(&place, "kind", move_kind_names[move->kind]);)
            move->kind++;
        for (enum move_figure figure = 0; figure < MOVE_FIGURE_COUNT; figure++) {
            move->figures[figure] = NAN;
            if (!read_optional(&place, move_figure_names[figure], 0, LARGEST,
                               &move->figures[figure], failure))
                return false;
        }
        report->move_count += move->kind < MOVE_KIND_COUNT;
    }
    return true;
}

static bool read_figures(const struct place *top, struct saved_report *report,
                         struct failure *failure)
{
    struct place game = place_within(top, "game");
    struct place article = place_within(top, "article");
    struct place player = place_within(top, "player");
    struct place video = place_within(top, "video");
    struct yardsticks *yardsticks = &report->yardsticks;
    report->has_article = is_given(top, "article");
    if (!report->has_article && report->model_count == 0)
        return true; // nothing was measured, perhaps not even the rate
    if (!read_positive(&game, "tick_rate", &report->tick_rate, failure) ||
        !read_optional(&video, "fps", 0, LARGEST, &report->fps, failure) ||
        !read_positive(&game, "tile_px", &yardsticks->tile_px, failure) ||
        !read_optional(&player, "height_px", SMALLEST, LARGEST, &yardsticks->player_height_px,
                       failure) ||
        !read_optional(&player, "height_m", SMALLEST, LARGEST, &yardsticks->player_height_m,
                       failure))
        return false;
    if (!read_optional(&game, "scale_y", 0, LARGEST, &report->scale_y, failure))
        return false;
    yardsticks->tile_assumed = has_word(&game, "tile_source", "assumed");
    report->tile_given = !yardsticks->tile_assumed && !has_word(&game, "tile_source", "detected");
    report->in_video_px = has_word(&game, "scale_source", "unknown");
    return !report->has_article ||
           (read_positive(&article, "height_px", &report->height_px, failure) &&
            read_positive(&article, "seconds_to_apex", &report->seconds_to_apex, failure));
}

static bool read_warnings(const struct place *top, struct saved_report *report,
                          struct failure *failure)
{
    const json_t *warnings = json_object_get(top->json, "warnings");
    if (is_given(top, "warnings") && !json_is_array(warnings))
        return refuse(top, "warnings", "a list", failure);
    report->warnings = g_new0(char *, json_array_size(warnings) + 1);
    for (size_t i = 0; i < json_array_size(warnings); i++) {
        const json_t *message = json_object_get(json_array_get(warnings, i), "message");
        if (!json_is_string(message))
            return refuse(top, "warnings", "a list of codes and messages", failure);
        report->warnings[i] = g_strdup(json_string_value(message));
        const json_t *code = json_object_get(json_array_get(warnings, i), "code");
        // The codes change from release to release, but each report says what its own affect.
        enum reach reach = warning_reach(json_string_value(code));
        struct place warning = {.json = json_array_get(warnings, i)};
        for (enum reach other = 0; other < REACH_COUNT; other++)
            reach = has_word(&warning, "affects", reach_infos[other].key) ? other : reach;
        report->warned[reach] = true;
    }
    return true;
}

static bool read_grade(const struct place *top, struct grade *grade, struct failure *failure)
{
    if (!is_given(top, "grade"))
        return true;
    while (grade->level < GRADE_COUNT && !has_word(top, "grade", grade_names[grade->level]))
        grade->level++;
    const char *reason = json_string_value(json_object_get(top->json, "grade_reason"));
    grade->reason = g_strdup(reason ? reason : "");
    return grade->level < GRADE_COUNT || refuse(top, "grade", "good, rough or poor", failure);
}

// Puts the whole report into the lengths that it was fitted in.
static bool read_source_unit(json_t *json, struct yardsticks *yardsticks, struct failure *failure)
{
    struct place top = {.json = json};
    struct place positions = place_within(&top, "positions");
    double resolution = 0;
    if (!is_given(&top, "positions"))
        return true;
    if (!read_number(&positions, "resolution", SMALLEST * SMALLEST, LARGEST * LARGEST, &resolution,
                     failure))
        return false;
    yardsticks->source_unit_px = 1 / resolution;
    yardsticks->source_unit = json_string_value(json_object_get(positions.json, "unit"));
    yardsticks->source_unit = source_ruler(*yardsticks).symbol; // which outlives the JSON
    json_scale_lengths(json, yardsticks->source_unit_px);
    return true;
}

static int count_doubles(const json_t *jumps)
{
    int count = 0;
    for (size_t i = 0; i < json_array_size(jumps); i++)
        count += has_word(&(struct place){.json = json_array_get(jumps, i)}, "kind", "double");
    return count;
}

static bool read_report(json_t *json, struct saved_report *report, struct failure *failure)
{
    struct place top = {.json = json};
    double format = json_number_value(json_object_get(json, "format"));
    if (format > REPORT_FORMAT && is_given(&top, "game"))
        return fail_with(failure, STATUS_FILE,
                         "has format %g, and this release reads format %d; update jumpscope",
                         format, REPORT_FORMAT);
    if (format != REPORT_FORMAT || !is_given(&top, "game"))
        return fail_with(failure, STATUS_FILE,
                         "is JSON, but not a jumpscope report; give the report.json that "
                         "`jumpscope measure` wrote");
    const json_t *video = json_object_get(json, "video");
    report->name =
        g_strdup(json_string_value(json_object_get(is_given(&top, "name") ? json : video, "name")));
    report->video_name = g_strdup(json_string_value(json_object_get(video, "name")));
    report->video_bytes = json_number_value(json_object_get(video, "bytes"));
    report->doubles_seen = count_doubles(json_object_get(json, "jumps"));
    return read_source_unit(json, &report->yardsticks, failure) &&
           read_grade(&top, &report->grade, failure) && read_models(&top, report, failure) &&
           read_figures(&top, report, failure) && read_steering(&top, &report->steering, failure) &&
           read_moves(&top, report, failure) && read_kick(&top, &report->steering.kick, failure) &&
           read_warnings(&top, report, failure);
}

bool saved_report_parse(const char *bytes, size_t size, struct saved_report *report,
                        struct failure *failure)
{
    *report = (struct saved_report){0};
    if (size == 0)
        return fail_with(failure, STATUS_FILE, "is empty; %s", ADVICE);
    size_t mark = strlen(BYTE_ORDER_MARK);
    size_t skip = size >= mark && memcmp(bytes, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    json_error_t error;
    json_auto_t *json = json_loadb(bytes + skip, size - skip,
                                   JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &error);
    if (!json && json_error_code(&error) == json_error_premature_end_of_input)
        return fail_with(failure, STATUS_FILE, "is cut short at line %d; %s", error.line, ADVICE);
    if (!json) {
        // Jansson quotes the file, line breaks and all.
        g_autofree char *reason = g_strescape(error.text, "\\\"");
        return fail_with(failure, STATUS_FILE,
                         "is not JSON in UTF-8 (line %d: %s); give the report.json that "
                         "`jumpscope measure` wrote",
                         error.line, reason);
    }
    if (read_report(json, report, failure))
        return true;
    saved_report_free(report);
    return false;
}

// A pipe will do. Returns 0 or an errno. Stops at the limit, in case it is handed a long video.
static int read_file(const char *path, GString *text)
{
    FILE *file = g_fopen(path, "rb");
    if (!file)
        return errno;
    char block[BUFSIZ];
    size_t size = sizeof block;
    while (size == sizeof block && text->len < (size_t)MOST_REPORT_MIB << 20) {
        size = fread(block, 1, sizeof block, file);
        g_string_append_len(text, block, (gssize)size);
    }
    int error = ferror(file) ? errno : 0;
    fclose(file);
    return error;
}

char *saved_report_file(const char *path)
{
    bool folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    return g_build_filename(path, folder ? FILE_JSON : NULL, NULL);
}

bool saved_report_read(const char *path, struct saved_report *report, struct failure *failure)
{
    *report = (struct saved_report){0};
    g_autoptr(GString) text = g_string_new(NULL);
    int error = read_file(path, text);
    if (error)
        return fail_with(failure, STATUS_FILE, "cannot read %.400s: %s", path, g_strerror(error));
    struct failure reason = {0};
    return saved_report_parse(text->str, text->len, report, &reason) ||
           fail_with(failure, STATUS_FILE, "%.400s %s", path, reason.message);
}

void saved_report_free(struct saved_report *report)
{
    g_free(report->name);
    g_free(report->video_name);
    grade_free(&report->grade);
    for (int i = 0; i < report->model_count; i++)
        g_free((void *)report->models[i].rule.table_px);
    g_free(report->models);
    g_free(report->moves);
    g_strfreev(report->warnings);
    *report = (struct saved_report){0};
}
