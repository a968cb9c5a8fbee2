#include "report/draw/marks.h"

#include "report/lookup.h"

#include <math.h>

static const double RIM_OPACITY = 0.75;
static const double PLATE_OPACITY = 0.88;

void view_clip(const struct viewport *view)
{
    cairo_rectangle(view->cr, view->area.x, view->area.y, view->area.width, view->area.height);
    cairo_clip(view->cr);
}

// Whole pixels keep lines sharp, and quick to draw.
static int thickness(const struct viewport *view, double width)
{
    return (int)fmax(round(width * view->pen), 1);
}

static double first_line(double offset, double size, double from)
{
    return offset + size * ceil((from - offset) / size);
}

void mark_tiles(const struct viewport *view, const struct tiles *tiles, double opacity)
{
    enum { LEAST_GAP = 6 }; // closer lines would hide the picture
    double size = tiles->size_px;
    if (size * view->zoom < LEAST_GAP)
        return;
    struct box area = view->area;
    int width = thickness(view, 1);
    double left = view_x(view, first_line(tiles->offset_x_px, size, view->world_x));
    double top = view_y(view, first_line(tiles->offset_y_px, size, view->world_y));
    double gap = size * view->zoom;
    for (int i = 0; i * gap < MAX(area.width, area.height); i++) {
        struct box upright = {(int)lround(left + i * gap), area.y, width, area.height};
        struct box level = {area.x, (int)lround(top + i * gap), area.width, width};
        canvas_fill(view->cr, upright, COLOUR_WHITE, opacity);
        canvas_fill(view->cr, level, COLOUR_WHITE, opacity);
        canvas_fill(view->cr, box_moved(upright, -width, 0), COLOUR_NIGHT, opacity);
        canvas_fill(view->cr, box_moved(level, 0, -width), COLOUR_NIGHT, opacity);
    }
}

void mark_level(const struct viewport *view, double world_y, uint32_t colour)
{
    enum { DASH = 10, GAP = 6 };
    int rim = thickness(view, 1);
    struct box dash = {view->area.x, (int)lround(view_y(view, world_y + 1)), thickness(view, DASH),
                       thickness(view, 2)};
    for (; dash.x < view->area.x + view->area.width; dash.x += thickness(view, DASH + GAP)) {
        canvas_fill(view->cr, box_grown(dash, rim, rim), COLOUR_NIGHT, RIM_OPACITY);
        canvas_fill(view->cr, dash, colour, 1);
    }
}

void mark_trace_shape(const struct viewport *view, const struct track *track,
                      const struct observation *observation, int grown)
{
    int left = (int)lround(view_x(view, observation->box.x + observation->camera_x));
    int top = (int)lround(view_y(view, observation->box.y + observation->camera_y));
    for (int y = 0; y < observation->box.height; y++) {
        for (int x = 0, end = 0; x < observation->box.width; x = ++end) {
            while (end < observation->box.width && observation_covers(track, observation, end, y))
                end++;
            if (end > x)
                cairo_rectangle(view->cr, left + x * view->zoom - grown,
                                top + y * view->zoom - grown, (end - x) * view->zoom + 2 * grown,
                                view->zoom + 2 * grown);
        }
    }
}

// The line lies outside the shape, so that none of the sprite is hidden.
void mark_outline(const struct viewport *view, const struct track *track,
                  const struct observation *observation, uint32_t colour, double opacity)
{
    cairo_t *cr = view->cr;
    int width = thickness(view, view->zoom > 1 ? 2 : 1);
    int rim = width + thickness(view, 1);
    cairo_save(cr);
    mark_trace_shape(view, track, observation, rim);
    cairo_clip(cr);
    cairo_push_group(cr);
    canvas_colour(cr, COLOUR_NIGHT, RIM_OPACITY);
    cairo_paint(cr);
    mark_trace_shape(view, track, observation, width);
    canvas_colour(cr, colour, 1);
    cairo_fill(cr);
    mark_trace_shape(view, track, observation, 0);
    cairo_set_operator(cr, CAIRO_OPERATOR_CLEAR);
    cairo_fill(cr);
    cairo_pop_group_to_source(cr);
    cairo_paint_with_alpha(cr, opacity);
    cairo_restore(cr);
}

