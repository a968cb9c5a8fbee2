// What a report's folder holds before a run writes to it.
#pragma once

#include <stdbool.h>

struct earlier {
    bool has_report, has_jump;
    char *other_video; // its name, if it is not the one at `video_path`. Free with g_free.
};

struct earlier earlier_in(const char *folder, const char *video_path);
