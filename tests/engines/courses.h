// Courses on which to run an exported character, and where it should be after each step.
//
// course.txt has a line `SCRIPT WALL KEYS` for each. A driver loads that script, at 60 steps a
// second and its default size of tile, and stands the player on flat ground with a wall WALL pixels
// to the right. Each letter of KEYS is a step: 'A' plus 1 for left, 2 for right, 4 for jump, 8 for
// run and 16 for dash. It prints "places", then the distance and the height after each step.
#pragma once

#include "export/controller.h"

#define COURSE_KICK_AWAY_PX_TICK 2.5 // of the wall jump in the last script

struct courses {
    GPtrArray *scripts; // the exported code
    GPtrArray
        *wanted; // for each course, an array of struct place; NULL for that of the special moves
    double slack_px;
};

// A run with jumps for every tried rule, and a course for the special moves.
struct courses courses_plan(enum engine engine);

// Plays the test game, and measures it into out/.
void measure_test_game(void);
// Fails the test unless `compare` calls the fit of that log the same as out/. `log` is a file and
// any options, quoted for a shell.
void expect_same_as_measured(const char *log);

// Exports the measured test game. One course is other keys in the same game, and must follow it.
// The other is the keys of the recording, and its log must be the same as what was measured.
struct courses courses_plan_round_trip(enum engine engine);
void courses_judge_round_trip(struct courses *courses, const char *output);

// Fails the test unless a driver's output follows the courses. Frees them.
void courses_judge(struct courses *courses, const char *output);
// For courses that are not judged.
void courses_free(struct courses *courses);
