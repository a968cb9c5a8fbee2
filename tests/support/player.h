// The test game's physics.
#pragma once

#include "support/game.h"

enum key {
    KEY_LEFT = 1,
    KEY_RIGHT = 2,
    KEY_JUMP = 4,
    KEY_DASH = 8,
    KEY_PAUSE = 16,
    KEY_SHAKE = 32,
    KEY_CUT = 64,
};

struct player {
    const struct game_options *options;
    GArray *jumps; // those that have ended
    int tick, clock;

    double x, y; // the middle of the soles; standing, y is the row above the ground
    double speed_x;
    double rise;     // in the last tick
    int air_ticks;   // since the last takeoff
    int crouch_left; // ticks until the takeoff
    int dash_left;
    bool grounded, mirrored, button, used_double, dashing, on_lift;
    bool rebounds; // it met a beetle's back or a spring, and `jump` starts with the next tick
    struct point lift_home;
    uint64_t stomped;
    struct game_jump jump; // the one under way
};

// Puts the player on the level's P. A jump under way gets no landing.
void player_place(struct player *player);
void player_step(struct player *player, unsigned keys);
// Enters a jump under way, without a landing.
void player_stop(struct player *player);
