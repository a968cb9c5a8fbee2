#include "report/report_frames.h"

#include "base/parallel.h"
#include "report/draw/annotate.h"
#include "report/draw/canvas.h"
#include "report/draw/lineup.h"
#include "report/draw/png.h"
#include "report/draw/strobe.h"
#include "report/lookup.h"
#include "report/sprite.h"

#include <pthread.h>

enum { MOST_KEY_JUMPS = 24 };

// Workers take turns to read and draw a frame, and encode and write it side by side.
struct pass {
    struct measurement *measurement;
    const struct report_options *options;
    struct draft *draft;
    const struct jump *typical; // or NULL
    GArray *frames;             // to be read, ascending

    pthread_mutex_t lock; // for the video and everything below
    guint next;           // in `frames`
    struct page *page;
    struct scenery scenery; // of the typical jump
    cairo_t *lineup;        // or NULL
    int unread_frame;       // the one at which the video gave out, or NO_FRAME
    struct failure failure; // its status is STATUS_DONE until a write fails
};

static bool is_key_frame(const struct pass *pass, const struct jump *jump, int frame)
{
    return jump &&
           (jump == pass->typical || jump - pass->measurement->analysis.jumps < MOST_KEY_JUMPS) &&
           (frame == jump->takeoff_frame || frame == jump->apex_frame ||
            frame == jump->landing_frame);
}

static bool is_annotated(const struct pass *pass, int frame)
{
    const struct analysis *analysis = &pass->measurement->analysis;
    if (!observation_at(pass->measurement, frame))
        return false;
    if (pass->options->frames == FRAMES_ALL)
        return true;
    // Without a jump, the frame in which the sprite was picked shows what was followed.
    if (analysis->jump_count == 0)
        return frame == pass->measurement->choice.candidates[0].frame;
    const struct jump *jump = jump_at(analysis, frame);
    if (pass->options->frames == FRAMES_JUMPS)
        return jump != NULL;
    // One jump's landing may be the next one's takeoff.
    return is_key_frame(pass, jump, frame) ||
           is_key_frame(pass, jump_at(analysis, frame - 1), frame);
}

static GArray *frames_to_read(const struct pass *pass)
{
    const struct measurement *measurement = pass->measurement;
    const struct track *track = &measurement->track;
    int last = track->count > 0 ? track->observations[track->count - 1].frame : 0;
    for (int i = 0; i < measurement->choice.count; i++)
        last = MAX(last, measurement->choice.candidates[i].frame);

    GArray *frames = g_array_new(FALSE, FALSE, sizeof(int));
    for (int frame = 0; frame <= last; frame++)
        if (is_annotated(pass, frame) || page_wants_frame(pass->page, frame) ||
            (pass->typical && scenery_wants_frame(&pass->scenery, frame)) ||
            (pass->lineup && lineup_wants_frame(measurement, frame)))
            g_array_append_val(frames, frame);
    return frames;
}

// Returns the frame annotated, or NULL if it is not one of those.
static cairo_surface_t *use_frame(struct pass *pass, int frame, struct picture *picture)
{
    const struct measurement *measurement = pass->measurement;
    struct failure failure;
    double time_s = 0;
    if (game_frames_read(measurement->game_frames, frame, picture, &time_s, &failure) !=
        READ_PICTURE) {
        pass->unread_frame = frame;
        return NULL;
    }
    if (page_wants_frame(pass->page, frame))
        page_take_frame(pass->page, frame, picture);
    if (pass->typical)
        scenery_offer_frame(&pass->scenery, frame, picture);
    if (pass->lineup)
        lineup_offer_frame(pass->lineup, measurement, frame, picture);
    if (!is_annotated(pass, frame))
        return NULL;
    return annotate_frame(measurement, observation_at(measurement, frame), picture);
}

