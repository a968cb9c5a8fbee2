#include "export/controller.h"

#include "base/asset.h"
#include "export/scale.h"
#include "export/template.h"

#include <math.h>
#include <string.h>

// Usual in today's games. A recording cannot show a buffer at all.
static const double DEFAULT_GRACE_S = 0.08;
static const double DEFAULT_BUFFER_S = 0.08;
// A constant is known no better than this share, or the first comment names it.
static const double LOOSE_SHARE = 0.05;
enum { MOST_JUMPS = MOST_GROUND_JUMPS + 2 };

struct named_jump {
    char name[16];
    struct stepped_rule stepped;
    double from_speed;
    bool seen_once;
};

struct controller {
    const struct export_character *source;
    struct scale scale;
    double ticks_per_step;
    struct named_jump jumps[MOST_JUMPS]; // those from the ground first
    int jump_count;
    const struct rule *usual; // whose parts the others share
    struct kick kick;
    bool holds, trims;
};

static double figure_of(const struct controller *controller, enum move_kind kind,
                        enum move_figure figure)
{
    return character_move(controller->source->moves, controller->source->move_count, kind, figure);
}

// From pixels a tick.
static double speed_of(const struct controller *controller, double px_tick)
{
    return px_tick * controller->scale.units_per_px * controller->source->tick_rate;
}

// Each jump has its own launch, hold, gravities and release. The rest is the usual jump's.
static struct named_jump *add_jump(struct controller *controller, const struct rule *own,
                                   const char *name)
{
    const struct character *character = &controller->source->character;
    const struct rule *usual = character->jumps[character->usual_jump].rule;
    struct rule rule = *usual;
    static const enum part OWN[] = {PART_LAUNCH, PART_HOLD, PART_GRAVITY_RISE, PART_GRAVITY_FALL};
    for (size_t i = 0; i < G_N_ELEMENTS(OWN); i++)
        rule.values[OWN[i]] = own->values[OWN[i]];
    rule.release_value = own->release == usual->release ? own->release_value : usual->release_value;
    rule.table_ticks = own == usual ? usual->table_ticks : 0;
    struct named_jump *jump = &controller->jumps[controller->jump_count++];
    jump->stepped = retime_rule(&rule, controller->ticks_per_step);
    g_strlcpy(jump->name, name, sizeof jump->name);
    controller->holds |= jump->stepped.rule.hold_ticks > 1;
    controller->trims |= jump->stepped.release_trim != 0;
    return jump;
}

static void add_jumps(struct controller *controller)
{
    const struct character *character = &controller->source->character;
    const struct model *models = controller->source->models;
    for (int i = 0; i < character->jump_count; i++) {
        g_autofree char *name = g_strdup_printf("JUMP_%d", i + 1);
        struct named_jump *jump = add_jump(controller, character->jumps[i].rule, name);
        jump->from_speed = speed_of(controller, character->jumps[i].from_speed);
        jump->seen_once = !model_recurs(&models[character->jumps[i].model]);
    }
    controller->usual = &controller->jumps[character->usual_jump].stepped.rule;
    if (character->double_rule && model_recurs(&models[character->double_model]) &&
        retime_lands(character->double_rule))
        add_jump(controller, character->double_rule, "DOUBLE_JUMP");
    struct rule wall = *character->jumps[character->usual_jump].rule;
    wall.launch = figure_of(controller, MOVE_WALL_JUMP, MOVE_LAUNCH);
    if (wall.launch > 0 && retime_lands(&wall) &&
        figure_of(controller, MOVE_WALL_JUMP, MOVE_LAUNCH_X) >= 0)
        add_jump(controller, &wall, "WALL_JUMP");
}

static bool has_jump(const struct controller *controller, const char *name)
{
    for (int i = 0; i < controller->jump_count; i++)
        if (g_str_equal(controller->jumps[i].name, name))
            return true;
    return false;
}

static bool has_dash(const struct controller *controller)
{
    return figure_of(controller, MOVE_DASH, MOVE_SPEED) > 0 &&
           figure_of(controller, MOVE_DASH, MOVE_TICKS) > 0 &&
           figure_of(controller, MOVE_DASH, MOVE_DISTANCE) > 0;
}

