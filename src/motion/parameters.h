// A rule's constants, described once for the fit, the JSON, the text, the page and the export.
#pragma once

#include "motion/rule.h"

enum unit { UNIT_FACTOR, UNIT_SPEED, UNIT_GRAVITY, UNIT_TICKS };

struct parameter {
    const char *key;   // in report.json; for a release, its `variant`
    const char *label; // for people; NULL when there is no value
    enum unit unit;
    double least, most;
    const char *remark; // what it does, or NULL
    const char *kind;   // of a release, in report.json
};

// Only PART_RELEASE depends on `release`.
const struct parameter *parameter_of(enum part part, enum release release);

// The field of a model in report.json.
static inline const char *part_key(enum part part)
{
    return part == PART_RELEASE ? "cut" : parameter_of(part, RELEASE_NONE)->key;
}

// What turns a value in this unit into other lengths and steps. Ticks are left as they are.
double unit_factor(enum unit unit, double lengths_per_px, double ticks_per_step);

static inline bool release_changes_gravity(enum release release)
{
    return parameter_of(PART_RELEASE, release)->unit == UNIT_GRAVITY;
}

// Whether there is a value to show: a falling gravity that equals the rising one is none.
bool rule_has_value(const struct rule *rule, enum part part);
// The part's label, which for a lone gravity does not say "rising".
const char *rule_label(const struct rule *rule, enum part part);
