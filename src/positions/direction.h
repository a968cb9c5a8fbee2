// Which way is up, from how the player moves.
#pragma once

#include "positions/path.h"

#include <stdbool.h>

struct direction {
    bool y_grows_up;
    bool is_plain;
};

// No rise or fall counts for more than one of length `usual_swing`.
struct direction direction_of(struct height_path path, double usual_swing);
