#include "engines/trials.h"

#include "support/check.h"

#include <math.h>
#include <string.h>

enum { GAME_TILE_PX = 16, SLOTS_PER_SECOND = 10, SLOTS = 16 };

static const double LIFT_PX_TICK = 0.707;

struct game {
    const char *name;
    double tick_rate;
    struct rule rule, double_rule; // the second has no launch where there is no double jump
};

// A rise in three even stages, a pause at the top, and a fall that gathers speed.
static const double STAGED_PX[] = {4,  8,  12, 16, 20, 24, 28, 32, 35, 38, 41, 44, 47, 50, 51, 52,
                                   53, 54, 54, 54, 54, 54, 53, 52, 50, 48, 45, 42, 38, 34, 30, 26};
#define STAGED .table_px = STAGED_PX, .table_ticks = G_N_ELEMENTS(STAGED_PX)

// Between them they have every part of a rule, and every branch of the templates.
static const struct game games[] = {
    {"parabola", 50,
     .rule = {.launch = 5.686,
              .gravity_rise = 0.2645,
              .gravity_fall = 0.2645,
              .release = RELEASE_NONE}},
    {"cap", 60,
     .rule = {.launch = 4.75,
              .gravity_rise = 0.25,
              .gravity_fall = 0.25,
              .terminal = 3,
              .release = RELEASE_CAP,
              .release_value = 2}},
    {"dead stop", 60,
     .rule = {.launch = 4,
              .gravity_rise = 0.125,
              .gravity_fall = 0.375,
              .release = RELEASE_CAP,
              .release_value = 0}},
    {"scale once", 60,
     .rule = {.launch = 5.83,
              .gravity_rise = 0.25,
              .gravity_fall = 0.25,
              .release = RELEASE_SCALE_ONCE,
              .release_value = 0.6}},
    {"scale each tick", 60,
     .rule = {.launch = 5,
              .gravity_rise = 0.21,
              .gravity_fall = 0.3,
              .release = RELEASE_SCALE_EACH_TICK,
              .release_value = 0.8}},
    {"gravity to apex", 60,
     .rule = {.launch = 7.6,
              .gravity_rise = 0.3,
              .gravity_fall = 0.3,
              .release = RELEASE_GRAVITY_TO_APEX,
              .release_value = 0.9}},
    {"gravity to landing", 60,
     .rule = {.launch = 5.9,
              .gravity_rise = 0.22,
              .gravity_fall = 0.8,
              .terminal = 5,
              .release = RELEASE_GRAVITY_TO_LANDING,
              .release_value = 0.8}},
    {"hold", 60,
     .rule = {.launch = 2.9,
              .gravity_rise = 0.4,
              .gravity_fall = 0.4,
              .hold_ticks = 17,
              .release = RELEASE_HOLD}},
    {"hold without a release", 60,
     .rule = {.launch = 2.15, .gravity_rise = 0.2, .gravity_fall = 0.35, .hold_ticks = 8}},
    {"floating apex", 60,
     .rule = {.launch = 3.5,
              .gravity_rise = 0.25,
              .gravity_fall = 0.25,
              .apex_speed = 0.75,
              .gravity_apex = 0.125,
              .hold_ticks = 9,
              .release = RELEASE_GRAVITY_TO_APEX,
              .release_value = 0.45}},
    {"heavy apex", 60,
     .rule = {.launch = 3.4375,
              .gravity_rise = 0.0625,
              .gravity_fall = 0.3125,
              .apex_speed = 2,
              .gravity_apex = 0.3125,
              .terminal = 4}},
    {"thrust", 60,
     .rule = {.launch = 3.6,
              .gravity_rise = 0.35,
              .gravity_fall = 0.35,
              .thrust = 0.4,
              .thrust_ticks = 16.5,
              .release = RELEASE_HOLD}},
    {"thrust without a release, and a double with it", 60,
     .rule =
         {.launch = 4, .gravity_rise = 0.3, .gravity_fall = 0.4, .thrust = 0.2, .thrust_ticks = 12},
     .double_rule = {.launch = 3,
                     .gravity_rise = 0.3,
                     .gravity_fall = 0.4,
                     .thrust = 0.2,
                     .thrust_ticks = 12}},
    {"drag", 60,
     .rule = {.launch = 7,
              .gravity_rise = 0.22,
              .gravity_fall = 0.22,
              .drag = 0.04,
              .release = RELEASE_GRAVITY_TO_APEX,
              .release_value = 0.6}},
    {"steady", 60,
     .rule = {.launch = 2,
              .gravity_rise = 5,
              .gravity_fall = 5,
              .terminal = 3,
              .hold_ticks = 23,
              .release = RELEASE_HOLD}},
    {"table", 60,
     .rule = {.launch = 4.6, .gravity_rise = 0.2, .gravity_fall = 0.2, .terminal = 5, STAGED}},
    {"table with a release and a double", 60,
     .rule = {.launch = 4.6,
              .gravity_rise = 0.3,
              .gravity_fall = 0.3,
              .release = RELEASE_CAP,
              .release_value = 2,
              STAGED},
     .double_rule = {.launch = 4,
                     .gravity_rise = 0.3,
                     .gravity_fall = 0.3,
                     .release = RELEASE_CAP,
                     .release_value = 2}},
    {"double", 60,
     .rule = {.launch = 5.2,
              .gravity_rise = 0.3,
              .gravity_fall = 0.3,
              .release = RELEASE_CAP,
              .release_value = 3},
     .double_rule = {.launch = 4.1,
                     .gravity_rise = 0.3,
                     .gravity_fall = 0.3,
                     .release = RELEASE_CAP,
                     .release_value = 3}},
    {"double with its own gravity and hold", 60,
     .rule = {.launch = 5.2, .gravity_rise = 0.3, .gravity_fall = 0.3, .release = RELEASE_NONE},
     .double_rule = {.launch = 2.5, .gravity_rise = 0.2, .gravity_fall = 0.15, .hold_ticks = 6}},
};

