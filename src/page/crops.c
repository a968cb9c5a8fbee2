#include "page/crops.h"

#include "report/draw/png.h"

#include <math.h>

enum {
    MOST_PIXELS = 3000 * 1000, // in all crops together; lossy video then about fills the page
    LEAST_SIDE_PX = 40,
    MOST_SIDE_PX = 144,
    // A lost sprite may be anywhere, so some lost frames get a wide view in which to find it.
    WIDE_SIDE_PX = 480,
    WIDE_EVERY_FRAMES = 6,
    MOST_WIDE_PER_PASSAGE = 3,
    ASTRAY_SIDES = 3,
};

static const float LEAST_SURE_MATCH = 0.6F;
static const double SIDE_PER_SPRITE = 1.75;
static const double FOOT_DEPTH = 0.75; // how far down the crop the foot lies

static int side_for(const struct track *track, struct passage passage)
{
    int sprite_px = 0;
    for (int i = passage.first; i <= passage.last; i++) {
        const struct observation *observation = &track->observations[i];
        if (observation->sighting != SIGHTING_LOST)
            sprite_px = MAX(sprite_px, MAX(observation->box.width, observation->box.height));
    }
    return CLAMP((int)(sprite_px * SIDE_PER_SPRITE), LEAST_SIDE_PX, MOST_SIDE_PX);
}

// Under the middle of the sprite, which is steadier than the foot, but never far from the foot.
static struct point focus_of(const struct observation *observation, int side_px)
{
    int foot_x = (int)lround(observation->foot_x);
    int middle_x = observation->box.x + observation->box.width / 2;
    int reach_px = side_px / 3;
    return (struct point){CLAMP(middle_x, foot_x - reach_px, foot_x + reach_px),
                          (int)lround(observation->foot_y)};
}

static struct point first_focus(const struct track *track, struct passage passage, int side_px,
                                struct box screen)
{
    for (int i = passage.first; i <= passage.last; i++)
        if (track->observations[i].sighting != SIGHTING_LOST)
            return focus_of(&track->observations[i], side_px);
    return (struct point){screen.width / 2, screen.height / 2};
}

static struct box box_at(struct point focus, int side_px, struct box screen)
{
    int width = MIN(side_px, screen.width);
    int height = MIN(side_px, screen.height);
    return (struct box){CLAMP(focus.x - width / 2, 0, screen.width - width),
                        CLAMP(focus.y - (int)(height * FOOT_DEPTH), 0, screen.height - height),
                        width, height};
}

// The true foot may then lie well away from the tracked one.
static bool may_be_astray(const struct observation *observation)
{
    return observation->sighting == SIGHTING_INFERRED ||
           (observation->sighting == SIGHTING_SEEN && observation->match < LEAST_SURE_MATCH);
}

static void plan_passage(struct crops *crops, const struct track *track, struct passage passage,
                         struct box screen, int *pixels_left)
{
    int side_px = side_for(track, passage);
    struct point focus = first_focus(track, passage, side_px, screen);
    int lost_run = 0;
    int wide_count = 0;
    for (int i = passage.first; i <= passage.last && *pixels_left > 0; i++) {
        bool wide = false;
        if (track->observations[i].sighting == SIGHTING_LOST) {
            wide = lost_run % WIDE_EVERY_FRAMES == 0 && wide_count < MOST_WIDE_PER_PASSAGE;
            wide_count += wide;
            lost_run++;
        } else {
            focus = focus_of(&track->observations[i], side_px);
            lost_run = 0;
        }
        struct box *box = &crops->items[i].box;
        if (box_is_empty(*box)) {
            int own_side_px =
                may_be_astray(&track->observations[i]) ? ASTRAY_SIDES * side_px : side_px;
            *box = box_at(focus, wide ? WIDE_SIDE_PX : own_side_px, screen);
            *pixels_left -= box->width * box->height;
        }
    }
}

struct crops crops_plan(const struct track *track, const struct passages *passages,
                        struct box screen)
{
    if (track->count == 0)
        return (struct crops){0};
    struct crops crops = {g_new0(struct crop, track->count), track->observations[0].frame,
                          track->count};
    int pixels_left = MOST_PIXELS;
    for (int i = 0; i < passages->count; i++)
        plan_passage(&crops, track, passages->items[i], screen, &pixels_left);
    return crops;
}

void crops_free(struct crops *crops)
{
    for (int i = 0; i < crops->count; i++)
        g_clear_pointer(&crops->items[i].png, g_bytes_unref);
    g_free(crops->items);
    *crops = (struct crops){0};
}

bool crops_want(const struct crops *crops, int frame)
{
    if (frame < crops->first_frame || frame - crops->first_frame >= crops->count)
        return false;
    const struct crop *crop = &crops->items[frame - crops->first_frame];
    return !box_is_empty(crop->box) && !crop->png;
}

void crops_take(struct crops *crops, int frame, const struct picture *picture)
{
    if (!crops_want(crops, frame))
        return;
    struct crop *crop = &crops->items[frame - crops->first_frame];
    crop->png = crop_png(picture, crop->box);
}

GBytes *crop_png(const struct picture *picture, struct box box)
{
    g_autofree struct rgb *pixels = g_new(struct rgb, (size_t)box.width * box.height);
    struct rgb *pixel = pixels;
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            *pixel++ = picture_get_rgb(picture, x, y);
    return png_from_pixels((const uint8_t *)pixels, box.width, box.height, sizeof *pixels);
}
