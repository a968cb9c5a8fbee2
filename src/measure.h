// The whole measurement: a recording in, the track and its physics out.
#pragma once

#include "base/debug_log.h"
#include "detect/detect.h"
#include "grade/grade.h"
#include "grid/tiles.h"
#include "movement/steering.h"
#include "positions/positions.h"
#include "report/presentation.h"
#include "timing/clock.h"

// The foot is here in that frame, in video pixels.
struct fix_option {
    struct position at;
    double x, y;
};

struct measure_options {
    struct game_frames_options game_frames;
    struct detect_options player;
    struct position from, to;
    const struct fix_option *fixes;
    int fix_count;
    double tile_px;          // 0 detects it
    double tick_rate;        // 0 finds it
    bool quick;              // stop once the grade is good, or no longer improves
    struct debug_log *debug; // or NULL
};

// Starts zeroed.
struct measurement {
    const char *video_path;
    struct game_frames *game_frames; // still open, for the pictures
    struct game_frames_info video;
    struct positions_info positions; // where the track was read from a table, and not a video
    struct clock clock;
    struct tiles tiles;
    struct choice choice;
    struct track track;
    struct analysis analysis;
    struct steering steering;
    struct notes notes;
    struct notes before_analysis; // how many of them came from the pictures; owns nothing
    struct grade grade;
    struct presentation presentation; // the caller sets it afterwards
};

// After a failure with STATUS_NOTHING, the measurement is still whole and holds whatever was
// tracked, which may be no sample at all. Free it whatever the outcome.
bool measure(const struct measure_options *options, struct progress *progress,
             struct measurement *measurement, struct failure *failure);
// Every stage after the track, for one that came from elsewhere. The caller has filled in the track
// and the tiles. Of the options, it reads the rates and the debug log.
bool measure_track(const struct measure_options *options, struct measurement *measurement,
                   struct failure *failure);
void measurement_free(struct measurement *measurement);
