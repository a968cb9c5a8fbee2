// How each engine's language spells the parts of the code that are not in its template.
#pragma once

#include "export/export.h"

struct dialect {
    struct engine_info info;
    const char *template, *controller_template;
    const char *comment;       // starts one
    const char *remark;        // starts one after a statement
    const char *declaration;   // starts a constant
    const char *float_suffix;  // ends a number
    const char *statement_end; // ends a constant
    const char *row_indent;    // starts a line of a table
    const char *rate_setting;  // where the user sets the rate; NULL when the code holds it
    // A record is written as opening, then `field name = value` for each, then a closing brace.
    // Each of these has the record's type in place of a %.
    const char *record_declaration, *record_opening;
    const char *field; // starts a field's name
    bool pascal_case;
    bool world_units; // y points up, and lengths are not pixels
};

const struct dialect *dialect_of(enum engine engine);

// To six digits, and always a real number in that language. Free with g_free.
char *dialect_number(const struct dialect *dialect, double value);

// Adds a line. `name` is in UPPER_CASE, and `remark` may be NULL.
void dialect_append_constant(GString *text, const struct dialect *dialect, const char *name,
                             double value, const char *remark);

struct field {
    const char *name;
    double value;
};

// The same for a record, whose remark goes on a line before it. `type` is in lower case.
void dialect_append_record(GString *text, const struct dialect *dialect, const char *type,
                           const char *name, const GArray *fields, const char *remark);

// Indented lines of numbers, each with a comma after it. Free with g_free.
char *dialect_rows(const struct dialect *dialect, const double *values, int count);

// A user's text, with nothing left in it that could end a comment or run on to the next line. Free
// with g_free.
char *dialect_comment_text(const char *text, int most_characters);
enum { MOST_NAME_CHARACTERS = 60 };

// On new lines of a comment, broken at spaces. The words may be a user's.
void dialect_append_comment(GString *text, const struct dialect *dialect, const char *words);
// Likewise. Adds nothing for NULL, or for a grade without a reason.
void dialect_append_grade(GString *text, const struct dialect *dialect, const struct grade *grade);
