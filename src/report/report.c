#include "report/report.h"

#include "base/parallel.h"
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

// The pictures that take nothing from the video. Each PNG may be NULL.
enum { CHART_HEIGHT, CHART_CLEARANCE, CHART_COUNT };
struct charts {
    const struct measurement *measurement;
    GBytes *pngs[CHART_COUNT];
};

static void draw_chart(void *context, int chart)
{
    struct charts *charts = context;
    const struct jump *jump = jump_typical(&charts->measurement->analysis);
    if (!jump)
        return;
    g_autoptr(cairo_surface_t) surface = chart == CHART_HEIGHT
                                             ? height_plot_draw(charts->measurement, jump)
                                             : clearance_draw(charts->measurement);
    charts->pngs[chart] = surface ? png_from_surface(surface) : NULL;
}

static bool add_animation(struct draft *draft, const struct measurement *measurement,
                          const struct report_options *options, struct failure *failure)
{
    const struct jump *jump = jump_typical(&measurement->analysis);
    if (!jump || options->animation == CLIP_NONE)
        return true;
    progress_tell(options->progress, "Animating", 0, 0);
    g_autoptr(GBytes) clip = animation_encode(measurement, jump, options->animation, failure);
    return clip &&
           draft_add(draft, options->animation == CLIP_GIF ? FILE_GIF : FILE_MP4, clip, failure);
}

static bool add_page(struct draft *draft, const struct page *page,
                     const struct page_pictures *pictures, struct failure *failure)
{
    g_autofree char *html = page_html(page, pictures);
    return draft_add_text(draft, FILE_PAGE, html, failure) &&
           (!pictures->clearance ||
            draft_add(draft, FILE_CLEARANCE, pictures->clearance, failure)) &&
           (!pictures->player || draft_add(draft, FILE_PLAYER, pictures->player, failure));
}

static bool add_pictures(struct draft *draft, struct measurement *measurement,
                         const struct report_options *options, struct failure *failure)
{
    bool from_video = options->frames != FRAMES_NONE && measurement->game_frames;
    struct page *page = page_new(measurement, from_video);
    struct charts charts = {.measurement = measurement};
    parallel_for(CHART_COUNT, draw_chart, &charts);
    g_autoptr(GBytes) plot = charts.pngs[CHART_HEIGHT];
    struct page_pictures pictures = {.clearance = charts.pngs[CHART_CLEARANCE]};
    bool done =
        (!from_video || report_frames(measurement, options, draft, page, &pictures, failure)) &&
        add_page(draft, page, &pictures, failure) &&
        (!plot || draft_add(draft, FILE_PLOT, plot, failure));
    g_bytes_unref(pictures.strobe);
    g_bytes_unref(pictures.player);
    g_bytes_unref(pictures.clearance);
    page_free(page);
    return done;
}

static bool add_reports(struct draft *draft, const struct measurement *measurement,
                        const char *folder, struct failure *failure)
{
    json_auto_t *json = report_json(measurement);
    g_autofree char *json_text = report_json_text(json);
    g_autofree char *text = report_text(measurement, folder);
    g_autofree char *csv = report_csv(measurement);
    return draft_add_text(draft, FILE_TEXT, text, failure) &&
           draft_add_text(draft, FILE_TRACK, csv, failure) &&
           draft_add_text(draft, FILE_JSON, json_text, failure);
}

bool report_write(struct measurement *measurement, const struct report_options *options,
                  struct failure *failure)
{
    struct draft *draft = folder_open(options->folder, options->guard, failure);
    bool done = draft && add_pictures(draft, measurement, options, failure) &&
                add_animation(draft, measurement, options, failure) &&
                add_reports(draft, measurement, options->folder, failure) &&
                (!*options->interrupted || fail_with(failure, STATUS_FILE, "interrupted")) &&
                folder_commit(draft, options->folder, failure);
    draft_close(draft);
    return done;
}
