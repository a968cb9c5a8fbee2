// A track from a table of positions, with no video. docs/fit.md describes the files.
#pragma once

#include "base/failure.h"
#include "base/notes.h"
#include "base/position.h"
#include "base/track.h"

enum y_axis { Y_AXIS_UNKNOWN, Y_AXIS_UP, Y_AXIS_DOWN };

// Zero in a field finds it from the file.
struct positions_options {
    const char *x_column, *y_column; // a name, or a number from 1
    enum y_axis y_axis;
    double fps;
    struct position from, to;
};

enum { LONGEST_COLUMN_NAME = 48 };

// How the file was read.
struct positions_info {
    // The stages expect lengths like a game's pixels, so the file's are multiplied by this. It is 0
    // for a track that comes from a video.
    double px_per_unit;
    const char *unit; // "px", "m" and so on, or "units"
    enum y_axis y_axis;
    bool y_axis_given;
    const char *time_unit; // "seconds", "milliseconds", "microseconds", "frames" or "rows"
    char x_name[LONGEST_COLUMN_NAME], y_name[LONGEST_COLUMN_NAME];
    double tile_px;         // as a track.csv gives it, or 0
    double assumed_tile_px; // one that suits the unit
};

// A failure's message reads on from the file's name: "has no header...". Free the track whatever
// the outcome.
bool positions_parse(const char *bytes, size_t size, const struct positions_options *options,
                     struct track *track, struct positions_info *info, struct notes *notes,
                     struct failure *failure);
