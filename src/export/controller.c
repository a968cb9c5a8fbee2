#include "export/controller.h"

#include "export/jumps.h"
#include "export/running.h"

#include <math.h>
#include <string.h>

// Usual in today's games. A recording cannot show a buffer at all.
static const double DEFAULT_COYOTE_S = 0.08;
static const double DEFAULT_BUFFER_S = 0.08;
// A constant is known no better than this share, or the first comment names it.
static const double LOOSE_SHARE = 0.05;
enum { MOST_JUMPS = MOST_GROUND_JUMPS + 2 };

static double figure_of(const struct export_character *source, enum move_kind kind,
                        enum move_figure figure)
{
    return character_move(source->moves, source->move_count, kind, figure);
}

static const struct rule *usual_rule(const struct export_character *source)
{
    return source->character.jumps[source->character.usual_jump].rule;
}

static struct named_jump jump_like(const struct export_character *source, const struct rule *own,
                                   const char *name, double rate)
{
    const struct rule *usual = usual_rule(source);
    struct rule rule = *usual;
    static const enum part OWN[] = {PART_LAUNCH, PART_HOLD, PART_GRAVITY_RISE, PART_GRAVITY_FALL};
    for (size_t i = 0; i < G_N_ELEMENTS(OWN); i++)
        rule.values[OWN[i]] = own->values[OWN[i]];
    rule.release_value = own->release == usual->release ? own->release_value : usual->release_value;
    rule.table_ticks = own == usual ? usual->table_ticks : 0;
    return (struct named_jump){name, retime_rule(&rule, source->tick_rate / rate),
                               .has_own_release = rule.release_value != usual->release_value};
}

static struct named_jump ground_jump(const struct export_character *source, int index, double rate)
{
    static const char *const NAMES[MOST_GROUND_JUMPS] = {"slow_jump", "walking_jump",
                                                         "jogging_jump", "running_jump"};
    const struct character *character = &source->character;
    const struct ground_jump *own = &character->jumps[index];
    const char *name = NAMES[index == character->jump_count - 1 ? MOST_GROUND_JUMPS - 1 : index];
    bool is_usual = index == character->usual_jump;
    struct named_jump jump = jump_like(source, own->rule, is_usual ? "jump" : name, rate);
    jump.is_slower = index < character->usual_jump;
    jump.threshold_px_tick = is_usual ? 0 : own[jump.is_slower].from_speed;
    jump.seen_once = !model_recurs(&source->models[own->model]);
    return jump;
}

static bool has_double(const struct export_character *source)
{
    const struct character *character = &source->character;
    return character->double_rule && model_recurs(&source->models[character->double_model]) &&
           retime_lands(character->double_rule);
}

static void write_jumps(struct script *script, const struct export_character *source)
{
    const struct character *character = &source->character;
    struct named_jump jumps[MOST_JUMPS];
    int count = 0;
    for (int i = character->usual_jump; i >= 0; i--)
        jumps[count++] = ground_jump(source, i, script->rate);
    for (int i = character->usual_jump + 1; i < character->jump_count; i++)
        jumps[count++] = ground_jump(source, i, script->rate);
    if (has_double(source))
        jumps[count++] = jump_like(source, character->double_rule, "double_jump", script->rate);
    struct rule wall = *usual_rule(source);
    wall.launch = figure_of(source, MOVE_WALL_JUMP, MOVE_LAUNCH);
    if (wall.launch > 0 && retime_lands(&wall) &&
        figure_of(source, MOVE_WALL_JUMP, MOVE_LAUNCH_X) >= 0)
        jumps[count++] = jump_like(source, &wall, "wall_jump", script->rate);
    jumps_write(script, jumps, count);
    for (int i = 0; i < count; i++)
        retime_free(&jumps[i].stepped);
}

static void write_forgiveness(struct script *script, const struct export_character *source)
{
    double late_ticks = figure_of(source, MOVE_LATE_JUMP, MOVE_TICKS_LATE);
    script->next_group = "Forgiveness";
    g_autofree char *remark = g_strconcat(
        late_ticks > 0 ? "a jump worked" : "default; a jump works",
        " this many seconds after a ledge",
        g_hash_table_contains(script->values, "wall_jump") ? "; also for walls" : "", NULL);
    script_add_setting(script, "coyote_time",
                       late_ticks > 0 ? late_ticks / source->tick_rate : DEFAULT_COYOTE_S, remark);
    script_add_setting(script, "buffer_time", DEFAULT_BUFFER_S,
                       "default; a press counts this many seconds before a landing");
}

