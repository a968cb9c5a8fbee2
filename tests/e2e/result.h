// Runs `jumpscope measure`, reads what it wrote, and holds that to the test game's truth.
#pragma once

#include "support/check.h"
#include "support/samples.h"
#include "support/shell.h"

#include <jansson.h>

// How a video shows a game. Fields left at zero describe a lossless clip at the game's own size.
struct recording {
    const struct game *game;
    int frames;                // how many the video has
    int (*tick_of)(int frame); // which tick a frame shows
    double scale_x, scale_y;
    int origin_x, origin_y;
    bool lossy;  // allows a pixel, a tick and one frame in twenty
    bool coarse; // shows fewer rows than the game has: a constant need only lie in its interval
};

struct result {
    json_t *report;
    GPtrArray *rows; // of track.csv, with the heading first; each is a GStrv
};

// Takes the video and the options, and requires success. Writes no pictures.
struct result measure_clip(const char *format, ...) G_GNUC_PRINTF(1, 2);
struct result result_read(const char *folder);
void result_free(struct result *result);

// A path is keys and indices between dots: "jumps.0.height_px". What is absent gives NAN or "".
double result_number(const struct result *result, const char *path);
const char *result_text(const struct result *result, const char *path);
const char *result_cell(const struct result *result, int row, const char *column);
bool result_has_note(const struct result *result, const char *list, const char *code);
int result_count_jumps(const struct result *result, const char *kind);

const struct game_truth *recording_truth(const struct recording *recording, int frame);
// On the true row and within the true width, by less than the slack.
bool foot_is_right(const struct result *result, int row, const struct recording *recording,
                   double slack_px);

// "--sprite X,Y,W,H --at FRAME" for the player in that frame, a little loose. Free with g_free.
char *sprite_options(const struct recording *recording, int frame);

void assert_track(const struct result *result, const struct recording *recording);
void assert_jumps(const struct result *result, const struct recording *recording);
void assert_rule(const struct result *result, const struct recording *recording);
void assert_no_warning(const struct result *result);
void assert_article_figures(const struct result *result);
