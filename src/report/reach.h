// Which of a report's figures a warning puts in doubt.
#pragma once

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

// REACH_ALL for a code that is not known to reach less far.
enum reach warning_reach(const char *code);
