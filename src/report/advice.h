// The one gravity and jump velocity that the reports recommend for a simple jump.
#pragma once

#include "report/lookup.h"

enum advice_source {
    ADVICE_NONE,
    ADVICE_GAME,    // the game has one gravity, so they are its own
    ADVICE_RULE,    // the parabola with the rule's height and time
    ADVICE_ARTICLE, // there is no rule, so the parabola with the foot's
};

struct advice {
    enum advice_source source;
    const struct model *model; // NULL for the article's
    double gravity_px_tick2, velocity_px_tick;
    struct rise rise; // that the pair gives
};

struct advice advice_of(const struct analysis *analysis);
