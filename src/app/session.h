// One clip in the app. A thread of its own measures it, and saves the results, whenever the
// choices change. One other thread at a time may call these.
#pragma once

#include "app/choices.h"
#include "app/clip.h"
#include "app/news.h"

struct session;

// Starts to measure with the choices that were saved. Copies `clip`.
struct session *session_open(const struct clip_files *clip, bool force, struct news *news,
                             struct failure *failure);
// Lets an answer that is being saved finish. Accepts NULL.
void session_close(struct session *session);

const char *session_folder(const struct session *session);
// Whether the folder holds the report of the latest choices.
bool session_is_saved(struct session *session);

// Takes the choices over, and saves them. They are measured even if that fails.
bool session_choose(struct session *session, struct choices choices, struct failure *failure);
void session_cancel(struct session *session);

json_t *session_choices(struct session *session);
json_t *session_status(struct session *session);
// NULL until there is one.
GBytes *session_answer(struct session *session);
// The whole frame in video pixels.
GBytes *session_frame_png(struct session *session, int frame, struct failure *failure);
