// Glimpses that are weighed together, so that each can draw on those that follow it.
#pragma once

#include "track/cutout.h"
#include "track/follower.h"
#include "track/glimpse.h"

struct batch {
    struct glimpse *glimpses;
    int count;
    size_t bytes;
    struct backdrop behind; // the scenery as the glimpses before this batch left it
    bool starts_run;        // the next glimpse does not follow on from the last
    struct noise noise;
    struct palette *palette;
};

struct batch batch_new(void);
void batch_free(struct batch *batch);

// Comes before each run of consecutive glimpses. `scenery` is what is known behind the first.
void batch_start_run(struct batch *batch, const struct backdrop *scenery);

void batch_add(struct batch *batch, int frame, struct placed_picture shown, struct lead_box lead,
               bool new_scene);
bool batch_is_full(const struct batch *batch);

// Sets the batch's noise and each glimpse's evidence.
void batch_weigh(struct batch *batch);

// Makes room for more.
void batch_empty(struct batch *batch);
