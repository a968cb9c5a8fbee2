// The columns in which a track.csv keeps what else the tracker saw, so that `fit` gives the answer
// that `measure` gave.
#pragma once

#include "positions/log.h"

enum tracked_column {
    TRACKED_FOOT_DX,
    TRACKED_FOOT_DY,
    TRACKED_BOX_X,
    TRACKED_BOX_Y,
    TRACKED_BOX_WIDTH,
    TRACKED_BOX_HEIGHT,
    TRACKED_SIGMA,
    TRACKED_CHANGE,
    TRACKED_TILE,
    TRACKED_CONTACTS,
    TRACKED_FLAGS,
    // These come earlier in the file.
    TRACKED_STATUS,
    TRACKED_CAMERA_X,
    TRACKED_CAMERA_Y,
    TRACKED_POSE,
    TRACKED_MATCH,
    TRACKED_COLUMN_COUNT,
};
extern const char *const tracked_column_names[TRACKED_COLUMN_COUNT];

// `contacts` has one of these letters for each side, by enum contact.
#define TRACKED_CONTACT_LETTERS "unlt"

// `flags` has these words, with spaces between.
enum tracked_flag {
    FLAG_CUT,
    FLAG_CAMERA_UNSURE,
    FLAG_MIRRORED,
    FLAG_FIXED,
    FLAG_NOISY,
    FLAG_DEFORMS,
    FLAG_COUNT,
};
extern const char *const tracked_flag_names[FLAG_COUNT];

struct tracked_columns {
    int places[TRACKED_COLUMN_COUNT];
};

// False unless the header has them all.
bool tracked_columns_find(const GPtrArray *header, struct tracked_columns *columns);
// Appends to `table->tracked`, and sets what holds for the whole track.
bool tracked_read_row(const struct csv *csv, const struct tracked_columns *columns,
                      const struct log_row *row, struct log_table *table, struct failure *failure);