static void set_conditions(GHashTable *values, const struct controller *controller)
{
    const struct rule *rule = controller->usual;
    bool slide = figure_of(controller, MOVE_WALL_SLIDE, MOVE_SPEED) >= 0;
    int ground_jumps = controller->source->character.jump_count;
    const struct condition conditions[] = {
        {"cut", rule->release != RELEASE_NONE},
        {parameter_of(PART_RELEASE, rule->release)->key, rule_has_value(rule, PART_RELEASE)},
        {"release", rule_has_value(rule, PART_RELEASE)},
        {"trim", controller->trims},
        {"hold", controller->holds},
        {"thrust", rule->thrust > 0},
        {"lasts", rule->thrust_lasts},
        {"drag", rule->drag > 0},
        {"apex", rule->apex_speed > 0},
        {"terminal", rule->terminal > 0},
        {"jump_2", ground_jumps >= 2},
        {"jump_3", ground_jumps >= 3},
        {"jump_4", ground_jumps >= 4},
        {"double", has_jump(controller, "DOUBLE_JUMP")},
        {"wall_jump", has_jump(controller, "WALL_JUMP")},
        {"kick_hold", has_jump(controller, "WALL_JUMP") && controller->kick.hold_ticks > 0},
        {"slide", slide},
        {"wall", slide || has_jump(controller, "WALL_JUMP")},
        {"dash", has_dash(controller)},
        {"run", controller->source->character.steering.run_speed.value > 0},
    };
    template_set_conditions(values, conditions, G_N_ELEMENTS(conditions));
}

static void add_field(GArray *fields, const char *name, double value)
{
    struct field field = {name, value};
    g_array_append_val(fields, field);
}

static void append_jump(GString *text, const struct controller *controller,
                        const struct named_jump *jump)
{
    const struct scale *scale = &controller->scale;
    const struct rule *rule = &jump->stepped.rule;
    g_autoptr(GArray) fields = g_array_new(FALSE, FALSE, sizeof(struct field));
    add_field(fields, "above", jump->from_speed);
    add_field(fields, "speed", scale_value(scale, rule, PART_LAUNCH));
    add_field(fields, "rise", scale_value(scale, rule, PART_GRAVITY_RISE));
    add_field(fields, "fall", scale_value(scale, rule, PART_GRAVITY_FALL));
    if (controller->holds)
        add_field(fields, "hold", scale_value(scale, rule, PART_HOLD));
    if (rule_has_value(controller->usual, PART_RELEASE))
        add_field(fields, "release", scale_value(scale, rule, PART_RELEASE));
    if (controller->trims)
        add_field(fields, "trim", jump->stepped.release_trim * scale->units_per_px * scale->rate);
    g_autoptr(GString) remark =
        g_string_new(jump->seen_once ? "Seen only once: up " : "Measured: up ");
    scale_append_arc(remark, scale, &jump->stepped);
    dialect_append_record(text, scale->dialect, "jump_rule", jump->name, fields, remark->str);
}

