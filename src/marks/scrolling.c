#include "marks/scrolling.h"

#include "camera/walk.h"
#include "marks/overlay.h"

// The camera needs a box, to know which layer the player stands on. Players are about this large.
enum { PLAYERS_IN_HEIGHT = 10 };
// After a longer gap between marks the camera starts afresh, with the player standing.
enum { LONGEST_GAP_FRAMES = 10 };

// Just under a mark on the foot is the level. Under any other is more of the player, which would
// pass for a level that stands still. Nothing says which kind a mark is, so a camera follows each.
enum reading { ON_FOOT, ON_BODY, READING_COUNT };

struct trial {
    struct walk walk;
    GArray *steps; // of struct camera_step, into each frame after the first
    double scrolled_px;
};

static struct box box_at(double complex mark, enum reading reading, const struct grid *grid)
{
    if (!is_marked(mark))
        return (struct box){0};
    int side_px = MAX(grid->height / PLAYERS_IN_HEIGHT, 1);
    struct box box = {(int)creal(mark) - side_px / 2, (int)cimag(mark) + 1 - side_px, side_px,
                      reading == ON_FOOT ? side_px : 2 * side_px};
    return box_overlap(box, (struct box){0, 0, grid->width, grid->height});
}

static void try_step(struct trial *trial, enum reading reading, const struct decoded_frame *next,
                     struct box player)
{
    if (!trial->walk.camera) {
        trial->walk = walk_new(next, 1);
        return;
    }
    if (reading == ON_BODY)
        camera_doubt_footing(trial->walk.camera);
    walk_step(&trial->walk, next, player);
    g_array_append_val(trial->steps, trial->walk.now.step);
    trial->scrolled_px += hypot(trial->walk.now.step.x_px, trial->walk.now.step.y_px);
}

// Later frames keep their own steps.
static void replace_steps(struct track *track, int first_frame, const GArray *steps)
{
    struct observation *first = overlay_observation(track, first_frame);
    struct view shift = {0};
    for (int i = 1; first && first + i < track->observations + track->count; i++) {
        struct observation *at = first + i;
        if (i <= (int)steps->len) {
            struct camera_step step = g_array_index(steps, struct camera_step, i - 1);
            shift = (struct view){.x = at[-1].camera_x + step.x_px - at->camera_x,
                                  at[-1].camera_y + step.y_px - at->camera_y};
            at->camera_in_doubt = step.in_doubt;
        }
        at->camera_x += shift.x;
        at->camera_y += shift.y;
    }
}

static bool follow_run(const struct mark *first, const struct mark *last, struct window *window,
                       struct measurement *measurement, struct failure *failure)
{
    struct trial trials[READING_COUNT] = {0};
    for (enum reading reading = 0; reading < READING_COUNT; reading++)
        trials[reading].steps = g_array_new(FALSE, FALSE, sizeof(struct camera_step));
    double complex point = NAN;
    const struct mark *mark = first;
    window_start(window, first->frame, last->frame);
    for (int frame = first->frame; frame <= last->frame && window_get(window, frame); frame++) {
        for (enum reading reading = 0; reading < READING_COUNT; reading++)
            try_step(&trials[reading], reading, window_get(window, frame),
                     box_at(point, reading, &measurement->video.grid));
        if (mark->frame == frame && is_marked(mark->foot))
            point = mark->foot;
        mark += mark->frame == frame;
        window_keep_from(window, frame);
    }
    // A backdrop and the player both move less than the level does.
    bool on_body = trials[ON_BODY].scrolled_px > trials[ON_FOOT].scrolled_px;
    replace_steps(&measurement->track, first->frame, trials[on_body ? ON_BODY : ON_FOOT].steps);
    for (enum reading reading = 0; reading < READING_COUNT; reading++) {
        if (trials[reading].walk.camera)
            walk_free(&trials[reading].walk);
        g_array_unref(trials[reading].steps);
    }
    return window_stop(window, failure);
}

bool scrolling_follow(const GArray *marks, struct measurement *measurement, struct failure *failure)
{
    struct window *window = window_new(measurement->game_frames, SHORT_WINDOW_FRAMES);
    bool done = true;
    for (guint first = 0, last = 0; done && first < marks->len; first = ++last) {
        while (last + 1 < marks->len &&
               marks_at(marks, last + 1)->frame - marks_at(marks, last)->frame <=
                   LONGEST_GAP_FRAMES)
            last++;
        done =
            follow_run(marks_at(marks, first), marks_at(marks, last), window, measurement, failure);
    }
    window_free(window);
    return done;
}
