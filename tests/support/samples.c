#include "support/samples.h"

#include <jansson.h>
#include <stdlib.h>

const struct sample_clip sample_clips[SAMPLE_CLIP_COUNT] = {
    {"article", game_article},
    {"meadow", game_meadow},
    {"cavern", game_cavern},
};

const char *game_jump_kind_name(enum game_jump_kind kind)
{
    static const char *const names[] = {
        [GAME_FULL] = "full",     [GAME_SHORT] = "short",  [GAME_BUMP] = "bump",
        [GAME_DOUBLE] = "double", [GAME_DROP] = "fall",    [GAME_STOMP] = "bounce",
        [GAME_SPRING] = "bounce", [GAME_KNOCK] = "bounce",
    };
    return names[kind];
}

static json_t *real_unless_zero(double value)
{
    return value > 0 ? json_real(value) : NULL;
}

static json_t *describe_rule(const struct game_rule *rule)
{
    // This game caps the speed after gravity has acted; a report gives the cap before.
    double cap = rule->release_speed > 0 ? rule->release_speed + rule->gravity_rise : 0;
    return json_pack("{s:f, s:f, s:f, s:o*, s:o*, s:o*}", "launch", rule->launch, "gravity_rise",
                     rule->gravity_rise, "gravity_fall", rule->gravity_fall, "terminal",
                     real_unless_zero(rule->terminal), "cap_on_release", real_unless_zero(cap),
                     "gravity_after_release", real_unless_zero(rule->release_gravity));
}

static json_t *describe_jump(const struct game_jump *jump)
{
    return json_pack("{s:s, s:i, s:i, s:i, s:i}", "kind", game_jump_kind_name(jump->kind),
                     "takeoff_frame", jump->takeoff, "apex_frame", jump->apex, "landing_frame",
                     jump->landing, "height_px", jump->height_px);
}

char *game_expected_json(const struct game *game)
{
    json_t *jumps = json_array();
    for (int i = 0; i < game->jump_count; i++)
        json_array_append_new(jumps, describe_jump(&game->jumps[i]));

    struct box box = game->truth[0].box;
    json_t *expected = json_pack("{s:i, s:i, s:i, s:o, s:o, s:o}", "frames", game->tick_count,
                                 "fps", game->options.fps, "tile_px", GAME_TILE_PX, "sprite",
                                 json_sprintf("%d,%d,%d,%d", box.x, box.y, box.width, box.height),
                                 "rule", describe_rule(&game->options.rule), "jumps", jumps);
    char *dump = json_dumps(expected, JSON_INDENT(2));
    char *text = g_strconcat(dump, "\n", NULL);
    free(dump);
    json_decref(expected);
    return text;
}
