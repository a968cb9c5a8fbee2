// A family's rule as it is reported: per tick of the track, with intervals.
#pragma once

#include "motion/analysis.h"
#include "motion/families.h"

// Fills in the rule, its estimates and what follows from the rule alone.
struct model model_of_family(const struct families *families, int index);

// Fills in the height and the times, which follow from the rule.
void model_describe_flight(struct model *model);