static void write_moves(struct script *script, const struct export_character *source)
{
    double slide = figure_of(source, MOVE_WALL_SLIDE, MOVE_SPEED);
    double speed = figure_of(source, MOVE_DASH, MOVE_SPEED);
    double ticks = figure_of(source, MOVE_DASH, MOVE_TICKS);
    double mean = figure_of(source, MOVE_DASH, MOVE_DISTANCE) / ticks;
    bool dashes = speed > 0 && ticks > 0 && mean > 0;
    script->next_group = "Wall slide";
    if (slide >= 0)
        script_add_setting(script, "wall_slide_speed", script_tiles_s(script, slide),
                           "tiles a second");
    script->next_group = "Dash";
    if (dashes) {
        script_add_setting(script, "dash_time", ticks / source->tick_rate, "seconds");
        script_add_setting(script, "dash_speed", script_tiles_s(script, speed), "tiles a second");
        script_add_setting(script, "dash_end_speed",
                           script_tiles_s(script, CLAMP(2 * mean - speed, 0, speed)),
                           "gives the distance that was measured");
    }
    const struct condition moves[] = {{"slide", slide >= 0}, {"dash", dashes}};
    template_set_conditions(script->values, moves, G_N_ELEMENTS(moves));
}

static void add_if_loose(GString *list, const char *label, const struct estimate *estimate)
{
    double share = (estimate->high - estimate->low) / 2 / estimate->value;
    if (share > LOOSE_SHARE)
        g_string_append_printf(list, "%s%s by %.0f%%", list->len ? ", " : "", label, 100 * share);
}

static void say_what_is_left_out(struct script *script, const struct export_character *source)
{
    g_autoptr(GString) list = g_string_new(NULL);
    script_say_if_double_left_out(script, has_double(source) ? 0 : source->doubles_seen);
    for (enum move_kind kind = 0; kind < MOVE_KIND_COUNT; kind++) {
        int seen = 0;
        for (int i = 0; i < source->move_count; i++)
            seen += source->moves[i].kind == kind;
        if (seen == 1)
            g_string_append_printf(list, ", a %s", move_kind_names[kind]);
    }
    if (list->len)
        script_say(script, "Left out, as seen only once: %s. Record each move twice or more.",
                   g_strdelimit(list->str + strlen(", "), "_", ' '));
}

static void write_heading(struct script *script, const struct export_character *source)
{
    g_autofree char *name = dialect_comment_text(source->source, MOST_NAME_CHARACTERS);
    script_say(script, "The character in %s, as jumpscope measured it.", name);
    dialect_append_grade(script->heading, script->dialect, source->grade);
    script_say_if_tile_assumed(script, source->tile_assumed);
    const struct model *usual =
        &source->models[source->character.jumps[source->character.usual_jump].model];
    g_autoptr(GString) loose = g_string_new(NULL);
    for (enum part part = 0; part < PART_COUNT; part++)
        if (rule_has_value(&usual->rule, part))
            add_if_loose(loose, rule_label(&usual->rule, part), &usual->estimates[part]);
    for (enum phase phase = 0; phase < PHASE_COUNT; phase++)
        add_if_loose(loose, phase_infos[phase].label,
                     &source->character.steering.easings[phase].estimate);
    if (loose->len)
        script_say(script, "Doubt: the clip leaves open the %s.", loose->str);
    if (usual->rule.release == RELEASE_NONE)
        script_say(script, "Doubt: no short jump was measured, so letting go changes nothing.");
    say_what_is_left_out(script, source);
    for (char *const *warning = source->warnings; *warning; warning++)
        script_say(script, "Warning: %s", *warning);
}

bool controller_check(const struct export_character *character, struct export_target target,
                      struct failure *failure)
{
    for (int i = 0; i < character->character.jump_count; i++) {
        struct export_jump jump = {character->source, character->tick_rate, character->tile_px,
                                   .rule = *character->character.jumps[i].rule};
        if (!export_check(&jump, target, failure))
            return false;
    }
    return true;
}

struct script controller_script(const struct export_character *source, struct export_target target)
{
    struct script script = script_new(target, source->tile_px, source->tick_rate, "character");
    template_take(script.values, "controller", g_strdup(""));
    write_heading(&script, source);
    write_jumps(&script, source);
    write_forgiveness(&script, source);
    struct kick kick =
        character_kick(&source->character, source->moves, source->move_count, source->tick_rate);
    running_write(&script, &source->character,
                  g_hash_table_contains(script.values, "wall_jump") ? &kick : NULL);
    write_moves(&script, source);
    return script;
}

char *controller_code(const struct export_character *character, struct export_target target)
{
    struct script script = controller_script(character, target);
    return script_finish(&script);
}
