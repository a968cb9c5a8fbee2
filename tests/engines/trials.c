#include "engines/trials.h"

#include "engines/rules.h"
#include "support/check.h"

#include <math.h>
#include <string.h>

enum { SLOTS_PER_SECOND = 10, SLOTS = 16 };

static const double LIFT_PX_TICK = 0.707;

// The button in each tenth of a second. The last state lasts.
static const char FULL_PRESS[] = "1";
static const char TAP[] = "10";
static const char LONGER_TAP[] = "110";
static const char THREE_PRESSES[] = "110111101";
enum { SECOND_PRESS_SLOT = 3 };

struct trial {
    const struct tried_game *game;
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

static void add_script(struct trials *trials, GString *plan, const struct tried_game *game,
                       struct export_target target, bool full_only)
{
    struct export_jump jump = {.source = "a \"name\" */ ]] {{rate}}\n\xe2\x80\xa8\xff.avi\\",
                               .tick_rate = game->tick_rate,
                               .tile_px = TRIED_TILE_PX,
                               .rule = game->rule,
                               .has_double = game->double_rule.launch > 0,
                               .double_rule = game->double_rule};
    g_ptr_array_add(trials->scripts, export_code(&jump, target));
    const char *const presses[] = {FULL_PRESS, TAP, LONGER_TAP, THREE_PRESSES};
    struct trial trial = {game, target.rate, target.tile_size / TRIED_TILE_PX, 0, FULL_PRESS};
    for (size_t i = 0; i < (full_only ? 1 : G_N_ELEMENTS(presses)); i++) {
        trial.presses = presses[i];
        add_trial(trials, plan, trial);
    }
    bool has_platforms = target.engine != ENGINE_GAMEMAKER && target.engine != ENGINE_PHASER &&
                         target.engine != ENGINE_PYGAME;
    if (target.rate == game->tick_rate && has_platforms) {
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
    for (int g = 0; g < tried_game_count; g++) {
        if (parabolas_only &&
            (!is_parabola(&tried_games[g].rule) || tried_games[g].double_rule.launch > 0))
            continue;
        for (size_t r = 0; r < G_N_ELEMENTS(rates); r++) {
            struct export_target target = {engine, engine == ENGINE_UNITY ? 1.5 : 24, rates[r],
                                           NULL};
            add_script(&trials, plan, &tried_games[g], target, parabolas_only);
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
    const struct tried_game *game = trial->game;
    struct path path = {.count = 1, .rate = game->tick_rate};
    struct rule rule = game->rule;
    rule.launch += trial->lift_px_tick;
    double lifted_px[MOST_TABLE_TICKS];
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
