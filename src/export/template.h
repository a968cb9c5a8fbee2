// The templates of engine code.
//
// Each line is `CONDITIONS|TEXT`. The text is kept when all of the conditions hold: `name` holds
// when that name has a value, and `!name` when it has none. `{{name}}` in the text is the value.
#pragma once

#include <glib.h>
#include <stdbool.h>

// `values` maps names to strings, which are put in as they are. Free with g_free.
char *template_fill(const char *template, GHashTable *values);

struct condition {
    const char *name; // which outlives the values
    bool holds;
};

void template_set_conditions(GHashTable *values, const struct condition *conditions, size_t count);
