#include "e2e/result.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LOOSE_PX = 2 };

struct result measure_clip(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *options = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    struct outcome outcome = run_jumpscope("measure %s --frames none -o out", options);
    if (outcome.status != 0)
        fail_msg("measure %s gave status %d: %s", options, outcome.status, outcome.err);
    outcome_free(&outcome);
    return result_read("out");
}

struct result result_read(const char *folder)
{
    g_autofree char *report_path = g_build_filename(folder, "report.json", NULL);
    g_autofree char *track_path = g_build_filename(folder, "track.csv", NULL);
    struct result result = {json_load_file(report_path, 0, NULL),
                            g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev)};
    assert_non_null(result.report);
    g_autofree char *track = read_text(track_path);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(track), "\n", -1);
    for (char **line = lines; *line; line++)
        g_ptr_array_add(result.rows, g_strsplit(*line, ",", -1));
    return result;
}

void result_free(struct result *result)
{
    json_decref(result->report);
    g_ptr_array_unref(result->rows);
}

static json_t *find(json_t *json, const char *path)
{
    g_auto(GStrv) steps = g_strsplit(path, ".", -1);
    for (char **step = steps; *step; step++)
        json = json_is_array(json) ? json_array_get(json, strtoul(*step, NULL, 10))
                                   : json_object_get(json, *step);
    return json;
}

static double number_at(json_t *json, const char *path)
{
    json = find(json, path);
    return json_is_number(json) ? json_number_value(json) : NAN;
}

static const char *text_at(json_t *json, const char *path)
{
    json = find(json, path);
    return json_is_string(json) ? json_string_value(json) : "";
}

double result_number(const struct result *result, const char *path)
{
    return number_at(result->report, path);
}

const char *result_text(const struct result *result, const char *path)
{
    return text_at(result->report, path);
}

const char *result_cell(const struct result *result, int row, const char *column)
{
    assert_in_range(row + 1, 1, result->rows->len - 1);
    GStrv heading = result->rows->pdata[0];
    GStrv cells = result->rows->pdata[row + 1];
    assert_int_equal(g_strv_length(cells), g_strv_length(heading));
    for (int i = 0; heading[i]; i++)
        if (strcmp(heading[i], column) == 0)
            return cells[i];
    fail_msg("track.csv has no column %s", column);
    return "";
}

static double cell_number(const struct result *result, int row, const char *column)
{
    const char *cell = result_cell(result, row, column);
    return *cell ? g_ascii_strtod(cell, NULL) : NAN;
}

bool result_has_note(const struct result *result, const char *list, const char *code)
{
    json_t *notes = find(result->report, list);
    for (size_t i = 0; i < json_array_size(notes); i++)
        if (strcmp(text_at(json_array_get(notes, i), "code"), code) == 0)
            return true;
    return false;
}

int result_count_jumps(const struct result *result, const char *kind)
{
    json_t *jumps = find(result->report, "jumps");
    int count = 0;
    for (size_t i = 0; i < json_array_size(jumps); i++)
        count += strcmp(text_at(json_array_get(jumps, i), "kind"), kind) == 0;
    return count;
}

static int same_tick(int frame)
{
    return frame;
}

static struct recording with_defaults(const struct recording *given)
{
    struct recording recording = *given;
    if (!recording.frames)
        recording.frames = recording.game->tick_count;
    if (!recording.tick_of)
        recording.tick_of = same_tick;
    if (recording.scale_x == 0)
        recording.scale_x = recording.scale_y = 1;
    return recording;
}

char *sprite_options(const struct recording *recording, int frame)
{
    struct recording video = with_defaults(recording);
    struct box box = box_grown(video.game->truth[video.tick_of(frame)].box, LOOSE_PX, LOOSE_PX);
    return g_strdup_printf("--sprite %.0f,%.0f,%.0f,%.0f --at %d",
                           video.origin_x + box.x * video.scale_x,
                           video.origin_y + box.y * video.scale_y, box.width * video.scale_x,
                           box.height * video.scale_y, frame);
}

const struct game_truth *recording_truth(const struct recording *recording, int frame)
{
    return &recording->game->truth[with_defaults(recording).tick_of(frame)];
}

bool foot_is_right(const struct result *result, int row, const struct recording *recording,
                   double slack_px)
{
    struct recording video = with_defaults(recording);
    const struct game_truth *truth = recording_truth(recording, row);
    double x = (cell_number(result, row, "foot_x") + 0.5 - video.origin_x) / video.scale_x - 0.5;
    double y = (cell_number(result, row, "foot_y") + 0.5 - video.origin_y) / video.scale_y - 0.5;
    return fabs(y - truth->foot.y) < slack_px && x > truth->box.x - slack_px &&
           x < truth->box.x + truth->box.width - 1 + slack_px;
}