// The pixel itself, and three arms that point at it from outside the sprite.
void mark_foot(const struct viewport *view, double world_x, double world_y)
{
    enum { ARM = 7, ARM_GAP = 3 };
    struct box pixel = {(int)lround(view_x(view, world_x)), (int)lround(view_y(view, world_y)),
                        view->zoom, view->zoom};
    int rim = thickness(view, 1);
    int arm = thickness(view, ARM);
    int gap = thickness(view, ARM_GAP);
    int width = MIN(view->zoom, thickness(view, 2) + view->zoom % 2);
    int inset = (view->zoom - width) / 2;
    const struct box parts[] = {
        pixel,
        {pixel.x - gap - arm, pixel.y + inset, arm, width},
        {pixel.x + view->zoom + gap, pixel.y + inset, arm, width},
        {pixel.x + inset, pixel.y + view->zoom + gap, width, arm},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        canvas_fill(view->cr, box_grown(parts[i], rim, rim), COLOUR_WHITE, 1);
        canvas_fill(view->cr, parts[i], COLOUR_FOOT, 1);
    }
}

void mark_stroke(const struct viewport *view, uint32_t colour, double width)
{
    cairo_t *cr = view->cr;
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    canvas_colour(cr, COLOUR_NIGHT, RIM_OPACITY);
    cairo_set_line_width(cr, (width + 2) * view->pen);
    cairo_stroke_preserve(cr);
    canvas_colour(cr, colour, 1);
    cairo_set_line_width(cr, width * view->pen);
    cairo_stroke(cr);
}

void mark_trace_arrow(const struct viewport *view, double x, double y, double to_x, double to_y)
{
    cairo_t *cr = view->cr;
    double length = hypot(to_x - x, to_y - y);
    double head = fmin(MARK_ARROW_HEAD * view->pen, length / 3);
    cairo_save(cr);
    cairo_translate(cr, x, y);
    cairo_rotate(cr, atan2(to_y - y, to_x - x));
    for (int side = -1; side <= 1; side += 2) {
        cairo_move_to(cr, 0, 0);
        cairo_line_to(cr, length, 0);
        cairo_line_to(cr, length - head, side * head * 0.6);
    }
    cairo_restore(cr);
}

void mark_dot(const struct viewport *view, double x, double y, double radius, uint32_t colour)
{
    cairo_arc(view->cr, x, y, (radius + 1) * view->pen, 0, 2 * G_PI);
    canvas_colour(view->cr, COLOUR_NIGHT, RIM_OPACITY);
    cairo_fill(view->cr);
    cairo_arc(view->cr, x, y, radius * view->pen, 0, 2 * G_PI);
    canvas_colour(view->cr, colour, 1);
    cairo_fill(view->cr);
}

void mark_label(const struct viewport *view, double x, double y, struct type type, const char *text)
{
    cairo_t *cr = view->cr;
    struct box area = view->area;
    type.size *= view->pen;
    double radius = type.size * 0.9;
    double width = canvas_text_width(cr, type, text) + 2 * radius * 0.8;
    double left = x - width * canvas_share_before(type.align);
    left = fmax(fmin(left, area.x + area.width - width - radius / 2), area.x + radius / 2);
    y = fmax(fmin(y, area.y + area.height - radius), area.y + radius);

    cairo_arc(cr, left + radius, y, radius, G_PI_2, 3 * G_PI_2);
    cairo_arc(cr, left + width - radius, y, radius, -G_PI_2, G_PI_2);
    canvas_colour(cr, COLOUR_NIGHT, PLATE_OPACITY);
    cairo_fill(cr);
    type.align = ALIGN_CENTRE;
    canvas_text(cr, left + width / 2, y, type, text);
}
