// Marks drawn over a game's picture. Each has a dark rim, to be legible on any game.
#pragma once

#include "base/track.h"
#include "grid/tiles.h"
#include "report/draw/canvas.h"

// Where the game's world lies on a canvas.
struct viewport {
    cairo_t *cr;
    struct box area;         // on the canvas
    double world_x, world_y; // the game pixel at the area's top left
    int zoom;
    double pen; // lines and text grow by this on a large canvas
};

// These give a game pixel's left or top edge.
static inline double view_x(const struct viewport *view, double world_x)
{
    return view->area.x + (world_x - view->world_x) * view->zoom;
}

static inline double view_y(const struct viewport *view, double world_y)
{
    return view->area.y + (world_y - view->world_y) * view->zoom;
}

// Keeps what follows inside the area, until cairo_reset_clip.
void view_clip(const struct viewport *view);

void mark_tiles(const struct viewport *view, const struct tiles *tiles, double opacity);
// A dashed line across the area, along the bottom of that row of the world.
void mark_level(const struct viewport *view, double world_y, uint32_t colour);
// Adds the sprite's shape to the path, thickened by `grown`, as a rectangle for each run of pixels.
void mark_trace_shape(const struct viewport *view, const struct track *track,
                      const struct observation *observation, int grown);
// Around the pose as the observation shows it, or around its box where there is no pose.
void mark_outline(const struct viewport *view, const struct track *track,
                  const struct observation *observation, uint32_t colour, double opacity);
void mark_foot(const struct viewport *view, double world_x, double world_y);

// The rest are placed in canvas coordinates.

enum { MARK_ARROW_HEAD = 9 };

// Adds an arrow, with a head at its end, to the path.
void mark_trace_arrow(const struct viewport *view, double x, double y, double to_x, double to_y);
// Strokes the current path.
void mark_stroke(const struct viewport *view, uint32_t colour, double width);
void mark_dot(const struct viewport *view, double x, double y, double radius, uint32_t colour);
// Text on a dark plate, moved as far as needed to lie within the area.
void mark_label(const struct viewport *view, double x, double y, struct type type,
                const char *text);

// The sprite's box. A mark by hand has none, so a usual one above it gives the picture its room.
static inline struct box drawn_box(const struct observation *observation)
{
    enum { WIDTH_PX = 17, HEIGHT_PX = 24 };
    return box_is_empty(observation->box)
               ? (struct box){(int)observation->foot_x - WIDTH_PX / 2,
                              (int)observation->foot_y + 1 - HEIGHT_PX, WIDTH_PX, HEIGHT_PX}
               : observation->box;
}
