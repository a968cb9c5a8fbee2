// A measurement as the app's page shows it. src/page/app/types.d.ts has its shape.
#pragma once

#include "measure.h"

// JSON. `lack` says why there is no jump, or is "".
GBytes *answer_of(const struct measurement *measurement, const char *lack, bool to_the_end);
