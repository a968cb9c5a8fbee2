// A game, the recorder that saved it and how the player is pointed out; and how well it is
// measured.
#pragma once

#include "e2e/result.h"

struct recorder {
    const char *name, *file;
    const char *encoding;   // as for game_write_clip
    struct recording video; // without its game
};

struct scene {
    char name[64];
    char script[128]; // the options' own, unless that is set
    struct game_options options;
    const struct recorder *recorder;
    bool unaided;
    int box_frame;         // in which the player is boxed otherwise
    int poses_per_drawing; // the most that the track may have, unless it is 0
};

// Those that each aim at one behaviour, then `random_count` that the seed draws.
GArray *scenes_new(unsigned seed, int random_count);

enum { CONSTANT_COUNT = 4 };

struct score {
    int frames, feet_right;
    int constants;
    double errors[CONSTANT_COUNT]; // as shares of the truth
    int intervals_right;
    int missing;       // constants that the game has and the report has not
    int invented;      // rules, parts of a rule and double jumps
    bool warned, good; // by the report's own word
    bool wrong;        // a figure is untrue, which is worse than missing
    char faults[256];  // empty if the run passes
};

// Records and measures the scene in the current folder.
struct score scene_score(const struct scene *scene);
