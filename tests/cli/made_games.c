#include "cli/made_games.h"

#include "support/check.h"
#include "support/files.h"
#include "support/shell.h"

#include <math.h>
#include <string.h>

struct made_game original(void)
{
    return (struct made_game){.rules = {{.launch = 5.25,
                                         .gravity_rise = 0.25,
                                         .gravity_fall = 0.5,
                                         .terminal = 5,
                                         .release = RELEASE_CAP,
                                         .release_value = 2.25}},
                              .rate = 60,
                              .tile_px = 16,
                              .doubt_share = 0.004,
                              .grade = GRADE_GOOD};
}

static struct estimate estimate_in(struct made_game game, double value)
{
    return (struct estimate){.value = value,
                             .low = value * (1 - game.doubt_share),
                             .high = value * (1 + game.doubt_share)};
}

void save_report(const char *path, struct made_game game)
{
    struct model models[2];
    int count = game.rules[1].launch > 0 ? 2 : 1;
    for (int i = 0; i < count; i++) {
        const struct rule *rule = &game.rules[i];
        models[i] = (struct model){.kind = game.kinds[i],
                                   .rule = *rule,
                                   .jump_count = 5,
                                   .shortest_height_px = game.shortest_px,
                                   .speed_x_px_tick = 0.2,
                                   .replay_rms_px = game.rms_px};
        for (enum part part = 0; part <= PART_COUNT; part++) {
            double value =
                part < PART_COUNT ? rule->values[part] : rule->launch + rule->gravity_rise / 2;
            *(part < PART_COUNT ? &models[i].estimates[part] : &models[i].takeoff_speed) =
                estimate_in(game, value);
        }
    }
    struct summary arc = rule_summary(&game.rules[0], HELD);
    struct measurement measurement = {
        .video_path = path,
        .clock = {.fps = game.fps > 0 ? game.fps : game.rate, .tick_rate = game.rate},
        .tiles = {.source = game.tile_assumed ? TILE_ASSUMED : TILE_GIVEN, .size_px = game.tile_px},
        .video.grid = {.scale_x = game.scale, .scale_y = game.scale},
        .steering = {.top_speed = estimate_in(game, game.top_speed),
                     .run_speed = estimate_in(game, game.run_speed),
                     .easings[PHASE_START] = game.start},
        .choice = {.count = 1},
        .grade = {game.grade, "This is why.", game.grade == GRADE_GOOD ? NULL : "Do this."},
        .analysis = {.jumps = &(struct jump){.model = 0},
                     .models = models,
                     .model_count = count,
                     .has_article = true,
                     .article = {.height_px = game.foot_height_px ? game.foot_height_px
                                                                  : round(arc.height_px),
                                 .seconds_to_apex = arc.ticks_to_apex / game.rate}},
        .presentation = {.name = game.name, .player_height_px = 1.5 * game.tile_px}};
    if (game.warning)
        notes_warn(&measurement.notes, game.warning, "Something is amiss.");
    json_auto_t *json = report_json(&measurement);
    g_autofree char *text = report_json_text(json);
    write_text(path, text);
    notes_free(&measurement.notes);
}

int original_enter(void **state)
{
    scratch_enter(state);
    save_report("original.json", original());
    return 0;
}

char *words_of(const char *arguments)
{
    struct outcome outcome = run_jumpscope("compare %s", arguments);
    assert_int_equal(outcome.status, 0);
    g_auto(GStrv) words = g_regex_split_simple("\\s+", outcome.out, 0, 0);
    outcome_free(&outcome);
    return g_strjoinv(" ", words);
}

void expect_words(const char *arguments, const char *words)
{
    g_autofree char *text = words_of(arguments);
    if (!strstr(text, words))
        fail_msg("no '%s' in:\n%s", words, text);
}

void expect_no_words(const char *arguments, const char *words)
{
    g_autofree char *text = words_of(arguments);
    if (strstr(text, words))
        fail_msg("'%s' in:\n%s", words, text);
}
