// The templates of engine code.
//
// Each line is `CONDITIONS|TEXT`, and the text is kept when all of its conditions hold:
//     name      that name has a value
//     !name     it has none
//     one/two   either holds
//     *list     this line and those after it that start with `*list` are repeated for each word of
//               that value, with the word in place of each `$`
// In the text, `{{name}}` is the value, and `{{CONDITIONS?text}}` is that text or nothing.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Maps names to strings, which are put in as they are.
GHashTable *template_new_values(void);
// These copy the name. The first takes the text, and the second adds a word to a list.
void template_take(GHashTable *values, const char *name, char *text);
void template_add_word(GHashTable *values, const char *list, const char *word);

struct condition {
    const char *name;
    bool holds;
};

void template_set_conditions(GHashTable *values, const struct condition *conditions, size_t count);

// Free with g_free.
char *template_fill(const char *template, GHashTable *values);