// The button in each tenth of a second. The last state lasts.
static const char FULL_PRESS[] = "1";
static const char TAP[] = "10";
static const char LONGER_TAP[] = "110";
static const char THREE_PRESSES[] = "110111101";
enum { SECOND_PRESS_SLOT = 3 };

struct trial {
    const struct game *game;
    double rate, units_per_px, lift_px_tick;
    const char *presses;
};

static int steps_in(int slots, double rate)
{
    return slots * (int)rate / SLOTS_PER_SECOND;
}

static bool is_down(const char *presses, int step, double rate)
{
    size_t slot = (size_t)step * SLOTS_PER_SECOND / (size_t)rate;
    return presses[MIN(slot, strlen(presses) - 1)] == '1';
}

static void add_trial(struct trials *trials, GString *plan, struct trial trial)
{
    g_array_append_val(trials->list, trial);
    g_string_append_printf(plan, "%u %g %g ", trials->scripts->len - 1, trial.rate,
                           trial.lift_px_tick * trial.game->tick_rate * trial.units_per_px);
    for (int step = 0; step < steps_in(SLOTS, trial.rate); step++)
        g_string_append_c(plan, is_down(trial.presses, step, trial.rate) ? '1' : '0');
    g_string_append_c(plan, '\n');
}

static void add_script(struct trials *trials, GString *plan, const struct game *game,
                       struct export_target target, bool full_only)
{
    struct export_jump jump = {.source = "a \"name\" */ ]] {{rate}}\n\xe2\x80\xa8\xff.avi\\",
                               .tick_rate = game->tick_rate,
                               .tile_px = GAME_TILE_PX,
                               .rule = game->rule,
                               .has_double = game->double_rule.launch > 0,
                               .double_rule = game->double_rule};
    g_ptr_array_add(trials->scripts, export_code(&jump, target));
    const char *const presses[] = {FULL_PRESS, TAP, LONGER_TAP, THREE_PRESSES};
    struct trial trial = {game, target.rate, target.tile_size / GAME_TILE_PX, 0, FULL_PRESS};
    for (size_t i = 0; i < (full_only ? 1 : G_N_ELEMENTS(presses)); i++) {
        trial.presses = presses[i];
        add_trial(trials, plan, trial);
    }
    if (target.rate == game->tick_rate) {
        trial.presses = FULL_PRESS;
        trial.lift_px_tick = LIFT_PX_TICK;
        add_trial(trials, plan, trial);
    }
}

static bool is_parabola(const struct rule *rule)
{
    return rule->gravity_rise == rule->gravity_fall && rule->terminal == 0 &&
           rule->apex_speed == 0 && rule->hold_ticks == 0 && rule->thrust == 0 && rule->drag == 0 &&
           rule->table_ticks == 0;
}

struct trials trials_plan(enum engine engine, bool parabolas_only)
{
    static const double rates[] = {30, 50, 60, 120};
    struct trials trials = {g_ptr_array_new_with_free_func(g_free),
                            g_array_new(FALSE, FALSE, sizeof(struct trial))};
    g_autoptr(GString) plan = g_string_new(NULL);
    for (size_t g = 0; g < G_N_ELEMENTS(games); g++) {
        if (parabolas_only && (!is_parabola(&games[g].rule) || games[g].double_rule.launch > 0))
            continue;
        for (size_t r = 0; r < G_N_ELEMENTS(rates); r++) {
            struct export_target target = {engine, engine == ENGINE_UNITY ? 1.5 : 24, rates[r]};
            add_script(&trials, plan, &games[g], target, parabolas_only);
        }
    }
    assert_true(g_file_set_contents("plan.txt", plan->str, -1, NULL));
    return trials;
}