static void work(void *context, int worker G_GNUC_UNUSED)
{
    struct pass *pass = context;
    const struct grid *grid = &pass->measurement->video.grid;
    struct picture picture = picture_new(grid->width, grid->height);
    pthread_mutex_lock(&pass->lock);
    while (pass->next < pass->frames->len && pass->unread_frame == NO_FRAME &&
           pass->failure.status == STATUS_DONE && !*pass->options->interrupted) {
        progress_tell(pass->options->progress, "Drawing", (int)pass->next, (int)pass->frames->len);
        int frame = g_array_index(pass->frames, int, pass->next++);
        g_autoptr(cairo_surface_t) surface = use_frame(pass, frame, &picture);
        if (!surface)
            continue;

        pthread_mutex_unlock(&pass->lock);
        struct failure failure;
        g_autoptr(GBytes) png = png_from_surface(surface);
        bool written = folder_add_frame(pass->draft, frame, png, &failure);
        pthread_mutex_lock(&pass->lock);
        if (!written)
            pass->failure = failure;
    }
    pthread_mutex_unlock(&pass->lock);
    picture_free(&picture);
}

static void remark_on_omissions(const struct pass *pass)
{
    struct measurement *measurement = pass->measurement;
    int jumps = measurement->analysis.jump_count;
    bool typical_is_late =
        pass->typical && pass->typical - measurement->analysis.jumps >= MOST_KEY_JUMPS;
    if (pass->options->frames == FRAMES_KEY && jumps > MOST_KEY_JUMPS + typical_is_late)
        notes_remark(&measurement->notes, "frames-left-out",
                     "Of the %d jumps, frames/ shows the first %d%s. --frames jumps writes every "
                     "frame of them all.",
                     jumps, MOST_KEY_JUMPS, typical_is_late ? " and the typical one" : "");
    if (pass->unread_frame != NO_FRAME)
        notes_remark(&measurement->notes, "frames-left-out",
                     "The video could not be read a second time at frame %d, so the pictures from "
                     "there on are missing.",
                     pass->unread_frame);
}

static GBytes *strobe_png(const struct pass *pass, bool captioned)
{
    g_autoptr(cairo_surface_t) strobe =
        strobe_draw(pass->measurement, pass->typical, &pass->scenery, captioned);
    return png_from_surface(strobe);
}

static void finish_pictures(struct pass *pass, struct page_pictures *pictures)
{
    if (pass->typical && pass->failure.status == STATUS_DONE) {
        g_autoptr(GBytes) captioned = strobe_png(pass, true);
        draft_add(pass->draft, FILE_STROBE, captioned, &pass->failure);
        pictures->strobe = strobe_png(pass, false);
        g_autoptr(GBytes) sprite = sprite_png(pass->measurement, pass->typical);
        if (sprite && pass->failure.status == STATUS_DONE)
            draft_add(pass->draft, FILE_SPRITE, sprite, &pass->failure);
    }
    if (pass->lineup)
        pictures->player = png_from_surface(cairo_get_target(pass->lineup));
}

bool report_frames(struct measurement *measurement, const struct report_options *options,
                   struct draft *draft, struct page *page, struct page_pictures *pictures,
                   struct failure *failure)
{
    bool was_found = measurement->choice.count > 0 && measurement->choice.method != CHOICE_BOX;
    g_autoptr(cairo_t) lineup = was_found ? lineup_new(measurement) : NULL;
    struct pass pass = {
        .measurement = measurement,
        .options = options,
        .draft = draft,
        .typical = jump_typical(&measurement->analysis),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .page = page,
        .lineup = lineup,
        .unread_frame = NO_FRAME,
    };
    if (pass.typical)
        pass.scenery = scenery_new(measurement, pass.typical);
    g_autoptr(GArray) frames = frames_to_read(&pass);
    pass.frames = frames;

    parallel_for(PARALLEL_THREADS, work, &pass);
    remark_on_omissions(&pass);
    finish_pictures(&pass, pictures);
    scenery_free(&pass.scenery);
    pthread_mutex_destroy(&pass.lock);
    if (pass.failure.status != STATUS_DONE)
        *failure = pass.failure;
    return pass.failure.status == STATUS_DONE;
}
