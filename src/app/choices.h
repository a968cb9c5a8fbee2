// What the user has said about a clip in the app. Each has its option of `measure`.
#pragma once

#include "marks/marks.h"
#include "measure.h"
#include "output/guard.h"

#include <jansson.h>

enum { TO_THE_END = -1 };

// In video pixels and frames. Starts as choices_new gives it.
struct choices {
    struct box sprite; // empty when not given
    bool has_foot;
    struct point foot;
    int at, from, to;
    double tile_px; // 0 detects it
    bool marks_only;
    GArray *marks; // of struct mark; never changed once it is filled
};

struct choices choices_new(void);
struct choices choices_copy(const struct choices *choices);
void choices_free(struct choices *choices);

bool choices_from_json(json_t *json, struct choices *choices, struct failure *failure);
json_t *choices_json(const struct choices *choices);

// Whether one long pass through the video serves both.
bool choices_share_pass(const struct choices *a, const struct choices *b);
struct measure_options choices_options(const struct choices *choices, const char *video);
// Without the output folder. Free with g_free.
char *choices_command(const struct choices *choices, const char *video, const char *folder);

// Whether the folder holds the choices for some other video.
bool choices_are_of_another(const char *folder, const char *video);
// Changes nothing where none were saved.
bool choices_load(const char *folder, struct choices *choices, struct failure *failure);
bool choices_save(const struct choices *choices, const char *folder, const char *video,
                  const struct guard *guard, struct failure *failure);
