#include "track/footing.h"

#include "camera/memory.h"
#include "camera/walk.h"
#include "track/follower.h"

static const double STANDING_S = 0.25; // longer than a jump rests at its top
static const double LONGEST_SEARCH_S = 3;
static const double FARTHEST_BACKDROP = 4; // how many times slower than the level it scrolls

// The player in one frame.
struct moment {
    int frame;
    double time_s, view_y;
    struct box box; // on screen
};

// A standing player moves on screen as the level does. That is against the view, and faster than it
// if the camera holds to a backdrop. A view that rises gets no such allowance, since it also
// does so at the top of a jump.
static bool keeps_level(const struct moment *from, const struct moment *now)
{
    double level_px = from->view_y - now->view_y;
    double moved_px = now->box.y - from->box.y;
    double slack_px = 1 + now->box.height / 10.0;
    return moved_px >= fmin(level_px, FARTHEST_BACKDROP * level_px) - slack_px &&
           moved_px <= level_px + slack_px;
}

static bool goes_on(const GArray *rest, const struct moment *now)
{
    for (guint i = 0; i < rest->len; i++)
        if (!keeps_level(&g_array_index(rest, struct moment, i), now))
            return false;
    return true;
}

// Half the time will do if the player goes up afterwards, as it does not from the top of a jump.
static bool was_stand(const GArray *rest, const struct moment *after)
{
    const struct moment *from = &g_array_index(rest, struct moment, 0);
    const struct moment *last = from + rest->len - 1;
    bool rises = after->box.y + after->view_y < last->box.y + last->view_y;
    return after->time_s - from->time_s >= STANDING_S / (rises ? 2 : 1);
}

// What has been seen of a cell on screen, as a vote for its being still.
enum stillness { SCROLLED = -1, PLAIN, STILL };

static void note_stillness(const struct flow *flow, enum stillness *cells)
{
    for (int i = 0; i < flow->columns * flow->rows; i++)
        if (flow->fits[i] != 0 && cells[i] != SCROLLED)
            cells[i] = flow->fits[i] >> STILL_LAYER & 1 ? STILL : SCROLLED;
}

// Ground that has scrolled under the player was elsewhere on screen at the start.
static bool is_ground_still(const enum stillness *cells, struct cell_memory memory,
                            struct box player)
{
    cell_memory_mark_ground(&memory, player);
    float lead = 0;
    for (int i = 0; i < memory.columns * memory.rows; i++)
        lead += (float)cells[i] * memory.ground[i];
    return lead > 0;
}

struct footing footing_find(struct window *window, const struct decoded_frame *start,
                            const struct seed *seed)
{
    const struct moment first = {start->frame, start->time_s, 0, seed->box};
    g_autoptr(GArray) rest =
        g_array_new(FALSE, FALSE, sizeof first); // its latest time on one level
    g_array_append_val(rest, first);
    struct moment from = first;
    struct moment now = first;
    struct walk walk = walk_new(start, 1);
    struct follower *follower = follower_new((struct placed_picture){&start->picture, {0}}, seed);
    bool view_moved = false; // before the rest, during which it only jitters
    double farthest_view_px = 0;
    const struct cell_memory memory = cell_memory_new(&start->picture);
    enum stillness cells[MOST_CELLS] = {PLAIN};
    while (now.time_s - from.time_s < STANDING_S && from.time_s < first.time_s + LONGEST_SEARCH_S) {
        window_keep_from(window, now.frame + 2 - window_capacity(window));
        const struct decoded_frame *next = window_get(window, now.frame + 1);
        if (!next || next->flow.cut)
            break;
        walk_step(&walk, next, now.box);
        note_stillness(&next->flow, cells);
        struct point camera = view_rounded(walk.now.view);
        follower_step(follower, &(struct follower_input){{&next->picture, camera},
                                                         next->time_s - now.time_s,
                                                         next->flow.change == 0,
                                                         .view = walk.now.view});
        struct rough_box rough = follower_box(follower, 0);
        now = (struct moment){next->frame, next->time_s, walk.now.view.y,
                              box_moved(rough.box, -camera.x, -camera.y)};
        farthest_view_px = fmax(farthest_view_px, fabs(now.view_y));
        if (rough.hidden_sixtieths > 0 || !goes_on(rest, &now)) {
            if (was_stand(rest, &now))
                break;
            from = now;
            view_moved = farthest_view_px > 1;
            g_array_set_size(rest, 0);
        }
        g_array_append_val(rest, now);
    }
    follower_free(follower);
    walk_free(&walk);
    bool stood = from.frame == first.frame;
    if (stood || !was_stand(rest, &now))
        return (struct footing){stood, first.frame, first.box, {0}};
    struct moment middle = g_array_index(rest, struct moment, rest->len / 2);
    if (!view_moved)
        return (struct footing){false, first.frame, first.box,
                                is_ground_still(cells, memory, middle.box) ? middle.box
                                                                           : (struct box){0}};
    // The follower's box keeps the width of limbs that spread in flight, and would take in scenery.
    struct box box = box_grown(middle.box, -MAX(middle.box.width - first.box.width, 0) / 2, 0);
    int slack_px = 2 + box_size(box) / 16;
    return (struct footing){true, middle.frame, box_grown(box, slack_px, slack_px), {0}};
}
