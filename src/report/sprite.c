#include "report/sprite.h"

#include "report/draw/canvas.h"
#include "report/draw/png.h"
#include "report/folder.h"
#include "report/json_read.h"
#include "report/lookup.h"

#include <math.h>

enum { SIDE_PX = 128 };

GBytes *sprite_png(const struct measurement *measurement, const struct jump *jump)
{
    // The player may crouch for the jump, so a pose of the usual height is sought before it.
    double usual_px = measurement->presentation.player_height_px;
    const struct observation *best = NULL;
    for (int frame = jump->takeoff_frame; observation_at(measurement, frame); frame--) {
        const struct observation *seen = observation_at(measurement, frame);
        if (seen->sighting == SIGHTING_SEEN && seen->pose != NO_POSE &&
            (!best || fabs(seen->box.height - usual_px) < fabs(best->box.height - usual_px)))
            best = seen;
    }
    if (!best)
        return NULL;
    const struct sprite_image *pose = &measurement->track.poses[best->pose];
    return png_from_pixels(pose->rgba, pose->width, pose->height, 4);
}

char *sprite_file(const char *report_path)
{
    g_autofree char *report = saved_report_file(report_path);
    g_autofree char *name = g_path_get_basename(report);
    g_autofree char *folder = g_path_get_dirname(report);
    return g_str_equal(name, FILE_JSON) ? g_build_filename(folder, FILE_SPRITE, NULL) : NULL;
}

cairo_surface_t *sprite_read(const char *report_path)
{
    g_autofree char *file = sprite_file(report_path);
    if (!file || !g_file_test(file, G_FILE_TEST_IS_REGULAR))
        return NULL;
    g_autoptr(cairo_surface_t) small = cairo_image_surface_create_from_png(file);
    if (cairo_surface_status(small) != CAIRO_STATUS_SUCCESS)
        return NULL;
    int width = cairo_image_surface_get_width(small);
    int height = cairo_image_surface_get_height(small);
    double zoom = (double)SIDE_PX / MAX(width, height);
    zoom = zoom > 1 ? floor(zoom) : zoom;
    cairo_surface_t *sprite = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, (int)ceil(width * zoom), (int)ceil(height * zoom));
    g_autoptr(cairo_t) cr = cairo_create(sprite);
    cairo_scale(cr, zoom, zoom);
    cairo_set_source_surface(cr, small, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr),
                             zoom < 1 ? CAIRO_FILTER_GOOD : CAIRO_FILTER_NEAREST);
    cairo_paint(cr);
    return sprite;
}
