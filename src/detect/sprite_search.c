#include "detect/sprite_search.h"

#include <limits.h>
#include <string.h>

enum {
    MOST_PIXELS = 400, // of a larger sprite, only some rows are matched
    LARGEST_COST = 96, // of one pixel, so that a few hidden ones do not spoil a match
    OUTLINE_LEVELS = 24,
    LEAST_CONTRAST = 6,
};

static const struct point CORNER = {0, 0};

static struct map filled_map(struct box area, uint8_t value)
{
    struct map map = map_new(area.width, area.height);
    map_fill(&map, area, value);
    return map;
}

static void reduce(cairo_surface_t *image, double scale_x, double scale_y, struct picture *colours,
                   struct map *mask)
{
    int width = mask->width;
    cairo_surface_t *small = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, mask->height);
    cairo_t *cairo = cairo_create(small);
    cairo_scale(cairo, 1 / scale_x, 1 / scale_y);
    cairo_set_source_surface(cairo, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_NEAREST);
    cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
    cairo_paint(cairo);
    cairo_destroy(cairo);
    cairo_surface_flush(small);
    const uint32_t *pixels = (const void *)cairo_image_surface_get_data(small);
    for (int i = 0; i < width * mask->height; i++) {
        uint32_t argb = pixels[i];
        map_row(mask, i / width)[i % width] = argb >> 24 > UINT8_MAX * 7 / 8;
        picture_set_rgb(colours, i % width, i / width,
                        (struct rgb){(uint8_t)(argb >> 16), (uint8_t)(argb >> 8), (uint8_t)argb});
    }
    cairo_surface_destroy(small);
}

static bool is_key(const struct picture *colours, int index)
{
    struct point at = {index % colours->width, index / colours->width};
    return pixel_distance(colours, at, colours, CORNER) < OUTLINE_LEVELS / 2;
}

// In an image without transparency, a colour that fills most of the border is the background.
static void key_out_background(const struct picture *colours, struct map *mask)
{
    int width = mask->width;
    int area = width * mask->height;
    int lead = 0;
    int keyed = 0;
    for (int i = 0; i < area; i++) {
        if (!map_row(mask, i / width)[i % width])
            return;
        keyed += is_key(colours, i);
        if (!box_holds(box_grown(map_box(mask), -1, -1), i % width, i / width))
            lead += is_key(colours, i) ? 2 : -1;
    }
    for (int i = 0; i < area && lead > 0 && keyed < area; i++)
        map_row(mask, i / width)[i % width] = !is_key(colours, i);
}

// Gives each clear pixel beside or above an opaque one that one's colour, and marks it.
static void trace_outline(struct picture *colours, const struct map *mask, struct map *outline)
{
    static const struct point SIDES[] = {{-1, 0}, {1, 0}, {0, 1}};
    for (int i = 0; i < mask->width * mask->height; i++) {
        struct point at = {i % mask->width, i / mask->width};
        for (size_t side = 0; side < G_N_ELEMENTS(SIDES) && !map_row(mask, at.y)[at.x]; side++) {
            struct point from = point_moved(at, SIDES[side]);
            if (box_holds(map_box(mask), from.x, from.y) && map_row(mask, from.y)[from.x]) {
                map_row(outline, at.y)[at.x] = 1;
                picture_set_rgb(colours, at.x, at.y, picture_get_rgb(colours, from.x, from.y));
            }
        }
    }
}

// INFINITY if the sprite does not fit there, or costs more than `enough`.
static double cost_at(const struct sprite_search *search, const struct picture *picture,
                      struct placement placement, double enough)
{
    struct match_target inside = {picture, &search->zeros, &search->cost_limits, false};
    struct match_target outline = {picture, &search->outline_limits, &search->outline_limits,
                                   false};
    double cost = -(double)template_score(&search->inside, inside, placement);
    return cost > enough ? INFINITY
                         : cost + MAX(template_score(&search->outline, outline, placement), 0);
}

static double plain_cost(const struct sprite_search *search, const struct picture *colours,
                         const struct map *mask)
{
    struct picture plain = picture_new(search->zeros.width, search->zeros.height);
    int count = 0;
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        int sum = count = 0;
        for (ptrdiff_t i = 0; i < mask->stride * mask->height; i++) {
            sum += mask->bytes[i] * colours->plane[plane][i];
            count += mask->bytes[i];
        }
        memset(plain.plane[plane], sum / MAX(count, 1), plain.stride * plain.height);
    }
    double cost = cost_at(search, &plain, (struct placement){CORNER, false}, INFINITY);
    picture_free(&plain);
    return fmax(cost, LEAST_CONTRAST * count);
}

struct sprite_search sprite_search_new(cairo_surface_t *image, double scale_x, double scale_y,
                                       struct box area)
{
    int width = MAX(1, (int)lround(cairo_image_surface_get_width(image) / scale_x));
    int height = MAX(1, (int)lround(cairo_image_surface_get_height(image) / scale_y));
    struct picture colours = picture_new(width, height);
    struct map mask = map_new(width, height);
    struct map outline = map_new(width, height);
    reduce(image, scale_x, scale_y, &colours, &mask);
    key_out_background(&colours, &mask);
    trace_outline(&colours, &mask, &outline);

    struct sprite_search search = {.bounds = map_bounds(&mask),
                                   .zeros = filled_map(area, 0),
                                   .cost_limits = filled_map(area, LARGEST_COST),
                                   .outline_limits = filled_map(area, OUTLINE_LEVELS)};
    int pitch = MIN(1 + box_area(search.bounds) / MOST_PIXELS, 1 + search.bounds.height / 6);
    for (int y = search.bounds.y + 1; y < height; y += pitch) {
        map_fill(&mask, (struct box){0, y, width, pitch - 1}, 0);
        map_fill(&outline, (struct box){0, y, width, pitch - 1}, 0);
    }
    search.inside = template_new(&colours, &mask, CORNER);
    search.outline = template_new(&colours, &outline, CORNER);
    search.plain_cost = plain_cost(&search, &colours, &mask);
    map_free(&outline);
    map_free(&mask);
    picture_free(&colours);
    return search;
}

void sprite_search_free(struct sprite_search *search)
{
    template_free(&search->inside);
    template_free(&search->outline);
    map_free(&search->zeros);
    map_free(&search->cost_limits);
    map_free(&search->outline_limits);
}

void sprite_search_run(const struct sprite_search *search, const struct picture *picture,
                       struct box avoid, struct sprite_match *best)
{
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        struct box own = mirrored_box(search->bounds, mirrored);
        for (struct box box = {0, 0, own.width, own.height}; box.y + box.height <= picture->height;
             box.y++) {
            for (box.x = 0; box.x + box.width <= picture->width; box.x++) {
                struct placement placement = {{box.x - own.x, box.y - own.y}, mirrored};
                double misfit =
                    cost_at(search, picture, placement, best->misfit * search->plain_cost) /
                    search->plain_cost;
                if (misfit < best->misfit && box_is_empty(box_overlap(box, avoid)))
                    *best = (struct sprite_match){box, misfit};
            }
        }
    }
}
