// track.csv: a row for every frame measured. docs/formats.md describes the columns.
#pragma once

#include "measure.h"

// Free with g_free.
char *report_csv(const struct measurement *measurement);
