// Finds the game area and its pixel grid from a few whole pictures, and keeps watch over them.
#pragma once

#include "base/failure.h"
#include "base/notes.h"
#include "grid/grid.h"
#include "image/picture.h"

// What the user gave. Zeros and an empty box leave it to the finder.
struct grid_request {
    double scale_x, scale_y;
    struct box crop;
};

enum grid_state {
    GRID_BLANK,   // the picture shows next to nothing
    GRID_OPEN,    // another picture might say more
    GRID_SETTLED, // no more are needed
};

struct grid_finder;

// Fails when the request does not suit a picture of this size.
struct grid_finder *grid_finder_new(int width, int height, struct grid_request request,
                                    struct failure *failure);
// One with the same request, which has seen nothing yet.
struct grid_finder *grid_finder_new_like(const struct grid_finder *other);
void grid_finder_free(struct grid_finder *finder); // accepts NULL

// Whether the picture is large enough for a desktop, and no area was given.
bool grid_finder_may_show_desktop(const struct grid_finder *finder);
// Starts over, with that window as the game area.
void grid_finder_narrow(struct grid_finder *finder, struct box window);

enum grid_state grid_finder_offer(struct grid_finder *finder, const struct picture *picture);
struct grid grid_finder_result(const struct grid_finder *finder);
// Whether the pictures look enlarged, but too faintly to measure by.
bool grid_finder_is_unclear(const struct grid_finder *finder);

// Holds a later picture against the result: a window may be resized, or a camera may zoom.
bool grid_finder_wants_check(const struct grid_finder *finder);
void grid_finder_check(struct grid_finder *finder, const struct picture *picture, int frame);

// Show it a few pictures, each with boxes around things that have moved. If those move in finer
// steps than the grid's, refining makes those steps the grid.
void grid_finder_watch(struct grid_finder *finder, const struct picture *picture,
                       const struct box *boxes, int count);
void grid_finder_refine(struct grid_finder *finder);
// Whether watching so many more pictures could lead to that.
bool grid_finder_may_refine(const struct grid_finder *finder, int more_pictures);

// Where there is no grid, makes the picture's tiles square.
void grid_finder_unstretch(struct grid_finder *finder, const struct picture *picture);
bool grid_finder_is_unstretched(const struct grid_finder *finder);

// From now on, pictures off the grid are no fault.
void grid_finder_allow_zoom(struct grid_finder *finder);

// Whether this picture plainly has another grid or area. Nothing is noted.
bool grid_finder_disagrees(const struct grid_finder *finder, const struct picture *picture);

void grid_finder_add_notes(const struct grid_finder *finder, bool tile_given, struct notes *notes);
