// How the reports show a measurement.
#pragma once

#include "report/units.h"

// Zero in a field is the default.
struct presentation {
    const char *name; // labels the report in place of the video's
    enum length_unit unit;
    double player_height_m;
    double player_height_px;    // as player_height_px finds it, kept because each picture needs it
    const char *command;        // measures the clip again, without its fixes and its output folder
    const char *default_folder; // where that command writes
    const struct fix_option *fixes; // each at a frame, not a time
    int fix_count;
};
