// The landmarks that hold the camera to the world. One that keeps moving with the rest is proven,
// and one that does not is dropped, so that in time they all lie on the level.
#pragma once

#include "camera/flow.h"
#include "camera/similarity.h"

enum { MOST_ANCHORS = 80 };

// How likely each part of the picture is to be the world, by other evidence.
struct prospects {
    int columns, rows;
    float weights[MOST_CELLS]; // 1 where nothing is known
    struct box ground;         // in cells: the rows just below a player who stands, or lately did
    struct box player;         // in pixels
    bool sideways;             // the layers move apart across, and not up or down
};

// Where the anchors are in a new picture, and the motion that explains it best.
struct anchoring {
    struct similarity motion;
    int agreeing;
    double share;                   // of those in view, the share that agree with it
    double proven;                  // how many proven ones agree with it
    double proven_share;            // and their share of the proven ones in view
    float agreements[MOST_ANCHORS]; // from 0 to 1; NAN for those that could not be looked for
};

struct anchor_search {
    struct similarity guess;
    int reach_px;
    bool zooming;      // lately, so that less evidence of a zoom will do
    bool trusts_guess; // more than the proven anchors, if they differ
};

struct anchors;

struct anchors *anchors_new(void);
void anchors_free(struct anchors *anchors);
void anchors_clear(struct anchors *anchors);

struct anchoring anchors_locate(const struct anchors *anchors, const struct picture *picture,
                                const struct prospects *prospects, struct anchor_search search);

// Moves them by that motion, and drops those that have left or strayed.
void anchors_move(struct anchors *anchors, const struct picture *picture,
                  const struct anchoring *anchoring);

// Fills free places with landmarks from cells that fit one of `layers`, which has a bit for each.
// `fits` is a flow's, or NULL for any cell.
void anchors_replenish(struct anchors *anchors, const struct picture *picture,
                       const struct prospects *prospects, const uint8_t *fits, unsigned layers);
