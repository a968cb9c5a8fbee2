#include "movement/character.h"

#include <math.h>
#include <stdlib.h>

static const double DEFAULT_TILES_S = 6;
static const double DEFAULT_KICK_S = 0.3; // in which it fades to nothing
static const double APART_SHARE = 0.2;    // of the highest speed

static double speed_of(const struct model *model)
{
    return isfinite(model->speed_x_px_tick) ? fabs(model->speed_x_px_tick) : 0;
}

static int by_speed(const void *a, const void *b)
{
    double difference =
        ((const struct ground_jump *)a)->from_speed - ((const struct ground_jump *)b)->from_speed;
    return (difference > 0) - (difference < 0);
}

static bool is_apart(const struct character *character, double speed, double fastest)
{
    for (int i = 0; i < character->jump_count; i++)
        if (fabs(character->jumps[i].from_speed - speed) <= APART_SHARE * fastest)
            return false;
    return character->jump_count < MOST_GROUND_JUMPS;
}

struct character character_of(const struct model *models, int count,
                              const struct steering *steering)
{
    struct character character = {.steering = *steering, .double_model = NO_MODEL};
    double fastest = steering_target(steering, 1, true);
    for (int i = 0; i < count; i++)
        fastest = fmax(fastest, speed_of(&models[i]));
    for (int i = 0; i < count; i++) {
        if (models[i].kind == MODEL_DOUBLE && !character.double_rule) {
            character.double_rule = &models[i].rule;
            character.double_model = i;
        } else if (models[i].kind != MODEL_DOUBLE &&
                   is_apart(&character, speed_of(&models[i]), fastest)) {
            character.jumps[character.jump_count++] =
                (struct ground_jump){i, speed_of(&models[i]), &models[i].rule};
        }
    }
    int usual_model = character.jumps[0].model;
    qsort(character.jumps, character.jump_count, sizeof *character.jumps, by_speed);
    for (int i = character.jump_count - 1; i >= 0; i--) {
        struct ground_jump *jump = &character.jumps[i];
        jump->from_speed = i > 0 ? (jump->from_speed + jump[-1].from_speed) / 2 : 0;
        character.usual_jump = jump->model == usual_model ? i : character.usual_jump;
    }
    return character;
}

double character_top_speed(const struct character *character, double tile_px, double tick_rate)
{
    double measured = character->steering.top_speed.value;
    return measured > 0 ? measured : DEFAULT_TILES_S * tile_px / tick_rate;
}

double character_move(const struct move *moves, int count, enum move_kind kind,
                      enum move_figure figure)
{
    int seen = 0;
    for (int i = 0; i < count; i++)
        seen += moves[i].kind == kind;
    return seen > 1 ? moves_figure(moves, count, kind, figure) : NAN;
}

// An instant change would undo the kick in its second tick, which no game does.
static struct easing first_gradual(struct easing own, struct easing other, struct easing in_air,
                                   struct easing by_default)
{
    const struct easing choices[] = {own, other, in_air};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++)
        if (choices[i].law == LAW_LINEAR || choices[i].law == LAW_DRAG)
            return choices[i];
    return by_default;
}

struct kick character_kick(const struct character *character, const struct move *moves, int count,
                           double tick_rate)
{
    const struct easing *easings = character->steering.easings;
    const struct kick seen = character->steering.kick;
    struct kick kick = seen;
    if (kick.speed == 0)
        kick.speed = moves_figure(moves, count, MOVE_WALL_JUMP, MOVE_LAUNCH_X);
    struct easing by_default = {.law = LAW_LINEAR,
                                .estimate.value = kick.speed / (DEFAULT_KICK_S * tick_rate)};
    // A kick that keeps its speed with no key held may still be steered against.
    struct easing fading_stop = seen.stop.estimate.value > 0 ? seen.stop : (struct easing){0};
    kick.stop = first_gradual(seen.stop, seen.turn, easings[PHASE_AIR_STOP], by_default);
    kick.turn = first_gradual(seen.turn, fading_stop, easings[PHASE_AIR_TURN], by_default);
    return kick;
}

static void take_off(const struct character *character, struct character_state *state)
{
    if (state->rule && (state->doubled || !character->double_rule))
        return;
    state->doubled = state->rule != NULL;
    for (int i = 0; i < character->jump_count; i++)
        if (fabs(state->speed_x) >= character->jumps[i].from_speed)
            state->rule = character->jumps[i].rule;
    state->rule = state->doubled ? character->double_rule : state->rule;
    state->flight = (struct flight){0};
}

void character_step(const struct character *character, struct character_state *state,
                    struct keys keys)
{
    if (keys.button && !state->was_down)
        take_off(character, state);
    state->was_down = keys.button;
    double target = steering_target(&character->steering, keys.stick, keys.run);
    state->speed_x =
        steering_step(&character->steering, state->speed_x, target, state->rule != NULL);
    state->x_px += state->speed_x;
    if (!state->rule)
        return;
    rule_step(state->rule, &state->flight, keys.button);
    state->height_px = fmax(state->height_px + state->flight.speed, 0);
    if (state->height_px == 0)
        state->rule = NULL;
}

struct clearance character_clearance(const struct character *character, bool running, GArray *path)
{
    struct character_state state = {.speed_x =
                                        steering_target(&character->steering, running, true)};
    take_off(character, &state);
    if (!state.rule)
        return (struct clearance){0};
    state.was_down = true;
    const struct rule fine = rule_in_steps(state.rule);
    int steps = rule_steps_per_tick(state.rule);
    struct summary arc = rule_summary(&fine, HELD);
    do {
        character_step(character, &state, (struct keys){1, running, true});
        if (path)
            g_array_append_val(path, state);
    } while (state.rule && state.flight.tick < MOST_AIR_TICKS);
    // The last tick may end after the landing.
    state.x_px -= (state.flight.tick - (double)arc.air_ticks / steps) * state.speed_x;
    if (path)
        g_array_index(path, struct character_state, path->len - 1) = state;
    return (struct clearance){state.x_px, arc.height_px};
}
