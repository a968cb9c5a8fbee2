#include "report/draw/lineup.h"

#include "base/words.h"
#include "report/draw/marks.h"
#include "report/lookup.h"

#include <math.h>

// The player has a large card, and the runners-up fill columns of two small ones beside it.
enum {
    GAP = 20,
    CAPTION_HEIGHT = 52,
    SMALL_WIDTH = 288,
    SMALL_HEIGHT = 180,
    LARGE_WIDTH = 540,
    LARGE_HEIGHT = 2 * SMALL_HEIGHT + CAPTION_HEIGHT + GAP,
    NAME_SIZE = 17,
    OPTION_SIZE = 14,
    COLOUR_CARD = 0x232837,
};

static const double SPRITE_SHARE = 0.36; // of its card, so that the surroundings show too
static const double DIMMING = 0.35;

static struct box card_area(int index)
{
    if (index == 0)
        return (struct box){GAP, GAP, LARGE_WIDTH, LARGE_HEIGHT};
    return (struct box){2 * GAP + LARGE_WIDTH + (index - 1) / 2 * (SMALL_WIDTH + GAP),
                        GAP + (index - 1) % 2 * (SMALL_HEIGHT + CAPTION_HEIGHT + GAP), SMALL_WIDTH,
                        SMALL_HEIGHT};
}

static uint32_t card_colour(int index)
{
    return index == 0 ? COLOUR_PATH : COLOUR_WHITE;
}

static void draw_caption(cairo_t *cr, const struct measurement *measurement, int index)
{
    const struct candidate *candidate = &measurement->choice.candidates[index];
    struct box area = card_area(index);
    g_autoptr(GString) name = g_string_new(index == 0 ? "The player" : "Runner-up");
    if (index == 0 && measurement->choice.doubt == CHOICE_NO_JUMPER)
        g_string_assign(name, "Followed, but no jumper");
    else if (measurement->choice.method == CHOICE_AUTOMATIC)
        g_string_append_printf(name, " · %d jump%s seen", candidate->jumps_seen,
                               plural(candidate->jumps_seen));
    g_autofree char *options = candidate_options(measurement, candidate);
    int bottom = area.y + area.height;
    canvas_text_within(cr, area.x, bottom + CAPTION_HEIGHT * 0.37,
                       (struct type){NAME_SIZE, card_colour(index), true, ALIGN_LEFT}, area.width,
                       name->str);
    canvas_text(cr, area.x, bottom + CAPTION_HEIGHT * 0.82,
                (struct type){OPTION_SIZE, COLOUR_MUTED, false, ALIGN_LEFT}, options);
}

cairo_t *lineup_new(const struct measurement *measurement)
{
    struct box last = card_area(measurement->choice.count - 1);
    cairo_t *cr = canvas_new(last.x + last.width + GAP, LARGE_HEIGHT + CAPTION_HEIGHT + 2 * GAP,
                             COLOUR_NIGHT);
    for (int i = 0; i < measurement->choice.count; i++) {
        canvas_fill(cr, card_area(i), COLOUR_CARD, 1);
        draw_caption(cr, measurement, i);
    }
    return cr;
}

bool lineup_wants_frame(const struct measurement *measurement, int frame)
{
    for (int i = 0; i < measurement->choice.count; i++)
        if (measurement->choice.candidates[i].frame == frame)
            return true;
    return false;
}

// Where the picture starts on a card: centred on the sprite, but without a gap at either end.
static double picture_start(double sprite_middle, double picture_length, int card_length)
{
    if (picture_length <= card_length)
        return round((card_length - picture_length) / 2);
    return round(CLAMP(card_length / 2.0 - sprite_middle, card_length - picture_length, 0));
}

static void draw_card(cairo_t *cr, int index, struct box box, const struct picture *picture)
{
    struct viewport view = {.cr = cr, .area = card_area(index), .zoom = 1, .pen = 1};
    struct box area = view.area;
    double zoom =
        SPRITE_SHARE * fmin((double)area.width / box.width, (double)area.height / box.height);
    zoom = zoom >= 1 ? round(zoom) : zoom;
    double left =
        area.x + picture_start((box.x + box.width / 2.0) * zoom, picture->width * zoom, area.width);
    double top = area.y + picture_start((box.y + box.height / 2.0) * zoom, picture->height * zoom,
                                        area.height);

    g_autoptr(cairo_surface_t) surface = canvas_from_picture(picture);
    view_clip(&view);
    cairo_save(cr);
    cairo_translate(cr, left, top);
    cairo_scale(cr, zoom, zoom);
    cairo_set_source_surface(cr, surface, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr),
                             zoom >= 1 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
    cairo_paint(cr);
    cairo_rectangle(cr, 0, 0, picture->width, picture->height);
    cairo_rectangle(cr, box.x, box.y, box.width, box.height);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    canvas_colour(cr, COLOUR_NIGHT, DIMMING);
    cairo_fill(cr);
    cairo_rectangle(cr, box.x, box.y, box.width, box.height);
    cairo_restore(cr);
    mark_stroke(&view, card_colour(index), 2);
    cairo_reset_clip(cr);
}

void lineup_offer_frame(cairo_t *cr, const struct measurement *measurement, int frame,
                        const struct picture *picture)
{
    for (int i = 0; i < measurement->choice.count; i++)
        if (measurement->choice.candidates[i].frame == frame)
            draw_card(cr, i, measurement->choice.candidates[i].box, picture);
}
