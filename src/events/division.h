// Divides the whole trace at once into ground, flight and wall (optimal partitioning). Each piece
// is a parabola, each change from one to the next has a price, and the cheapest division wins.
#pragma once

#include "events/parabola.h"
#include "events/trace.h"

enum state {
    STATE_REST, // on ground that is level
    STATE_RIDE, // on a slope, a ladder or a lift
    STATE_AIR,
    STATE_WALL,
    STATE_DASH,
    STATE_COUNT,
};

// How a piece begins.
enum onset {
    ONSET_UNSEEN, // with the trace, after a break in it, or after a teleport
    ONSET_TOUCH,  // of ground or a wall, or a dash sets in
    ONSET_PUSH,   // upwards
    ONSET_DROP,   // what held the player is gone
    ONSET_BEND,   // a flight goes on, but no faster upwards: a release, a ceiling, a terminal speed
    ONSET_HANG,   // a flight stays at its top
};

struct piece {
    enum state state;
    enum onset onset;
    int first, last; // points
    struct parabola path;
};

static inline bool piece_is_ground(const struct piece *piece)
{
    return piece->state == STATE_REST || piece->state == STATE_RIDE;
}

// What is known of the game beforehand.
struct habits {
    double launch, gravity; // of a usual jump, in pixels and ticks
    bool pushes_in_air;     // the game seems to have a double jump
    // Log-likelihood ratios, for what the tracker says is around the player: of being in the air
    // rather than on the ground, by what is under it, and of being on a wall, by what is beside it.
    double air_odds[CONTACT_THING + 1];
    double wall_odds[CONTACT_THING + 1];
};

// Returns the pieces (as struct piece) in order. They cover every point.
GArray *division_find(const struct trace *trace, const struct habits *habits);
