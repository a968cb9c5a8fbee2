#include "engines/courses.h"

#include "e2e/result.h"
#include "engines/rules.h"
#include "support/files.h"

#include <math.h>
#include <string.h>

enum { LEFT = 1, RIGHT = 2, JUMP = 4, RUN = 8, DASH = 16 };
enum { RATE = 60, FAR_WALL_PX = 2000, NEAR_WALL_PX = 100 };
enum { DASH_STEP = 2, DASH_TICKS = 10, DASH_PX = 40, KICK_STEP = 92, LATE_KICK_STEP = 167 };

static const double SLIDE_PX_TICK = 0.75, KICK_UP_PX_TICK = 4;

struct place {
    double x_px, height_px;
};

// From the test game's kind of script, in which S stands for the run button. Free with g_free.
static char *letters_of(const char *script)
{
    static const char NAMES[] = "LRJSD";
    GString *letters = g_string_new(NULL);
    g_auto(GStrv) steps = g_strsplit(script, " ", -1);
    for (char **step = steps; *step; step++) {
        char *name = NULL;
        gint64 ticks = g_ascii_strtoll(*step, &name, 10);
        int keys = 0;
        for (; *name; name++)
            keys |= 1 << (strchr(NAMES, *name) - NAMES);
        while (ticks-- > 0)
            g_string_append_c(letters, (char)('A' + keys));
    }
    return g_string_free(letters, FALSE);
}

static GArray *simulate(const struct character *character, const char *letters)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(struct place));
    struct character_state state = {0};
    for (; *letters; letters++) {
        int keys = *letters - 'A';
        character_step(character, &state,
                       (struct keys){!!(keys & RIGHT) - !!(keys & LEFT), keys & RUN, keys & JUMP});
        struct place place = {state.x_px, state.height_px};
        g_array_append_val(places, place);
    }
    return places;
}

static struct courses courses_new(double slack_px)
{
    return (struct courses){g_ptr_array_new_with_free_func(g_free), g_ptr_array_new(), slack_px};
}

// Between them they have every branch of the templates. The first is for the special moves too.
static const struct steering STEERINGS[] = {
    {.top_speed.value = 1.5,
     .run_speed.value = 2.5,
     .easings = {[PHASE_START] = {.law = LAW_LINEAR, .estimate.value = 0.125},
                 [PHASE_STOP] = {.law = LAW_DRAG, .estimate.value = 0.2},
                 [PHASE_TURN] = {.law = LAW_INSTANT},
                 [PHASE_AIR_TURN] = {.law = LAW_LINEAR, .estimate.value = 0.25}},
     .kick = {COURSE_KICK_AWAY_PX_TICK,
              2,
              {.law = LAW_DRAG, .estimate.value = 0.5},
              {.law = LAW_LINEAR, .estimate.value = 0.1}}},
    {.top_speed.value = 1.5},
    {.top_speed.value = 1.5, .run_speed.value = 2.5},
    {.top_speed.value = 2, .easings[PHASE_START] = {.law = LAW_LINEAR, .estimate.value = 0.12}},
    {.top_speed.value = 2, .easings[PHASE_START] = {.law = LAW_DRAG, .estimate.value = 0.15}},
    {.top_speed.value = 2,
     .easings = {[PHASE_START] = {.law = LAW_DRAG, .estimate.value = 0.15},
                 [PHASE_STOP] = {.law = LAW_INSTANT}}},
    {.top_speed.value = 2,
     .easings = {[PHASE_START] = {.law = LAW_LINEAR, .estimate.value = 0.12},
                 [PHASE_TURN] = {.law = LAW_LINEAR, .estimate.value = 0.3},
                 [PHASE_AIR_START] = {.law = LAW_LINEAR, .estimate.value = 0.09}}},
};

// A standing and a running jump that differ in more or less, in either order, or just the first.
static int make_models(struct model *models, const struct tried_game *game, int variant)
{
    int count = 0;
    models[count++] = (struct model){MODEL_STANDING, .rule = game->rule};
    struct rule other = game->rule;
    other.launch *= 1.1;
    other.table_ticks = 0;
    if (variant % 2 == 1 && !rule_is_steady(&other)) {
        other.gravity_fall *= 1.2;
        other.release_value *= 0.9;
        other.hold_ticks *= 0.75;
    }
    if (variant % 5 != 3)
        models[count++] = (struct model){MODEL_RUNNING, .rule = other};
    if (count == 2)
        models[variant % 3 != 2].speed_x_px_tick = 2.4;
    if (game->double_rule.launch > 0)
        models[count++] = (struct model){MODEL_DOUBLE, .rule = game->double_rule};
    return count;
}

