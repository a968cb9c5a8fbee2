// Holds a measurement to the truth of its scene.
#include "scenes/scene.h"

// Shares: of the frames in which the foot must be right, and by which a constant may be off.
static const double FEET_EXACT = 0.98, FEET_ROUGH = 0.9, ERROR_EXACT = 0.04, ERROR_ROUGH = 0.08;

struct run {
    struct recording video;
    struct result result;
    bool exact; // rigid art at whole pixels, recorded without loss
    struct score score;
};

G_GNUC_PRINTF(2, 3)
static void add_fault(struct score *score, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (*score->faults)
        g_strlcat(score->faults, "; ", sizeof score->faults);
    g_strlcat(score->faults, fault, sizeof score->faults);
}

static void judge_feet(struct run *run)
{
    const struct game *game = run->video.game;
    struct box screen = {0, 0, game->options.width, game->options.height};
    for (int row = 0; row < (int)run->result.rows->len - 1; row++) {
        const struct game_truth *truth = recording_truth(&run->video, row);
        if (!truth->visible || truth->paused || !box_contains(screen, truth->box))
            continue;
        run->score.frames++;
        run->score.feet_right +=
            foot_is_right(&run->result, row, &run->video, run->exact ? 0.5 : 1.5);
    }
    if (run->score.feet_right < run->score.frames * (run->exact ? FEET_EXACT : FEET_ROUGH))
        add_fault(&run->score, "foot");
}

// The game's pixels in one of the report's.
static double pixel_size(const struct run *run)
{
    return result_number(&run->result, "game.scale_y") / fmax(run->video.scale_y, 1);
}

static int count_jumps(const struct game *game, enum game_jump_kind kind)
{
    int count = 0;
    for (int i = 0; i < game->jump_count; i++)
        count += game->jumps[i].kind == kind;
    return count;
}

static void judge_headline(struct run *run)
{
    const struct game *game = run->video.game;
    double height_px = result_number(&run->result, "article.height_px") * pixel_size(run);
    int nearest_px = 0;
    for (int i = 0; i < game->jump_count; i++) {
        const struct game_jump *jump = &game->jumps[i];
        if (jump->kind == GAME_FULL && !jump->dashed && !jump->from_lift &&
            (!nearest_px || fabs(jump->height_px - height_px) < fabs(nearest_px - height_px)))
            nearest_px = jump->height_px;
    }
    if (!(fabs(height_px - nearest_px) <= (run->exact ? 0.5 : 2.5))) {
        add_fault(&run->score, "height %.0f for %d", height_px, nearest_px);
        run->score.wrong = true;
    }
}

// `truth` is in pixels and the report's ticks.
static void judge_constant(struct run *run, const char *name, double truth)
{
    json_t *rule = json_array_get(json_object_get(run->result.report, "models"), 0);
    double value, low, high;
    if (json_unpack(rule, "{s:{s:F, s:F, s:F}}", name, "value", &value, "low", &low, "high",
                    &high)) {
        add_fault(&run->score, "no %s", name);
        run->score.missing++;
        return;
    }
    truth /= pixel_size(run);
    double error = value / truth - 1;
    run->score.errors[run->score.constants++] = fabs(error);
    run->score.intervals_right += low <= truth && truth <= high;
    if (fabs(error) > (run->exact ? ERROR_EXACT : ERROR_ROUGH)) {
        add_fault(&run->score, "%s %+.0f%%", name, 100 * error);
        run->score.wrong = true;
    }
}

// At a low frame rate, one tick of the report may be several of the game.
static void judge_constants(struct run *run)
{
    const struct game_options *options = &run->video.game->options;
    const struct game_rule *rule = &options->rule;
    double ticks = options->fps / result_number(&run->result, "game.tick_rate");
    judge_constant(run, "launch", ticks * (rule->launch - rule->gravity_rise * (ticks - 1) / 2));
    judge_constant(run, "gravity_rise", ticks * ticks * rule->gravity_rise);
    judge_constant(run, "gravity_fall", ticks * ticks * rule->gravity_fall);
    if (rule->terminal > 0)
        judge_constant(run, "terminal", ticks * rule->terminal);
}

static void judge_invention(struct run *run, const char *what, bool reported, bool real)
{
    if (!reported || real)
        return;
    add_fault(&run->score, "invented %s", what);
    run->score.invented++;
    run->score.wrong = true;
}

static bool reports(const struct run *run, const char *path)
{
    return !isnan(result_number(&run->result, path));
}

static void judge_inventions(struct run *run)
{
    const struct game *game = run->video.game;
    const struct game_rule *rule = &game->options.rule;
    bool doubles = count_jumps(game, GAME_DOUBLE) > 0;
    judge_invention(run, "rule", reports(run, "models.1.jump_count"), doubles);
    judge_invention(run, "terminal", reports(run, "models.0.terminal.value"), rule->terminal > 0);
    judge_invention(run, "apex gravity", reports(run, "models.0.apex_speed.value"), false);
    judge_invention(run, "drag", reports(run, "models.0.drag.value"), rule->drag > 0);
    judge_invention(run, "hold", result_number(&run->result, "models.0.hold_ticks") > 1,
                    rule->hold_ticks > 0);
    judge_invention(run, "release", *result_text(&run->result, "models.0.cut.kind"),
                    count_jumps(game, GAME_SHORT) > 0);
    judge_invention(run, "double jump", result_count_jumps(&run->result, "double") > 0, doubles);
}

static void judge_poses(struct run *run, int per_drawing)
{
    const struct game *game = run->video.game;
    unsigned shown = 0;
    for (int tick = 0; tick < game->tick_count; tick++)
        shown |= 1U << game->truth[tick].pose;
    double poses = result_number(&run->result, "track.poses");
    if (poses > per_drawing * __builtin_popcount(shown))
        add_fault(&run->score, "%.0f poses for %d", poses, __builtin_popcount(shown));
}

static void judge(struct run *run, const struct scene *scene)
{
    run->score.warned = *result_text(&run->result, "warnings.0.code");
    run->score.good = g_str_equal(result_text(&run->result, "grade"), "good");
    judge_feet(run);
    if (scene->poses_per_drawing > 0)
        judge_poses(run, scene->poses_per_drawing);
    if (!reports(run, "article.height_px")) {
        add_fault(&run->score, "no jump");
        return;
    }
    judge_headline(run);
    judge_constants(run);
    judge_inventions(run);
}

struct score scene_score(const struct scene *scene)
{
    struct game_options options = scene->options;
    if (!options.script)
        options.script = scene->script;
    struct game *game = game_new(&options);
    game_write_clip(game, scene->recorder->file, scene->recorder->encoding);

    struct run run = {.video = scene->recorder->video};
    run.video.game = game;
    run.exact = !run.video.lossy && !game->options.smooth && options.look == GAME_FOX;
    g_autofree char *sprite = sprite_options(&run.video, scene->box_frame);
    remove("out/report.json");
    struct outcome outcome = run_jumpscope("measure %s %s --frames none -o out",
                                           scene->recorder->file, scene->unaided ? "" : sprite);
    if (g_file_test("out/report.json", G_FILE_TEST_EXISTS)) {
        run.result = result_read("out");
        judge(&run, scene);
        result_free(&run.result);
    }
    if (outcome.status != 0) {
        add_fault(&run.score, "exit status %d", outcome.status);
        run.score.warned = true;
    }
    outcome_free(&outcome);
    game_free(game);
    return run.score;
}
