#include "export/running.h"

#include <math.h>
#include <string.h>

enum { KICK_STOP = PHASE_COUNT, KICK_TURN, EASING_COUNT };

// For a steady change, and for drag.
static const char *const NAMES[EASING_COUNT][2] = {
    [PHASE_START] = {"acceleration", "start_drag"},
    [PHASE_STOP] = {"deceleration", "stop_drag"},
    [PHASE_TURN] = {"turn_braking", "turn_drag"},
    [PHASE_AIR_START] = {"air_acceleration", "air_start_drag"},
    [PHASE_AIR_STOP] = {"air_deceleration", "air_stop_drag"},
    [PHASE_AIR_TURN] = {"air_turn_braking", "air_turn_drag"},
    [KICK_STOP] = {"kick_deceleration", "kick_drag"},
    [KICK_TURN] = {"kick_acceleration", "kick_turn_drag"},
};

// Adds its setting, if it needs one, and returns its expression. Free with g_free.
static char *write_easing(struct script *script, int index, struct easing easing, bool measured)
{
    if (easing.law != LAW_LINEAR && easing.law != LAW_DRAG)
        return g_strdup(script->dialect->infinity);
    bool drags = easing.law == LAW_DRAG;
    double value = easing.estimate.value;
    g_autofree char *remark = g_strconcat(measured ? "" : "default; ",
                                          drags ? "times the gap to the wanted speed, each second"
                                                : "tiles a second, each second",
                                          NULL);
    script_add_setting(script, NAMES[index][drags],
                       drags ? (1 - pow(1 - value, script->tick_rate / script->rate)) * script->rate
                             : script_tiles_s(script, value) * script->tick_rate,
                       remark);
    g_autofree char *setting = script_setting(script, NAMES[index][drags]);
    const struct condition kinds[] = {{"eases", true}, {"gap", drags}};
    template_set_conditions(script->values, kinds, G_N_ELEMENTS(kinds));
    return g_strconcat(setting, drags ? " * gap" : "", NULL);
}

static bool are_alike(struct easing one, struct easing other)
{
    return one.law == other.law && one.estimate.value == other.estimate.value;
}

// The phase whose setting this one uses, which is never a later one.
static enum phase stand_in(const struct steering *steering, enum phase phase)
{
    struct easing own = steering_easing(steering, phase);
    if (phase >= PHASE_AIR_START &&
        are_alike(own, steering_easing(steering, phase - PHASE_AIR_START)))
        return phase - PHASE_AIR_START;
    return steering->easings[phase].law == LAW_UNKNOWN ? PHASE_START : phase;
}

// `in_kick` may be NULL. Free with g_free.
static char *choose(const struct script *script, const char *on_ground, const char *in_air,
                    const char *in_kick)
{
    const struct dialect *dialect = script->dialect;
    g_autofree char *usual = dialect_choice(dialect, "grounded", on_ground, in_air);
    if (!in_kick)
        return g_steal_pointer(&usual);
    g_autofree char *kicked =
        g_strconcat(dialect->state_owner ? dialect->state_owner : "", "kicked", NULL);
    g_autofree char *otherwise =
        g_strdup_printf(g_str_equal(on_ground, in_air) ? "%s" : "(%s)", usual);
    return dialect_choice(dialect, kicked, in_kick, otherwise);
}

// A steady turn only brakes, and the start takes over from rest.
static char *choose_turn_target(const struct script *script, const struct steering *steering,
                                const struct kick *kick)
{
    g_autofree char *zero = dialect_number(script->dialect, 0);
    const char *const targets[] = {"target", zero};
    return choose(script, targets[steering_easing(steering, PHASE_TURN).law == LAW_LINEAR],
                  targets[steering_easing(steering, PHASE_AIR_TURN).law == LAW_LINEAR],
                  kick ? targets[kick->turn.law == LAW_LINEAR] : NULL);
}

static void write_phases(struct script *script, const struct steering *steering,
                         const struct kick *kick)
{
    g_auto(GStrv) rates = g_new0(char *, EASING_COUNT + 1);
    for (enum phase phase = 0; phase < PHASE_COUNT; phase++) {
        enum phase shown = stand_in(steering, phase);
        rates[phase] = shown == phase ? write_easing(script, phase, steering->easings[phase], true)
                                      : g_strdup(rates[shown]);
    }
    if (kick) {
        script->next_group = "Wall kick";
        script_add_setting(script, "kick_speed", script_tiles_s(script, kick->speed),
                           "tiles a second, away from the wall");
        script_add_setting(script, "kick_time", kick->hold_ticks / script->tick_rate,
                           "seconds in which the keys do not steer");
        rates[KICK_STOP] =
            write_easing(script, KICK_STOP, kick->stop, steering->kick.stop.law != LAW_UNKNOWN);
        rates[KICK_TURN] = are_alike(kick->turn, kick->stop)
                               ? g_strdup(rates[KICK_STOP])
                               : write_easing(script, KICK_TURN, kick->turn,
                                              steering->kick.turn.law != LAW_UNKNOWN);
    }
    char *start = choose(script, rates[PHASE_START], rates[PHASE_AIR_START], rates[KICK_TURN]);
    char *stop = choose(script, rates[PHASE_STOP], rates[PHASE_AIR_STOP], rates[KICK_STOP]);
    char *turn = choose(script, rates[PHASE_TURN], rates[PHASE_AIR_TURN], rates[KICK_TURN]);
    char *target = choose_turn_target(script, steering, kick);
    bool brakes = !g_str_equal(target, "target");
    bool own_stop = !g_str_equal(stop, start);
    const struct condition conditions[] = {
        {"own_stop", own_stop},
        {"own_turn", !g_str_equal(turn, start) || (own_stop && !brakes)}, // or its branch is empty
        {"brakes", brakes},
        {"air_control",
         strstr(start, "grounded") || strstr(stop, "grounded") || strstr(turn, "grounded")},
    };
    template_set_conditions(script->values, conditions, G_N_ELEMENTS(conditions));
    template_take(script->values, "start", start);
    template_take(script->values, "stop", stop);
    template_take(script->values, "turn", turn);
    template_take(script->values, "turn_target", target);
}

static void say_what_is_assumed(struct script *script, const struct steering *steering)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (enum phase phase = 0; phase < PHASE_COUNT; phase++)
        if (steering->easings[phase].law == LAW_UNKNOWN)
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", phase_infos[phase].label);
    if (list->len)
        script_say(script, "Not shown by the clip, and so assumed: %s.", list->str);
}

void running_write(struct script *script, const struct character *character,
                   const struct kick *kick)
{
    const struct steering *steering = &character->steering;
    double top_speed = character_top_speed(character, script->tile_px, script->tick_rate);
    script->next_group = "Run";
    script_add_setting(script, "top_speed", script_tiles_s(script, top_speed),
                       steering->top_speed.value > 0 ? "tiles a second"
                                                     : "default; tiles a second");
    if (steering->run_speed.value > 0) {
        script_add_setting(script, "run_speed", script_tiles_s(script, steering->run_speed.value),
                           "tiles a second, with the run button");
        template_take(script->values, "run", g_strdup(""));
    }
    write_phases(script, steering, kick);
    say_what_is_assumed(script, steering);
}
