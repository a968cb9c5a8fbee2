// A measurement as report.json. docs/formats.md describes the fields.
#pragma once

#include "measure.h"

#include <jansson.h>

// Goes up only when a field changes its meaning or goes away.
enum { REPORT_FORMAT = 1 };

// Never NULL. Unknown numbers are null. Free with json_decref.
json_t *report_json(const struct measurement *measurement);
// The same with lengths as the program has them, where a table of positions had another unit.
json_t *report_json_in_px(const struct measurement *measurement);

// Indented, and ending in a newline. Free with g_free.
char *report_json_text(const json_t *json);

// null when `value` is not finite.
json_t *report_json_number(double value);

json_t *report_json_box(struct box box);