static bool row_is_right(const struct result *result, int row, const struct recording *video)
{
    const struct game_truth *truth = recording_truth(video, row);
    const struct game_truth *before = recording_truth(video, MAX(row - 1, 0));
    double slack_px = video->lossy ? 1.5 : 0.5;
    double scroll_x =
        cell_number(result, row, "camera_x") - cell_number(result, MAX(row - 1, 0), "camera_x");
    double scroll_y =
        cell_number(result, row, "camera_y") - cell_number(result, MAX(row - 1, 0), "camera_y");

    bool foot_right = foot_is_right(result, row, video, slack_px);
    bool camera_right = fabs(scroll_x - (truth->camera.x - before->camera.x)) < slack_px &&
                        fabs(scroll_y - (truth->camera.y - before->camera.y)) < slack_px;
    // A frame that does not show the player may be guessed at, but must say that it was.
    bool in_view = truth->visible && game_tile_at(&video->game->options, (int)truth->body_x,
                                                  (int)truth->body_y - 1) != '|';
    bool seen = strcmp(result_cell(result, row, "status"), "seen") == 0;
    return camera_right && (foot_right || (!in_view && !seen));
}

void assert_track(const struct result *result, const struct recording *recording)
{
    struct recording video = with_defaults(recording);
    assert_near(result_number(result, "game.scale_x"), video.scale_x, 0.005 * video.scale_x);
    assert_near(result_number(result, "game.scale_y"), video.scale_y, 0.005 * video.scale_y);
    assert_int_equal(result->rows->len - 1, video.frames);

    g_autoptr(GString) frames = g_string_new(NULL);
    int wrong = 0;
    for (int row = 0; row < video.frames; row++)
        if (!row_is_right(result, row, &video)) {
            g_string_append_printf(frames, " %d", row);
            wrong++;
        }
    if (wrong > (video.lossy ? video.frames / 20 : 0))
        fail_msg("the foot or the camera is wrong in frames%s", frames->str);
}

static double tick_at(json_t *jump, const char *key, const struct recording *video)
{
    double frame = number_at(jump, key);
    return isnan(frame) ? NAN : (double)video->tick_of((int)frame);
}

void assert_jumps(const struct result *result, const struct recording *recording)
{
    struct recording video = with_defaults(recording);
    json_t *jumps = find(result->report, "jumps");
    int slack = video.lossy;
    assert_int_equal(json_array_size(jumps), video.game->jump_count);
    for (int i = 0; i < video.game->jump_count; i++) {
        const struct game_jump *truth = &video.game->jumps[i];
        json_t *jump = json_array_get(jumps, i);
        assert_string_equal(text_at(jump, "kind"), game_jump_kind_name(truth->kind));
        assert_near(tick_at(jump, "landing_frame", &video), truth->landing, 1 + slack);
        if (truth->kind == GAME_DROP)
            continue; // its first ticks move less than a pixel
        assert_near(tick_at(jump, "takeoff_frame", &video), truth->takeoff, slack);
        bool apex_hidden = !video.game->truth[truth->apex].visible;
        assert_near(number_at(jump, "frames_to_apex"), truth->apex - truth->takeoff,
                    2 * slack + apex_hidden);
        assert_near(number_at(jump, "height_px"), truth->height_px, slack);
    }
}

static void assert_constant(const struct result *result, const char *name, double truth,
                            double share, bool coarse)
{
    json_t *estimate = json_object_get(find(result->report, "models.0"), name);
    double value = number_at(estimate, "value");
    bool near = coarse ? number_at(estimate, "low") <= truth && truth <= number_at(estimate, "high")
                       : fabs(value - truth) <= share * truth;
    bool right = truth == 0 ? isnan(value) : near;
    if (!right)
        fail_msg("%s is %g, not %g", name, value, truth);
}

void assert_rule(const struct result *result, const struct recording *recording)
{
    const struct game_options *options = &recording->game->options;
    double share = recording->lossy ? 0.04 : 0.02;
    assert_near(result_number(result, "game.tick_rate"), options->fps, 0.005 * options->fps);
    assert_constant(result, "launch", options->rule.launch, share, recording->coarse);
    assert_constant(result, "gravity_rise", options->rule.gravity_rise, 1.5 * share,
                    recording->coarse);
    assert_constant(result, "gravity_fall", options->rule.gravity_fall, 2 * share,
                    recording->coarse);
    assert_constant(result, "terminal", options->rule.terminal, 2.5 * share, recording->coarse);
}

void assert_no_warning(const struct result *result)
{
    assert_string_equal(result_text(result, "warnings.0.message"), "");
}

void assert_article_figures(const struct result *result)
{
    assert_near(result_number(result, "article.frames_to_apex"), 22, 0);
    assert_near(result_number(result, "article.seconds_to_apex"), 0.44, 1e-6);
    assert_near(result_number(result, "article.height_px"), 64, 0);
    assert_near(result_number(result, "article.height_tiles"), 4, 0);
    assert_near(result_number(result, "article.gravity_tiles_s2"), 41.32, 0.005);
    assert_near(result_number(result, "article.velocity_tiles_s"), 18.18, 0.005);
}
