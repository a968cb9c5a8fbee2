// How each engine's language spells the parts of the code that are not in its template.
#pragma once

#include "export/export.h"

struct dialect {
    struct engine_info info;
    const char *template;
    const char *comment;       // starts one
    const char *remark;        // starts one after a statement
    const char *declaration;   // starts a constant
    const char *float_suffix;  // ends a number
    const char *statement_end; // ends a constant
    const char *row_indent;    // starts a line of a table
    const char *rate_setting;  // where the user sets the rate; NULL when the code holds it
    bool pascal_case;
    bool world_units; // y points up, and lengths are not pixels
};

const struct dialect *dialect_of(enum engine engine);

// To six digits, and always a real number in that language. Free with g_free.
char *dialect_number(const struct dialect *dialect, double value);

// `name` is in UPPER_CASE. Free with g_free.
char *dialect_constant(const struct dialect *dialect, const char *name, double value);

// Indented lines of numbers, each with a comma after it. Free with g_free.
char *dialect_rows(const struct dialect *dialect, const double *values, int count);

// A user's text, with nothing left in it that could end a comment or run on to the next line. Free
// with g_free.
char *dialect_comment_text(const char *text);
