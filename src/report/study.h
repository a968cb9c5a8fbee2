// Several recordings, summed up: a table with a row for each, or a JSON list of their reports.
#pragma once

#include "measure.h"

struct study;

struct study *study_new(bool as_json);
// The measurement has a jump.
void study_add(struct study *study, const struct measurement *measurement, const char *folder);
void study_add_failure(struct study *study, const char *video_path, const struct failure *failure);
// Frees the study. Free the text with g_free.
char *study_finish(struct study *study);
