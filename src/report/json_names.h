// The words of report.json that both its writer and its reader need.
#pragma once

#include "motion/analysis.h"

struct cut_name {
    const char *kind, *variant;
};

enum { CUT_COUNT = CUT_HOLD + 1, MODEL_KIND_COUNT = MODEL_DOUBLE + 1 };

extern const struct cut_name cut_names[CUT_COUNT]; // CUT_NONE has none
extern const char *const model_kind_names[MODEL_KIND_COUNT];
