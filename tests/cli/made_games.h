// Reports of games that are given by their rules, and what `compare` says of them.
#pragma once

#include "report/json.h"

struct made_game {
    struct rule rules[2]; // the second has no launch where there is only one
    enum model_kind kinds[2];
    double rate, tile_px, doubt_share;
    double fps;                    // 0 for the same as the rate
    double rms_px, foot_height_px; // 0 for a perfect fit, and for the height of the rule
    double shortest_px;            // of the jumps seen; 0 for any
    double scale;                  // 0 where the report does not say
    double top_speed, run_speed;   // likewise
    struct easing start;
    enum grade_level grade;
    bool tile_assumed;
    const char *name, *warning;
};

struct made_game original(void);
void save_report(const char *path, struct made_game game);
// Sets up a group of tests in a scratch folder that holds original.json.
int original_enter(void **state);

// What `compare` prints, whatever the spacing. Free with g_free.
char *words_of(const char *arguments);
void expect_words(const char *arguments, const char *words);
void expect_no_words(const char *arguments, const char *words);
