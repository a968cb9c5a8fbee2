// Fits the law of each phase to its changes. The tick at which the keys changed is an unknown, and
// so is how long they then stayed: each change counts as far as the law follows it.
#pragma once

#include "movement/changes.h"

// The steering has its speeds. A phase that the changes do not agree on stays unknown.
void easings_fit(const struct route *route, const GArray *changes, struct steering *steering);