// Heights in game pixels, from takeoff until the last one above the floor.
struct path {
    double heights[SLOTS * 120 / SLOTS_PER_SECOND + 1];
    int count;
    double rate;
};

static bool extend(struct path *path, const struct trial *trial, double height_px)
{
    const double floor_px = trial->lift_px_tick * path->count + 0.5;
    if (height_px <= floor_px || path->count > steps_in(SLOTS, path->rate))
        return false;
    path->heights[path->count++] = height_px;
    return true;
}

static struct path game_path(const struct trial *trial)
{
    const struct game *game = trial->game;
    struct path path = {.count = 1, .rate = game->tick_rate};
    struct rule rule = game->rule;
    rule.launch += trial->lift_px_tick;
    double lifted_px[G_N_ELEMENTS(STAGED_PX)];
    for (int row = 0; row < rule.table_ticks; row++)
        lifted_px[row] = rule.table_px[row] + (row + 1) * trial->lift_px_tick;
    rule.table_px = lifted_px;
    struct flight flight = {0};
    bool doubles = trial->presses == THREE_PRESSES && game->double_rule.launch > 0;
    do {
        int tick = path.count - 1;
        if (doubles && tick == steps_in(SECOND_PRESS_SLOT, path.rate)) {
            rule = game->double_rule;
            flight = (struct flight){.height_px = flight.height_px};
        }
        rule_step(&rule, &flight, is_down(trial->presses, tick, path.rate));
    } while (extend(&path, trial, flight.height_px));
    return path;
}

static struct path engine_path(const struct trial *trial, const char *line)
{
    struct path path = {.count = 1, .rate = trial->rate};
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    assert_int_equal(g_strv_length(words), 1 + steps_in(SLOTS, trial->rate));
    for (char **word = words + 1; *word; word++)
        if (!extend(&path, trial, g_ascii_strtod(*word, NULL) / trial->units_per_px))
            break;
    return path;
}

struct rise {
    double height_px;
    double first_s, last_s; // at the top, which may be level
};

static struct rise rise_from(const struct path *path, int slot)
{
    const double level_px = 0.01;
    int start = steps_in(slot, path->rate);
    int top = start;
    for (int i = start; i < path->count; i++)
        if (path->heights[i] > path->heights[top] + level_px)
            top = i;
    int level = 0;
    while (top + level + 1 < path->count &&
           path->heights[top + level + 1] > path->heights[top] - level_px)
        level++;
    return (struct rise){path->heights[top] - path->heights[start], top / path->rate,
                         (top + level) / path->rate};
}

static void expect(const struct trial *trial, const char *what, double error, double limit)
{
    if (!(fabs(error) <= limit))
        fail_msg("%s at %g Hz, button %s, lift %g: %s is off by %g", trial->game->name, trial->rate,
                 trial->presses, trial->lift_px_tick, what, error);
}

static void judge(const struct trial *trial, const char *line)
{
    struct path game = game_path(trial);
    struct path engine = engine_path(trial, line);
    if (game.rate == engine.rate) {
        expect(trial, "the landing, in ticks,", engine.count - game.count, 1);
        for (int i = 0; i < MIN(game.count, engine.count); i++)
            expect(trial, "a tick's height", engine.heights[i] - game.heights[i], 0.25);
        return;
    }
    bool doubles = trial->presses == THREE_PRESSES && trial->game->double_rule.launch > 0;
    struct rise wanted = rise_from(&game, doubles ? SECOND_PRESS_SLOT : 0);
    struct rise got = rise_from(&engine, doubles ? SECOND_PRESS_SLOT : 0);
    double longer_step_s = 1.001 / fmin(game.rate, engine.rate);
    double late_s = fmax(fmax(got.first_s - wanted.last_s, wanted.first_s - got.last_s), 0);
    expect(trial, "the height", got.height_px - wanted.height_px,
           trial->presses == FULL_PRESS ? 0.25 : 1);
    expect(trial, "the apex, in steps,", late_s / longer_step_s, 1);
    expect(trial, "the landing, in steps,",
           ((engine.count - 0.5) / engine.rate - (game.count - 0.5) / game.rate) / longer_step_s,
           trial->presses == FULL_PRESS ? 1.5 : 2.5);
}

void trials_judge(struct trials *trials, const char *output)
{
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    guint judged = 0;
    for (char **line = lines; *line; line++) {
        if (!g_str_has_prefix(*line, "heights "))
            continue;
        assert_true(judged < trials->list->len);
        judge(&g_array_index(trials->list, struct trial, judged++), *line);
    }
    assert_int_equal(judged, trials->list->len);
    g_ptr_array_unref(trials->scripts);
    g_array_unref(trials->list);
}
