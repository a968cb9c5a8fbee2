// Reads back what `export`, `compare` and `replay` need of a report.json.
#pragma once

#include "base/failure.h"
#include "grade/grade.h"
#include "grade/warnings.h"
#include "movement/steering.h"
#include "report/units.h"

// Lengths are pixels, or what stands in for them in a report from positions.
struct saved_report {
    char *name;         // its label, in UTF-8; NULL when the report does not say
    char *video_name;   // likewise
    double video_bytes; // 0 when it does not say
    // Its reason includes the advice, and is NULL in a report from a release that had no grades.
    struct grade grade;
    double tick_rate;
    double fps;     // of the video or the log; 0 when the report does not say
    double scale_y; // video pixels to one of its own; 0 when it does not say
    struct yardsticks yardsticks;
    double height_px, seconds_to_apex; // the article's
    // Without their candidates. A shortest height and a sideways speed may be
    // NAN.
    struct model *models;
    int model_count;
    struct steering steering;
    struct move *moves; // without their frames
    int move_count;
    int doubles_seen; // among its jumps
    bool has_article;
    bool tile_given;
    bool in_video_px; // no pixel grid was found
    bool warned[REACH_COUNT];
    char **warnings; // their messages; ends with NULL
};

// The report in `path` if that is an output folder, or else `path` itself. Free with g_free.
char *saved_report_file(const char *path);

// A failure has STATUS_FILE and leaves the report zeroed.
bool saved_report_read(const char *path, struct saved_report *report, struct failure *failure);
// The same from memory. The message reads on from a file's name: "is not JSON...".
bool saved_report_parse(const char *bytes, size_t size, struct saved_report *report,
                        struct failure *failure);

// Accepts a zeroed report, and leaves one.
void saved_report_free(struct saved_report *report);
