// Jumps to try in an engine, and what each should do there.
//
// The plan is plan.txt, with a line `SCRIPT RATE LIFT BUTTONS` for each trial. A driver loads that
// script, stands the player on a floor that rises at LIFT units a second, and takes one step for
// each 0 or 1 of BUTTONS. It prints "heights", then the height above takeoff after each step.
#pragma once

#include "export/export.h"

struct trials {
    GPtrArray *scripts; // the exported code
    GArray *list;
};

// Exports every rule at four rates, and writes the plan. `parabolas_only` keeps just the full jumps
// that one gravity and one impulse can make.
struct trials trials_plan(enum engine engine, bool parabolas_only);

// Fails the test unless a driver's output holds the game's own jumps. Frees the trials.
void trials_judge(struct trials *trials, const char *output);
