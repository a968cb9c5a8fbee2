// What the page's level needs: its ground, the character, and a recorded jump of each rule.
#pragma once

#include "measure.h"

#include <jansson.h>

// null without a jump from the ground.
json_t *play_json(const struct measurement *measurement);
