// The table of engines: how each spells the few parts of its code that are not in its template.
#pragma once

#include "export/export.h"

enum spelling { SNAKE_CASE, UPPER_CASE, CAMEL_CASE, PASCAL_CASE };

struct dialect {
    struct engine_info info;
    const char *template;
    const char *const *renames; // pairs of old and new text, for a template that is shared
    const char *comment;        // starts one
    enum spelling spelling;     // of a setting
    const char *tile_setting;   // where "tile_size" would clash with the user's names, or NULL
    const char *setting_owner;  // goes before a setting's name, or NULL
    const char *state_owner;    // and before that of what the character remembers
    const char *choice;         // picks THIS or THAT by TEST
    const char *infinity;
    const char *float_suffix; // ends a number, or NULL
    const char *row_indent;   // starts a line of a table
    const char *rate_setting; // where the user sets the rate; NULL when the code holds it
    bool world_units;         // lengths are not pixels
};

const struct dialect *dialect_of(enum engine engine);

// Free what these return with g_free.

char *dialect_template(const struct dialect *dialect);
// From snake_case.
char *dialect_spell(enum spelling spelling, const char *name);
// To six digits, with a decimal point and no exponent, which GameMaker cannot read.
char *dialect_number(const struct dialect *dialect, double value);
// Indented lines of numbers, each with a comma after it.
char *dialect_rows(const struct dialect *dialect, const double *values, int count);
// An expression. It has no test where the two are the same.
char *dialect_choice(const struct dialect *dialect, const char *test, const char *if_so,
                     const char *otherwise);

// A user's text, with nothing left in it that could end a comment or run on to the next line.
char *dialect_comment_text(const char *text, int most_characters);
enum { MOST_NAME_CHARACTERS = 60 };

// On new lines of a comment, broken at spaces. The words may be a user's.
void dialect_append_comment(GString *text, const struct dialect *dialect, const char *words);
// Likewise. Adds nothing for NULL, or for a grade without a reason.
void dialect_append_grade(GString *text, const struct dialect *dialect, const struct grade *grade);
