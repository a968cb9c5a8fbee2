// What the stages have to tell the user beside the numbers.
#pragma once

#include <glib.h>
#include <stdbool.h>

struct note {
    const char *code; // a string literal such as "sprite-lost"
    char *message;
};

struct note_list {
    struct note *items;
    int count;
};

// Starts zeroed.
struct notes {
    struct note_list warnings; // a reported number may be wrong
    struct note_list remarks;  // worth knowing, but changes no number
};

void notes_warn(struct notes *notes, const char *code, const char *format, ...) G_GNUC_PRINTF(3, 4);
void notes_remark(struct notes *notes, const char *code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
bool notes_has(const struct note_list *notes, const char *code);
// Drops what was added since `earlier` was copied from them.
void notes_rewind(struct notes *notes, const struct notes *earlier);
void notes_append(struct notes *notes, const struct notes *more);
void notes_free(struct notes *notes);

// Ascending frame numbers as "frames 4-9, 31 and 2 more stretches". Free with g_free.
char *notes_name_frames(const int *frames, int count);
// The same for those of a list of int from `first` to `last`; NULL when there are none.
char *notes_name_frames_within(const GArray *list, int first, int last);
