// Looks for the user's cut-out: as it is and mirrored, in game pixels and in video pixels.
#include "detect/methods.h"
#include "detect/sprite_search.h"

enum {
    MOST_TEMPLATES = 2,
    LEAST_SIDE_PX = 4,
    PATIENCE_LOOKS = 40, // for a better match, once there is a fair one
    LOOKS_PER_PACE = 20, // after so many looks, one more frame is passed over each time
    WIDEST_PACE_FRAMES = 61,
};

static const double CLOSE_MISFIT = 0.2;
static const double GOOD_MISFIT = 0.45;
static const double FAIR_MISFIT = 0.65;
static const double TWIN_MISFIT = 0.03; // beyond the best

struct templates {
    struct sprite_search items[MOST_TEMPLATES];
    int count;
};

struct best_frame {
    int frame;
    struct sprite_match match, twin;
};

static void add_templates(struct templates *templates, cairo_surface_t *image, double scale_x,
                          double scale_y, const struct grid *grid)
{
    if (cairo_image_surface_get_width(image) > grid->width * scale_x ||
        cairo_image_surface_get_height(image) > grid->height * scale_y)
        return;
    struct sprite_search search =
        sprite_search_new(image, scale_x, scale_y, (struct box){0, 0, grid->width, grid->height});
    if (MIN(search.bounds.width, search.bounds.height) >= LEAST_SIDE_PX)
        templates->items[templates->count++] = search;
    else
        sprite_search_free(&search);
}

static bool load_templates(const char *path, const struct grid *grid, struct templates *templates,
                           struct failure *failure)
{
    cairo_surface_t *image = cairo_image_surface_create_from_png(path);
    cairo_status_t status = cairo_surface_status(image);
    if (status == CAIRO_STATUS_SUCCESS) {
        add_templates(templates, image, 1, 1, grid);
        if (grid->scale_x != 1 || grid->scale_y != 1)
            add_templates(templates, image, grid->scale_x, grid->scale_y, grid);
    }
    cairo_surface_destroy(image);
    if (status != CAIRO_STATUS_SUCCESS)
        return fail_with(
            failure, STATUS_FILE,
            "cannot read the cut-out %s: %s; --sprite takes a PNG file or a box X,Y,W,H", path,
            status == CAIRO_STATUS_FILE_NOT_FOUND ? "no such file" : "it is not a readable PNG");
    if (templates->count == 0)
        return fail_with(
            failure, STATUS_USAGE,
            "the cut-out %s is empty, tiny or larger than the picture; crop it to the player alone",
            path);
    return true;
}

static struct sprite_match best_match(const struct templates *templates,
                                      const struct picture *picture, struct box avoid,
                                      double misfit_to_beat)
{
    struct sprite_match best = {.misfit = misfit_to_beat};
    for (int i = 0; i < templates->count; i++)
        sprite_search_run(&templates->items[i], picture, avoid, &best);
    return best;
}

// The pose may not be on show in the first frame, so the search goes on, ever more thinly.
static bool scan(const struct detect_context *context, const struct templates *templates,
                 struct best_frame *best, struct failure *failure)
{
    const struct game_frames_info *info = game_frames_info(context->passes->game_frames);
    struct picture picture = picture_new(info->grid.width, info->grid.height);
    enum read_result result = READ_PICTURE;
    int patience = PATIENCE_LOOKS;
    for (int frame = context->at_frame, look = 0; frame <= context->last_frame && patience > 0;
         look++) {
        double time_s;
        result = game_frames_read(context->passes->game_frames, frame, &picture, &time_s, failure);
        if (result != READ_PICTURE)
            break;
        // A later frame must be clearly better, or noise alone would draw the choice on.
        double to_beat = box_is_empty(best->match.box) ? FAIR_MISFIT : 0.8 * best->match.misfit;
        struct sprite_match match = best_match(templates, &picture, (struct box){0}, to_beat);
        if (!box_is_empty(match.box))
            *best = (struct best_frame){
                frame, match,
                best_match(templates, &picture, match.box, match.misfit + TWIN_MISFIT)};
        if (!box_is_empty(best->match.box))
            patience = best->match.misfit < CLOSE_MISFIT
                           ? 0
                           : patience - (best->match.misfit < GOOD_MISFIT);
        count_search_frame(context);
        frame += MIN(1 + look / LOOKS_PER_PACE, WIDEST_PACE_FRAMES);
    }
    picture_free(&picture);
    return result != READ_FAILED;
}

static void add_candidate(struct choice *choice, const struct grid *grid, int frame,
                          struct sprite_match match)
{
    struct box box =
        box_overlap(box_grown(match.box, 1, 1), (struct box){0, 0, grid->width, grid->height});
    choice->candidates[choice->count++] = (struct candidate){frame, box, 1 - match.misfit, 0};
}

bool detect_by_file(const struct detect_context *context, const char *path, struct choice *choice,
                    struct failure *failure)
{
    const struct grid *grid = &game_frames_info(context->passes->game_frames)->grid;
    struct templates templates = {0};
    struct best_frame best = {0};
    bool done = load_templates(path, grid, &templates, failure) &&
                scan(context, &templates, &best, failure);
    for (int i = 0; i < templates.count; i++)
        sprite_search_free(&templates.items[i]);
    if (!done)
        return false;
    if (box_is_empty(best.match.box))
        return fail_with(failure, STATUS_NOTHING,
                         "nothing from frame %d on looks like the cut-out %s; cut it from this "
                         "recording at its own size, or give a box with --sprite X,Y,W,H",
                         context->at_frame, path);

    *choice = (struct choice){.method = CHOICE_IMAGE};
    add_candidate(choice, grid, best.frame, best.match);
    if (!box_is_empty(best.twin.box)) {
        add_candidate(choice, grid, best.frame, best.twin);
        struct box box = grid_box_to_video(grid, best.frame, choice->candidates[1].box);
        notes_warn(context->passes->notes, "player-unsure",
                   "The cut-out matches more than one thing in frame %d. If the one chosen is not "
                   "the player, try --sprite %d,%d,%d,%d --at %d.",
                   best.frame, box.x, box.y, box.width, box.height, best.frame);
    } else if (best.match.misfit > GOOD_MISFIT) {
        notes_warn(
            context->passes->notes, "player-unsure",
            "The cut-out is only roughly like what was found in frame %d. If that is not the "
            "player, give a box with --sprite X,Y,W,H.",
            best.frame);
    }
    return true;
}