static void add_course(struct courses *courses, GString *plan, enum engine engine, int variant,
                       bool special)
{
    const struct move once[] = {
        {MOVE_WALL_SLIDE, .figures = {[MOVE_SPEED] = SLIDE_PX_TICK}},
        {MOVE_WALL_JUMP,
         .figures = {[MOVE_LAUNCH] = KICK_UP_PX_TICK, [MOVE_LAUNCH_X] = COURSE_KICK_AWAY_PX_TICK}},
        {MOVE_DASH,
         .figures = {[MOVE_SPEED] = 5, [MOVE_TICKS] = DASH_TICKS, [MOVE_DISTANCE] = DASH_PX}},
    };
    const struct move moves[] = {once[0], once[1], once[2], once[0], once[1], once[2]};
    struct model models[3];
    int count = make_models(models, &tried_games[variant], variant);
    struct export_character source = {
        "a \"name\" */ ]]\n",
        RATE,
        TRIED_TILE_PX,
        0,
        models,
        character_of(models, count, &STEERINGS[variant % G_N_ELEMENTS(STEERINGS)]),
        moves,
        special || variant % 4 == 3 ? G_N_ELEMENTS(moves) : 0,
        (char *[]){"lost\nin ]] frames", NULL},
        .grade = NULL};
    g_autofree char *letters =
        letters_of(special ? "2 1D 19 30R 40RJ 1R 1RJ 4R 6 60R 4L 1LJ 2L"
                           : "5 12J 80R 30RS 15RSJ 3RS 8RSJ 60LS 20L 10R 30 4J 60");
    g_string_append_printf(plan, "%u %d %s\n", courses->scripts->len,
                           special ? NEAR_WALL_PX : FAR_WALL_PX, letters);
    g_ptr_array_add(
        courses->scripts,
        controller_code(&source, (struct export_target){.engine = engine, .rate = RATE}));
    g_ptr_array_add(courses->wanted, special ? NULL : simulate(&source.character, letters));
}

struct courses courses_plan(enum engine engine)
{
    // A physics engine finds the floor a step sooner or later than the simulator.
    bool has_physics = engine == ENGINE_GODOT4 || engine == ENGINE_GODOT3 || engine == ENGINE_UNITY;
    struct courses courses = courses_new(has_physics ? 1 : 0.1);
    g_autoptr(GString) plan = g_string_new(NULL);
    for (int i = 0; i < tried_game_count; i++)
        add_course(&courses, plan, engine, i, false);
    add_course(&courses, plan, engine, 0, true);
    write_text("course.txt", plan->str);
    return courses;
}

void measure_test_game(void)
{
    struct game_options options = game_with_steering();
    struct game *game = game_new(&options);
    game_write_clip(game, "clip.avi", NULL);
    g_autofree char *sprite = sprite_options(&(struct recording){.game = game}, 0);
    game_free(game);
    struct outcome outcome = run_jumpscope("measure clip.avi %s --frames none -o out", sprite);
    assert_int_equal(outcome.status, 0);
    outcome_free(&outcome);
}

struct courses courses_plan_round_trip(enum engine engine)
{
    measure_test_game();
    struct outcome outcome = run_jumpscope("export out --controller --rate %d --engine %s", RATE,
                                           engine_info(engine)->name);
    assert_int_equal(outcome.status, 0);
    struct courses courses = courses_new(GAME_TILE_PX / 4.0);
    g_ptr_array_add(courses.scripts, g_steal_pointer(&outcome.out));
    outcome_free(&outcome);

    struct game_options options = game_with_steering();
    g_autofree char *recorded = letters_of(options.script);
    options.script = "3 40R 45RJ 10R 30L 7LJ 12L 45";
    struct game *game = game_new(&options);
    GArray *places = g_array_new(FALSE, FALSE, sizeof(struct place));
    for (const struct game_truth *truth = game->truth; truth < game->truth + game->tick_count;
         truth++) {
        struct place place = {truth->body_x - game->truth->body_x,
                              game->truth->body_y - truth->body_y};
        g_array_append_val(places, place);
    }
    game_free(game);
    g_ptr_array_add(courses.wanted, places);
    g_autofree char *letters = letters_of(options.script);
    g_autofree char *plan =
        g_strdup_printf("0 %d %s\n0 %d %s\n", FAR_WALL_PX, letters, FAR_WALL_PX, recorded);
    write_text("course.txt", plan);
    return courses;
}

