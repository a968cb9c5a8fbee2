// The track as the report page's scripts read it. report/data.d.ts describes the fields.
#pragma once

#include "measure.h"
#include "page/passages.h"

#include <jansson.h>

// One array for each property of the passage's frames.
json_t *track_columns_json(const struct measurement *measurement, struct passage passage);

// The foot's height through the whole clip, in a bounded number of steps.
json_t *track_overview_json(const struct measurement *measurement);