static char *jumps_text(const struct controller *controller)
{
    static const enum part SHARED[] = {PART_TERMINAL, PART_APEX_SPEED,   PART_GRAVITY_APEX,
                                       PART_THRUST,   PART_THRUST_TICKS, PART_DRAG};
    GString *text = g_string_new(NULL);
    for (int i = 0; i < controller->jump_count; i++)
        append_jump(text, controller, &controller->jumps[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(SHARED); i++)
        if (rule_has_value(controller->usual, SHARED[i]))
            dialect_append_constant(
                text, controller->scale.dialect, parameter_of(SHARED[i], RELEASE_NONE)->constant,
                scale_value(&controller->scale, controller->usual, SHARED[i]), "measured");
    return g_string_free(text, FALSE);
}

static void append_easing(GString *text, const struct controller *controller, const char *name,
                          struct easing easing, bool measured)
{
    double rate = controller->scale.rate;
    double value = easing.estimate.value;
    double step_share =
        easing.law == LAW_INSTANT ? 1 : 1 - pow(1 - value, controller->ticks_per_step);
    g_autoptr(GArray) fields = g_array_new(FALSE, FALSE, sizeof(struct field));
    add_field(fields, "acceleration",
              easing.law == LAW_LINEAR ? speed_of(controller, value) * controller->source->tick_rate
                                       : 0);
    add_field(fields, "drag", easing.law == LAW_LINEAR ? 0 : step_share * rate);
    g_autofree char *remark =
        g_strdup_printf(measured ? "Measured: %s" : "Default, as the clip does not show it: %s",
                        law_names[easing.law]);
    dialect_append_record(text, controller->scale.dialect, "easing", name, fields, remark);
}

static char *steering_text(const struct controller *controller)
{
    const struct character *character = &controller->source->character;
    const struct dialect *dialect = controller->scale.dialect;
    GString *text = g_string_new(NULL);
    double top_speed =
        character_top_speed(character, controller->source->tile_px, controller->source->tick_rate);
    dialect_append_constant(text, dialect, "TOP_SPEED", speed_of(controller, top_speed),
                            character->steering.top_speed.value > 0
                                ? "measured"
                                : "default, as the clip does not show it");
    if (character->steering.run_speed.value > 0)
        dialect_append_constant(text, dialect, "RUN_SPEED",
                                speed_of(controller, character->steering.run_speed.value),
                                "measured");
    for (enum phase phase = 0; phase < PHASE_COUNT; phase++)
        append_easing(text, controller, phase_infos[phase].constant,
                      steering_easing(&character->steering, phase),
                      character->steering.easings[phase].law != LAW_UNKNOWN);
    return g_string_free(text, FALSE);
}

static void append_kick(GString *text, const struct controller *controller)
{
    const struct dialect *dialect = controller->scale.dialect;
    const struct kick *seen = &controller->source->character.steering.kick;
    const struct kick *kick = &controller->kick;
    dialect_append_constant(text, dialect, "WALL_KICK_SPEED", speed_of(controller, kick->speed),
                            "measured");
    if (kick->hold_ticks > 0)
        dialect_append_constant(text, dialect, "WALL_KICK_TIME",
                                kick->hold_ticks / controller->source->tick_rate,
                                "measured: the keys do not steer for this long");
    append_easing(text, controller, "WALL_KICK_STOP", kick->stop, seen->stop.law != LAW_UNKNOWN);
    append_easing(text, controller, "WALL_KICK_TURN", kick->turn, seen->turn.law != LAW_UNKNOWN);
}

static char *moves_text(const struct controller *controller)
{
    const struct dialect *dialect = controller->scale.dialect;
    double tick_rate = controller->source->tick_rate;
    double late_ticks = figure_of(controller, MOVE_LATE_JUMP, MOVE_TICKS_LATE);
    GString *text = g_string_new(NULL);
    dialect_append_constant(
        text, dialect, "GRACE_TIME", late_ticks > 0 ? late_ticks / tick_rate : DEFAULT_GRACE_S,
        late_ticks > 0 ? "measured: a jump works at least this long after a ledge"
                       : "default: a jump works this long after a ledge");
    dialect_append_constant(text, dialect, "BUFFER_TIME", DEFAULT_BUFFER_S,
                            "default: a press counts this long before a landing");
    double slide = figure_of(controller, MOVE_WALL_SLIDE, MOVE_SPEED);
    if (slide >= 0)
        dialect_append_constant(text, dialect, "WALL_SLIDE_SPEED", speed_of(controller, slide),
                                "measured");
    if (has_jump(controller, "WALL_JUMP"))
        append_kick(text, controller);
    if (has_dash(controller)) {
        double speed = figure_of(controller, MOVE_DASH, MOVE_SPEED);
        double ticks = figure_of(controller, MOVE_DASH, MOVE_TICKS);
        double mean = figure_of(controller, MOVE_DASH, MOVE_DISTANCE) / ticks;
        dialect_append_constant(text, dialect, "DASH_TIME", ticks / tick_rate, "measured");
        dialect_append_constant(text, dialect, "DASH_SPEED", speed_of(controller, speed),
                                "measured");
        dialect_append_constant(text, dialect, "DASH_END_SPEED",
                                speed_of(controller, CLAMP(2 * mean - speed, 0, speed)),
                                "gives the distance that was measured");
    }
    return g_string_free(text, FALSE);
}

static void add_if_loose(GString *list, const char *label, const struct estimate *estimate)
{
    double share = (estimate->high - estimate->low) / 2 / estimate->value;
    if (share > LOOSE_SHARE)
        g_string_append_printf(list, "%s%s by %.0f%%",
                               list->len ? ", " : "Doubt: the clip leaves open the ", label,
                               100 * share);
}

static void append_left_out(GString *text, const struct controller *controller)
{
    const struct export_character *source = controller->source;
    g_autoptr(GString) list = g_string_new(NULL);
    if (source->character.double_rule &&
        !model_recurs(&source->models[source->character.double_model]))
        g_string_append(list, ", a double jump");
    for (enum move_kind kind = 0; kind < MOVE_KIND_COUNT; kind++) {
        int seen = 0;
        for (int i = 0; i < source->move_count; i++)
            seen += source->moves[i].kind == kind;
        if (seen == 1)
            g_string_append_printf(list, ", a %s", move_kind_names[kind]);
    }
    if (list->len == 0)
        return;
    g_autofree char *words =
        g_strdup_printf("Left out, as seen only once: %s. Record each move twice or more.",
                        g_strdelimit(list->str + strlen(", "), "_", ' '));
    dialect_append_comment(text, controller->scale.dialect, words);
}

static char *heading_text(const struct controller *controller)
{
    const struct export_character *source = controller->source;
    const struct dialect *dialect = controller->scale.dialect;
    g_autofree char *name = dialect_comment_text(source->source, MOST_NAME_CHARACTERS);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s The character in %s, as jumpscope measured it.", dialect->comment,
                    name);
    dialect_append_grade(text, dialect, source->grade);
    scale_append_units(text, &controller->scale);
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
        dialect_append_comment(text, dialect, g_string_append_c(loose, '.')->str);
    if (usual->rule.release == RELEASE_NONE)
        dialect_append_comment(text, dialect,
                               "Doubt: no short jump was seen, so letting go changes nothing.");
    append_left_out(text, controller);
    for (char *const *warning = source->warnings; *warning; warning++) {
        g_autofree char *words = g_strconcat("Warning: ", *warning, NULL);
        dialect_append_comment(text, dialect, words);
    }
    return g_string_free(text, FALSE);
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

char *controller_code(const struct export_character *character, struct export_target target)
{
    struct controller controller = {character, .scale = scale_of(target, character->tile_px)};
    controller.ticks_per_step = character->tick_rate / controller.scale.rate;
    controller.kick = character_kick(&character->character, character->moves, character->move_count,
                                     character->tick_rate);
    add_jumps(&controller);
    g_autoptr(GHashTable) values = scale_new_values(&controller.scale);
    set_conditions(values, &controller);
    if (controller.usual->table_ticks > 0)
        scale_set_table(&controller.scale, controller.usual, values);
    const char *remark = parameter_of(PART_RELEASE, controller.usual->release)->remark;
    g_hash_table_insert(values, "letting_go", g_strdup(remark ? remark : ""));
    g_hash_table_insert(values, "table_jump",
                        g_strdup_printf("%d", character->character.usual_jump + 1));
    g_hash_table_insert(values, "heading", heading_text(&controller));
    g_hash_table_insert(values, "jumps", jumps_text(&controller));
    g_hash_table_insert(values, "steering", steering_text(&controller));
    g_hash_table_insert(values, "moves", moves_text(&controller));
    for (int i = 0; i < controller.jump_count; i++)
        retime_free(&controller.jumps[i].stepped);
    return template_fill(asset_text(controller.scale.dialect->controller_template), values);
}
