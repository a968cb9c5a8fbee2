// The app's state, and what each request does with it. The server has checked who is asking.
#pragma once

#include "app/session.h"

// A static one needs no setting up but its `force`.
struct app {
    bool force;
    struct news news;
    GMutex lock; // of all below
    struct session *session;
    int clip_number;      // counts the sessions, so that a page cannot mark a clip that has gone
    char *earlier_folder; // of the last clip with a report, to compare with
};

struct request {
    bool changes; // a POST
    const char *name;
    GHashTable *query;
    GByteArray *body;
    struct upload upload; // takes the body of a ROUTE_UPLOAD
};

#define ROUTE_UPLOAD "clip"
#define ROUTE_NEWS "news"

// `body` is NULL after a failure.
struct reply {
    const char *type;
    GBytes *body;
};

struct reply app_reply(struct app *app, struct request *request, struct failure *failure);

// A video that the user named.
bool app_open_file(struct app *app, const char *video, struct failure *failure);
void app_close(struct app *app);