static GArray *read_places(const char *line)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(struct place));
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    for (char **word = words + 1; word[0] && word[1]; word += 2) {
        struct place place = {g_ascii_strtod(word[0], NULL), g_ascii_strtod(word[1], NULL)};
        g_array_append_val(places, place);
    }
    return places;
}

static void judge_special_moves(const GArray *places)
{
    const struct place *at = (const void *)places->data;
    // The kick holds for two steps, is steered against for two, and is then left to fade.
    static const double KICK_PX[] = {COURSE_KICK_AWAY_PX_TICK, 2.5, 2.5, 2.4, 2.3, 1.15, 0.575};
    assert_true(places->len > KICK_STEP + G_N_ELEMENTS(KICK_PX));
    assert_near(at[DASH_STEP + DASH_TICKS - 1].x_px, DASH_PX, 0.1);
    assert_near(at[KICK_STEP].x_px, NEAR_WALL_PX, 0.5);
    assert_near(at[KICK_STEP - 1].height_px - at[KICK_STEP].height_px, SLIDE_PX_TICK, 0.05);
    assert_near(at[KICK_STEP + 1].height_px - at[KICK_STEP].height_px, KICK_UP_PX_TICK, 0.05);
    for (size_t i = 0; i < G_N_ELEMENTS(KICK_PX); i++)
        assert_near(at[KICK_STEP + i].x_px - at[KICK_STEP + i + 1].x_px, KICK_PX[i], 0.05);
    // The stick goes away from the wall four steps before this press.
    assert_true(places->len > LATE_KICK_STEP + 1);
    assert_true(at[LATE_KICK_STEP].x_px < NEAR_WALL_PX - 0.5);
    assert_near(at[LATE_KICK_STEP + 1].height_px - at[LATE_KICK_STEP].height_px, KICK_UP_PX_TICK,
                0.05);
}

static void judge_path(const GArray *places, const GArray *wanted, guint course, double slack_px)
{
    assert_int_equal(places->len, wanted->len);
    for (guint step = 0; step < places->len; step++) {
        struct place got = g_array_index(places, struct place, step);
        struct place right = g_array_index(wanted, struct place, step);
        if (!(hypot(got.x_px - right.x_px, got.height_px - right.height_px) <= slack_px))
            fail_msg("course %u, step %u: at %g, %g and not %g, %g", course, step, got.x_px,
                     got.height_px, right.x_px, right.height_px);
    }
}

void courses_judge(struct courses *courses, const char *output)
{
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    guint judged = 0;
    for (char **line = lines; *line; line++) {
        if (!g_str_has_prefix(*line, "places "))
            continue;
        assert_true(judged < courses->wanted->len);
        g_autoptr(GArray) places = read_places(*line);
        const GArray *wanted = courses->wanted->pdata[judged++];
        if (wanted)
            judge_path(places, wanted, judged - 1, courses->slack_px);
        else
            judge_special_moves(places);
    }
    assert_int_equal(judged, courses->wanted->len);
    courses_free(courses);
}

void courses_judge_round_trip(struct courses *courses, const char *output)
{
    const char *last = g_strrstr(output, "places ");
    assert_non_null(last);
    g_autofree char *first = g_strndup(output, last - output);
    courses_judge(courses, first);
    g_autofree char *line = g_strndup(last, strcspn(last, "\n"));
    g_autoptr(GArray) places = read_places(line);
    g_autoptr(GString) log = g_string_new("frame,x,y\n");
    for (guint step = 0; step < places->len; step++) {
        struct place place = g_array_index(places, struct place, step);
        g_string_append_printf(log, "%u,%f,%f\n", step, place.x_px, place.height_px);
    }
    write_text("log.csv", log->str);
    expect_same_as_measured("log.csv --fps 60");
}

void expect_same_as_measured(const char *log)
{
    struct outcome outcome = run_jumpscope("fit %s --tile %d -o remake", log, GAME_TILE_PX);
    if (outcome.status != 0)
        fail_msg("%s", outcome.err);
    outcome_free(&outcome);
    outcome = run_jumpscope("compare out remake --json");
    json_auto_t *comparison = json_loads(outcome.out, 0, NULL);
    if (g_strcmp0(json_string_value(json_object_get(comparison, "verdict")), "same") != 0)
        fail_msg("%.3000s%s", outcome.out, outcome.err);
    outcome_free(&outcome);
}

void courses_free(struct courses *courses)
{
    g_ptr_array_unref(courses->scripts);
    for (guint i = 0; i < courses->wanted->len; i++)
        if (courses->wanted->pdata[i])
            g_array_unref(courses->wanted->pdata[i]);
    g_ptr_array_unref(courses->wanted);
}
