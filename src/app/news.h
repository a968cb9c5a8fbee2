// Lets the pages wait until there is something new to show.
#pragma once

#include <glib.h>

// A static one needs no setting up.
struct news {
    GMutex lock;
    GCond changed;
    int number;
};

void news_tell(struct news *news);
// The number of the latest. If that is `known`, it first waits up to a second for another.
int news_wait(struct news *news, int known);
