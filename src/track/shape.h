// The foot and body of a sprite that deforms, from its silhouettes.
#pragma once

#include "track/silhouette.h"

enum fullness { UNSEEN, COVERED, WHOLE, IN_COMPANY };

// The silhouette as it would be with nothing in front of it or beside it.
struct extent {
    enum fullness fullness;
    double sole_px; // from the body point down to the lowest row
    double height_px;
};

// There is a silhouette for each observation. Moves each body onto the point that the sprite
// deforms about, widens its doubt, and unless `keep_feet` puts the foot under the silhouette.
void shape_settle(struct track *track, const struct silhouette *silhouettes, bool keep_feet);
