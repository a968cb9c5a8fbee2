// What each warning means for a report: the figures that it puts in doubt, and the grade it leaves.
#pragma once

#include "grade/grade.h"

enum reach {
    REACH_ALL,
    REACH_LENGTHS,
    REACH_TIMES,
    REACH_FOOT,
    REACH_RULE,
    REACH_JUMPS,
    REACH_COUNT
};

struct reach_info {
    const char *key;   // in report.json
    const char *words; // read on from "Affects"
};

extern const struct reach_info reach_infos[REACH_COUNT];

struct warning_kind {
    const char *code;
    enum reach reach;
    enum grade_level best_grade;
    const char *reason, *advice; // as in struct grade
};

// Causes come before their symptoms, so of two kinds the earlier has the better advice. A code that
// is not known reaches every figure.
const struct warning_kind *warning_kind_of(const char *code);

static inline enum reach warning_reach(const char *code)
{
    return warning_kind_of(code)->reach;
}
