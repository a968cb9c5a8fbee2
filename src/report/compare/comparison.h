// Several reports' jumps side by side, in one unit of length and in seconds.
#pragma once

#include "report/json_read.h"

#include <cairo.h>

struct compared_report {
    char *label; // printable
    const struct saved_report *saved;
    struct ruler ruler;
    cairo_surface_t *sprite; // or NULL
};

struct compared_jump {
    char *label; // printable
    const struct compared_report *report;
    const struct model *model; // NULL without a rule whose jump lands
    bool leads;                // the report's main jump, beside which the article's figures belong
};

struct comparison {
    struct compared_report *reports;
    int report_count;
    struct compared_jump *jumps; // the columns of the table
    int count;
    const char *title; // the user's, printable and perhaps empty; or NULL
};

// Each report holds a jump, knows `unit`, and outlives the comparison. Its path labels it where
// its name does not tell it from the others, and leads to its sprite.
struct comparison comparison_new(const struct saved_report *reports, char *const *paths, int count,
                                 enum length_unit unit, bool all_models);
void comparison_free(struct comparison *comparison);

static inline const char *comparison_title(const struct comparison *comparison)
{
    return comparison->title ? comparison->title : "Jumps compared";
}

// Whether no unit of length is known for all the reports, as for a video and a log in metres.
bool comparison_mixes_units(const struct comparison *comparison);

// A report from a release without grades counts as good, and only its warnings tell against it.
static inline enum grade_level compared_grade(const struct compared_report *report)
{
    return report->saved->grade.reason ? report->saved->grade.level : GRADE_GOOD;
}

// Whether their scales differ, though their jumps are about as high in video pixels.
bool compared_grids_disagree(const struct compared_report *a, const struct compared_report *b);
// Whether the two reports' lengths are known to be of one size.
bool compared_lengths_match(const struct compared_report *a, const struct compared_report *b);
// Whether their tiles differ, and were not used because one is only assumed.
bool compared_tiles_are_unused(const struct compared_report *a, const struct compared_report *b);

// Model `index` of the report, without a label. NO_MODEL stands for its main jump.
struct compared_jump compared_jump_of(const struct compared_report *report, int index);
