// Whether each report's jumps are those of the first, like jump with like.
#pragma once

#include "report/compare/findings.h"

extern const char *const verdict_names[VERDICT_DIFFERENT + 1];

// One of the first report's jumps, and its like in another.
struct matched_jumps {
    struct compared_jump reference, jump;
    GArray *findings; // of struct finding
    char *cause;      // that several of them share, or NULL
};

struct judged_report {
    const struct compared_report *report;
    enum verdict verdict;
    GArray *matches;    // of struct matched_jumps
    GPtrArray *caveats; // sentences on what could not be compared
};

struct judgement {
    enum verdict verdict;          // unsure for a single report
    struct judged_report *reports; // all but the first
    int count;
};

// The comparison outlives it.
struct judgement judgement_new(const struct comparison *comparison);
void judgement_free(struct judgement *judgement);

// "b.avi is different from a.avi." Free with g_free.
char *judged_headline(const struct comparison *comparison, const struct judged_report *judged);
// A common cause, what to change, what matches, and the caveats. Free with g_strfreev.
char **judged_sentences(const struct judged_report *judged);
