#include "report/debug.h"

#include "camera/debug.h"
#include "output/draft.h"
#include "report/draw/canvas.h"
#include "report/draw/png.h"

enum { GRID_PICTURE_PX = 1024, MOSAIC_PX = 4096, MOSAIC_FRAMES = 48 };

// NULL when the frame cannot be read again.
static cairo_surface_t *read_frame(const struct measurement *measurement, int frame)
{
    struct picture picture =
        picture_new(measurement->video.grid.width, measurement->video.grid.height);
    struct failure failure;
    double time_s;
    bool read = game_frames_read(measurement->game_frames, frame, &picture, &time_s, &failure) ==
                READ_PICTURE;
    cairo_surface_t *surface = read ? canvas_from_picture(&picture) : NULL;
    picture_free(&picture);
    return surface;
}

static void paint_frame(cairo_t *cr, const struct measurement *measurement, int frame, double x,
                        double y, double opacity)
{
    g_autoptr(cairo_surface_t) picture = read_frame(measurement, frame);
    if (!picture)
        return;
    cairo_set_source_surface(cr, picture, x, y);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_paint_with_alpha(cr, opacity);
}

// The seed frame as the later stages see it, with the tiles and the box that tracking starts from.
static cairo_surface_t *draw_grid(const struct measurement *measurement)
{
    const struct grid *grid = &measurement->video.grid;
    const struct track *track = &measurement->track;
    struct candidate seed = measurement->choice.candidates[0];
    int zoom = MAX(GRID_PICTURE_PX / MAX(grid->width, grid->height), 1);
    cairo_t *cr = canvas_new(grid->width * zoom, grid->height * zoom, COLOUR_NIGHT);
    cairo_scale(cr, zoom, zoom);
    paint_frame(cr, measurement, seed.frame, 0, 0, 1);
    canvas_fill(cr, seed.box, COLOUR_SEEN, 0.3);
    if (track->count == 0)
        return canvas_finish(cr);

    const struct observation *at = &track->observations[seed.frame - track->observations[0].frame];
    double size_px = measurement->tiles.size_px;
    double left = fmod(measurement->tiles.offset_x_px - at->camera_x, size_px);
    double top = fmod(measurement->tiles.offset_y_px - at->camera_y, size_px);
    for (int i = 0; (i - 1) * size_px < MAX(grid->width, grid->height); i++) {
        cairo_rectangle(cr, left + i * size_px, 0, 1.0 / zoom, grid->height);
        cairo_rectangle(cr, 0, top + i * size_px, grid->width, 1.0 / zoom);
    }
    canvas_colour(cr, COLOUR_FOOT, 0.7);
    cairo_fill(cr);
    return canvas_finish(cr);
}

// Frames laid over each other where the camera puts them. Drift shows as a double image.
static cairo_surface_t *draw_mosaic(const struct measurement *measurement)
{
    const struct track *track = &measurement->track;
    struct box screen = {0, 0, measurement->video.grid.width, measurement->video.grid.height};
    struct box world = screen;
    for (int i = 0; i < track->count; i++)
        world = box_around_both(world, box_moved(screen, (int)track->observations[i].camera_x,
                                                 (int)track->observations[i].camera_y));
    double zoom = fmin(1, (double)MOSAIC_PX / box_size(world));
    cairo_t *cr =
        canvas_new((int)ceil(world.width * zoom), (int)ceil(world.height * zoom), COLOUR_NIGHT);
    cairo_scale(cr, zoom, zoom);
    cairo_translate(cr, -world.x, -world.y);
    for (int i = 0; i < track->count; i += 1 + track->count / MOSAIC_FRAMES) {
        const struct observation *at = &track->observations[i];
        paint_frame(cr, measurement, at->frame, at->camera_x, at->camera_y, 0.4);
    }
    for (int i = 0; i < track->count; i++) {
        const struct observation *at = &track->observations[i];
        if (at->sighting != SIGHTING_LOST)
            cairo_rectangle(cr, at->foot_x + at->camera_x, at->foot_y + at->camera_y, 1 / zoom,
                            1 / zoom);
    }
    canvas_colour(cr, COLOUR_PATH, 1);
    cairo_fill(cr);
    return canvas_finish(cr);
}

static void list_candidates(const struct measurement *measurement, GString *csv)
{
    g_string_append(csv, "frame,x,y,width,height,score,jumps_seen\n");
    for (int i = 0; i < measurement->choice.count; i++) {
        const struct candidate *each = &measurement->choice.candidates[i];
        g_string_append_printf(csv, "%d,%d,%d,%d,%d,%.3f,%d\n", each->frame, each->box.x,
                               each->box.y, each->box.width, each->box.height, each->score,
                               each->jumps_seen);
    }
}

