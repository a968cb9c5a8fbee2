// Checks an automatic choice of the player by tracking each proposal for some seconds.
#pragma once

#include "passes.h"

// Makes candidates of the proposals that jump, the likeliest first. If none does, all that could be
// followed are listed. Keeps within the frames of `range`, and fails only if they cannot be read.
bool verify_choice(const struct passes *passes, const struct track_request *range,
                   struct choice *choice, struct failure *failure);
