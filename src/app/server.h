// Serves the app to this machine's own browser, and to no other site or user.
#pragma once

#include "app/routes.h"

struct server;

// Listens on a free port of 127.0.0.1.
struct server *server_start(struct app *app, struct failure *failure);
void server_stop(struct server *server);

// With the key, which every request needs.
const char *server_address(const struct server *server);
// Whether a page has been open, and none has been heard from for a while.
bool server_is_deserted(struct server *server);