static void list_observations(const struct measurement *measurement, GString *csv)
{
    g_string_append(csv, "frame,x,y,width,height,foot_x,foot_y,body_x,body_y,pose,match\n");
    for (int i = 0; i < measurement->track.count; i++) {
        const struct observation *at = &measurement->track.observations[i];
        if (at->sighting != SIGHTING_LOST)
            g_string_append_printf(csv, "%d,%d,%d,%d,%d,%.2f,%.2f,%.2f,%.2f,%d,%.2f\n", at->frame,
                                   at->box.x, at->box.y, at->box.width, at->box.height, at->foot_x,
                                   at->foot_y, at->body_x, at->body_y, at->pose, at->match);
    }
}

static void list_ticks(const struct measurement *measurement, GString *csv)
{
    g_string_append(csv, "frame,time_s,change,tick,phase_ticks,time_sigma_ticks\n");
    for (int i = 0; i < measurement->track.count; i++) {
        const struct observation *at = &measurement->track.observations[i];
        g_string_append_printf(csv, "%d,%.4f,%.1f,%d,%.3f,%.3f\n", at->frame, at->time_s,
                               at->change, at->tick, at->phase_ticks, at->time_sigma_ticks);
    }
}

static void list_residuals(const struct measurement *measurement, GString *csv)
{
    const struct analysis *analysis = &measurement->analysis;
    g_string_append(csv, "frame,body_px,model_px,residual_px\n");
    for (int i = 0; analysis->heights && i < measurement->track.count; i++) {
        struct heights at = analysis->heights[i];
        if (!isnan(at.model_px - at.body_px))
            g_string_append_printf(csv, "%d,%.2f,%.2f,%.2f\n",
                                   measurement->track.observations[i].frame, at.body_px,
                                   at.model_px, at.body_px - at.model_px);
    }
}

static void list_laps(const struct debug_log *log, GString *csv)
{
    g_string_append(csv, "stage,wall_s,cpu_s\n");
    for (int i = 0; i < log->lap_count; i++)
        g_string_append_printf(csv, "%s,%.3f,%.3f\n", log->laps[i].stage, log->laps[i].wall_s,
                               log->laps[i].cpu_s);
}

static void list_camera_steps(const struct debug_log *log, GString *csv)
{
    g_string_append(g_string_append(csv, CAMERA_DEBUG_HEADER), log->camera->str);
}

// Each has one of the three ways to make it.
static const struct debug_file {
    const char *name;
    cairo_surface_t *(*draw)(const struct measurement *measurement);
    void (*list)(const struct measurement *measurement, GString *csv);
    void (*list_log)(const struct debug_log *log, GString *csv);
} FILES[] = {
    {"1-grid.png", .draw = draw_grid},
    {"2-camera.png", .draw = draw_mosaic},
    {"2-camera.csv", .list_log = list_camera_steps},
    {"3-detect.csv", .list = list_candidates},
    {"4-track.csv", .list = list_observations},
    {"5-timing.csv", .list = list_ticks},
    {"6-motion.csv", .list = list_residuals},
    {"time-spent.csv", .list_log = list_laps},
};

static GBytes *make_file(const struct debug_file *file, const struct measurement *measurement,
                         const struct debug_log *log)
{
    if (file->draw) {
        g_autoptr(cairo_surface_t) surface = file->draw(measurement);
        return png_from_surface(surface);
    }
    GString *csv = g_string_new(NULL);
    if (file->list)
        file->list(measurement, csv);
    else
        file->list_log(log, csv);
    return g_string_free_to_bytes(csv);
}

bool debug_check(const char *folder, const struct guard *guard, struct failure *failure)
{
    const char *names[G_N_ELEMENTS(FILES) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++)
        names[i] = FILES[i].name;
    return destination_check((struct destination){folder, guard, NULL}, names, failure);
}

bool debug_write(const struct measurement *measurement, const struct debug_log *log,
                 const char *folder, const struct guard *guard, struct failure *failure)
{
    struct draft *draft = draft_open((struct destination){folder, guard, NULL}, failure);
    bool saved = draft != NULL;
    for (size_t i = 0; saved && i < G_N_ELEMENTS(FILES); i++) {
        g_autoptr(GBytes) bytes = make_file(&FILES[i], measurement, log);
        saved = draft_add(draft, FILES[i].name, bytes, failure);
    }
    saved = saved && draft_commit(draft, failure);
    draft_close(draft);
    return saved;
}
