// A game's whole character on both axes, tick by tick. Pixels and ticks; right and up are positive.
#pragma once

#include "movement/steering.h"

enum { MOST_GROUND_JUMPS = 4 };

struct ground_jump {
    int model;         // among the report's
    double from_speed; // it is taken from this sideways speed on
    const struct rule *rule;
};

// It points to the rules of the models that it was made from.
struct character {
    struct steering steering;
    struct ground_jump jumps[MOST_GROUND_JUMPS]; // by rising speed, the first from 0
    int jump_count;
    int usual_jump;                 // the one that was seen most
    const struct rule *double_rule; // or NULL
    int double_model;
};

// Rules that were seen at much the same speed are of two powers or sizes, and the commoner is
// taken.
struct character character_of(const struct model *models, int count,
                              const struct steering *steering);

// The measured one, or else a default that makes the character playable.
double character_top_speed(const struct character *character, double tile_px, double tick_rate);

// As moves_figure, but NAN unless that kind of move recurs. One odd flight is no move of the game.
double character_move(const struct move *moves, int count, enum move_kind kind,
                      enum move_figure figure);

// Likewise for a rule. A report may leave out the count.
static inline bool model_recurs(const struct model *model)
{
    return model->jump_count != 1;
}

// The kick to play with. For a stop or a turn that no wall jump showed, it takes the other one, or
// else that of the air, or else a default.
struct kick character_kick(const struct character *character, const struct move *moves, int count,
                           double tick_rate);

struct keys {
    int stick; // -1, 0 or 1
    bool run, button;
};

// Starts zeroed, at rest on the ground.
struct character_state {
    double x_px, height_px, speed_x;
    const struct rule *rule; // of the flight under way, or NULL
    struct flight flight;
    bool was_down, doubled;
};

// Moves on by one tick, on endless flat ground at height 0.
void character_step(const struct character *character, struct character_state *state,
                    struct keys keys);

// What a full jump clears with the direction held throughout, from rest or at the highest speed.
struct clearance {
    double gap_px, ledge_px;
};

// `path` may be NULL; otherwise it takes the struct character_state after each tick. There is a
// jump.
struct clearance character_clearance(const struct character *character, bool running, GArray *path);

// A jump from rest goes only as far as the player can steer it in the air.
static inline bool clearance_is_shown(const struct character *character, bool running)
{
    return running || character->steering.easings[PHASE_AIR_START].law != LAW_UNKNOWN;
}
