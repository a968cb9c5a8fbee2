// Reads back what `export` and `compare` need of a report.json.
#pragma once

#include "base/failure.h"
#include "motion/analysis.h"

struct saved_report {
    char *name; // the recording's, in UTF-8; NULL when the report does not say
    double tick_rate, tile_px;
    double height_px, seconds_to_apex; // the article's
    // Of each, only kind, rule, shortest_height_px and speed_x_px_tick; the last two may be NAN.
    struct model *models;
    int model_count;
    bool has_article;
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
