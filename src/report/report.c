#include "report/report.h"

#include "report/csv.h"
#include "report/draw/animation.h"
#include "report/draw/canvas.h"
#include "report/draw/clearance.h"
#include "report/draw/height_plot.h"
#include "report/draw/png.h"
#include "report/json.h"
#include "report/lookup.h"
#include "report/report_frames.h"
#include "report/text.h"

static bool add_plot(const struct folder *folder, const struct measurement *measurement,
                     struct failure *failure)
{
    const struct jump *jump = jump_typical(&measurement->analysis);
    if (!jump)
        return true;
    g_autoptr(cairo_surface_t) plot = height_plot_draw(measurement, jump);
    g_autoptr(GBytes) png = png_from_surface(plot);
    return folder_add(folder, FILE_PLOT, png, failure);
}

static bool add_animation(const struct folder *folder, const struct measurement *measurement,
                          const struct report_options *options, struct failure *failure)
{
    const struct jump *jump = jump_typical(&measurement->analysis);
    if (!jump || options->animation == CLIP_NONE)
        return true;
    progress_tell(options->progress, "Animating", 0, 0);
    g_autoptr(GBytes) clip = animation_encode(measurement, jump, options->animation, failure);
    return clip &&
           folder_add(folder, options->animation == CLIP_GIF ? FILE_GIF : FILE_MP4, clip, failure);
}

static bool add_page(const struct folder *folder, const struct page *page,
                     const struct page_pictures *pictures, struct failure *failure)
{
    g_autofree char *html = page_html(page, pictures);
    return folder_add_text(folder, FILE_PAGE, html, failure) &&
           (!pictures->clearance ||
            folder_add(folder, FILE_CLEARANCE, pictures->clearance, failure)) &&
           (!pictures->player || folder_add(folder, FILE_PLAYER, pictures->player, failure));
}

static bool add_pictures(const struct folder *folder, struct measurement *measurement,
                         const struct report_options *options, struct failure *failure)
{
    bool from_video = options->frames != FRAMES_NONE && measurement->game_frames;
    struct page *page = page_new(measurement, from_video);
    g_autoptr(cairo_surface_t) clearance = clearance_draw(measurement);
    struct page_pictures pictures = {.clearance = clearance ? png_from_surface(clearance) : NULL};
    bool done =
        (!from_video || report_frames(measurement, options, folder, page, &pictures, failure)) &&
        add_page(folder, page, &pictures, failure) && add_plot(folder, measurement, failure);
    g_bytes_unref(pictures.strobe);
    g_bytes_unref(pictures.player);
    g_bytes_unref(pictures.clearance);
    page_free(page);
    return done;
}

static bool add_reports(const struct folder *folder, const struct measurement *measurement,
                        struct failure *failure)
{
    json_auto_t *json = report_json(measurement);
    g_autofree char *json_text = report_json_text(json);
    g_autofree char *text = report_text(measurement);
    g_autofree char *csv = report_csv(measurement);
    return folder_add_text(folder, FILE_JSON, json_text, failure) &&
           folder_add_text(folder, FILE_TEXT, text, failure) &&
           folder_add_text(folder, FILE_TRACK, csv, failure);
}

bool report_write(struct measurement *measurement, const struct report_options *options,
                  struct failure *failure)
{
    struct folder *folder = folder_open(options->folder, failure);
    bool done = folder && add_pictures(folder, measurement, options, failure) &&
                add_animation(folder, measurement, options, failure) &&
                add_reports(folder, measurement, failure) &&
                (!*options->interrupted || fail_with(failure, STATUS_FILE, "interrupted")) &&
                folder_commit(folder, failure);
    folder_close(folder);
    return done;
}
