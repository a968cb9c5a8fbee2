// How one jump differs from another, figure by figure.
#pragma once

#include "report/compare/figures.h"

enum verdict { VERDICT_SAME, VERDICT_UNSURE, VERDICT_DIFFERENT }; // each overrules those before it

struct finding {
    const char *key; // the field in report.json
    enum verdict verdict;
    double saved[2];            // as each report has it; NAN where it is no number
    const char *saved_words[2]; // what it has there instead, or NULL
    const char *label;          // "launch"
    char *words;                // "launch is 2.3% high (...)", or NULL with VERDICT_SAME
    bool close;                 // shown to be, which is more than not being shown to differ
    bool explained;             // by a cause that it shares with others
    // These four are zero for a finding that is not about one figure.
    enum figure figure;
    enum dimension dimension;
    double ratio, doubt_share; // of the second to the first
};

// An array of struct finding, which frees their words. `slack_share` is how far figures may
// differ for a reason other than the game: up to it, a difference is unsure.
GArray *findings_between(const struct compared_jump *reference, const struct compared_jump *jump,
                         double slack_share);

// Adds what both games show of their sideways movement. False where one may walk and the other run.
bool findings_add_sideways(GArray *findings, struct compared_jump reference,
                           struct compared_jump jump);
