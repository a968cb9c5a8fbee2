#include "detect/sparse_template.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_PROBES = 400,
    LARGEST_COST = 96, // of one pixel, so that a few hidden ones do not spoil a match
    OUTLINE_LEVELS = 24,
    LEAST_CONTRAST = 6,
    HEAD_START_PROBES = 4, // a place is given up once it is this many probes behind the best
};

// A pixel of the sprite should have this colour. One just outside it should have another.
struct probe {
    struct point place;
    int colour[PLANE_COUNT];
    bool outside;
};

struct masked_picture {
    struct picture picture;
    bool *opaque;
};

static struct masked_picture reduce(cairo_surface_t *image, double scale_x, double scale_y)
{
    int width = MAX(1, (int)lround(cairo_image_surface_get_width(image) / scale_x));
    int height = MAX(1, (int)lround(cairo_image_surface_get_height(image) / scale_y));
    cairo_surface_t *small = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *cairo = cairo_create(small);
    cairo_scale(cairo, 1 / scale_x, 1 / scale_y);
    cairo_set_source_surface(cairo, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_NEAREST);
    cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
    cairo_paint(cairo);
    cairo_destroy(cairo);
    cairo_surface_flush(small);

    struct masked_picture sprite = {picture_new(width, height),
                                    g_new0(bool, (size_t)width *height)};
    const uint32_t *pixels = (const void *)cairo_image_surface_get_data(small);
    for (int i = 0; i < width * height; i++) {
        uint32_t argb = pixels[i];
        sprite.opaque[i] = argb >> 24 > UINT8_MAX * 7 / 8;
        picture_set_rgb(&sprite.picture, i % width, i / width,
                        (struct rgb){(uint8_t)(argb >> 16), (uint8_t)(argb >> 8), (uint8_t)argb});
    }
    cairo_surface_destroy(small);
    return sprite;
}

static struct probe probe_at(const struct picture *picture, int x, int y)
{
    struct probe probe = {.place = {x, y}};
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        probe.colour[plane] = picture_row(picture, plane, y)[x];
    return probe;
}

// Colour counts for half, since video blurs it.
static int colour_distance(const int *a, const int *b)
{
    return abs(a[0] - b[0]) + (abs(a[1] - b[1]) + abs(a[2] - b[2])) / 2;
}

// In a cut-out without transparency, a colour that fills most of the border is the background.
static void key_out_background(struct masked_picture *sprite)
{
    const struct picture *picture = &sprite->picture;
    struct box inner = box_grown(picture_box(picture), -1, -1);
    int area = picture->width * picture->height;
    struct probe key = probe_at(picture, 0, 0);
    int lead = 0;
    int keyed = 0;
    for (int i = 0; i < area; i++) {
        if (!sprite->opaque[i])
            return;
        struct probe pixel = probe_at(picture, i % picture->width, i / picture->width);
        bool same = colour_distance(pixel.colour, key.colour) < OUTLINE_LEVELS / 2;
        keyed += same;
        if (!box_holds(inner, pixel.place.x, pixel.place.y))
            lead += same ? 2 : -1;
    }
    for (int i = 0; i < area && lead > 0 && keyed < area; i++) {
        struct probe pixel = probe_at(picture, i % picture->width, i / picture->width);
        sprite->opaque[i] = colour_distance(pixel.colour, key.colour) >= OUTLINE_LEVELS / 2;
    }
}

static bool is_opaque(const struct masked_picture *sprite, int x, int y)
{
    return box_holds(picture_box(&sprite->picture), x, y) &&
           sprite->opaque[y * sprite->picture.width + x];
}

// Without the probes outside it, a sprite of one colour would match any patch of that colour.
static struct box list_probes(const struct masked_picture *sprite, GArray *probes)
{
    static const struct point sides[] = {{-1, 0}, {1, 0}, {0, -1}};
    struct box whole = picture_box(&sprite->picture);
    struct box bounds = {0};
    for (int i = 0; i < whole.width * whole.height; i++) {
        if (!sprite->opaque[i])
            continue;
        struct probe probe = probe_at(&sprite->picture, i % whole.width, i / whole.width);
        g_array_append_val(probes, probe);
        bounds = box_around_both(bounds, (struct box){probe.place.x, probe.place.y, 1, 1});
        for (size_t side = 0; side < G_N_ELEMENTS(sides); side++) {
            struct probe beside = probe;
            beside.place =
                (struct point){probe.place.x + sides[side].x, probe.place.y + sides[side].y};
            beside.outside = true;
            if (box_holds(whole, beside.place.x, beside.place.y) &&
                !is_opaque(sprite, beside.place.x, beside.place.y))
                g_array_append_val(probes, beside);
        }
    }
    return bounds;
}

static int probe_cost(const struct probe *probe, const int *colour)
{
    int distance = colour_distance(probe->colour, colour);
    return probe->outside ? MAX(OUTLINE_LEVELS - distance, 0) : MIN(distance, LARGEST_COST);
}

static double measure_contrast(const GArray *probes)
{
    int mean[PLANE_COUNT] = {0};
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        for (guint i = 0; i < probes->len; i++)
            mean[plane] += g_array_index(probes, struct probe, i).colour[plane];
        mean[plane] /= MAX((int)probes->len, 1);
    }
    double sum = 0;
    for (guint i = 0; i < probes->len; i++)
        sum += probe_cost(&g_array_index(probes, struct probe, i), mean);
    return fmax(sum / probes->len, LEAST_CONTRAST);
}

// In a fixed random order, so that the first few probes stand for them all.
static void shuffle(GArray *probes)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    struct probe *items = &g_array_index(probes, struct probe, 0);
    for (int i = (int)probes->len - 1; i > 0; i--) {
        int other = g_rand_int_range(random, 0, i + 1);
        struct probe kept = items[i];
        items[i] = items[other];
        items[other] = kept;
    }
}

struct sparse_template sparse_template_new(cairo_surface_t *image, double scale_x, double scale_y,
                                           bool mirrored)
{
    struct masked_picture sprite = reduce(image, scale_x, scale_y);
    key_out_background(&sprite);
    GArray *probes = g_array_new(false, false, sizeof(struct probe));
    struct box bounds = list_probes(&sprite, probes);
    picture_free(&sprite.picture);
    g_free(sprite.opaque);
    if (probes->len == 0)
        return (struct sparse_template){.probes = probes};

    shuffle(probes);
    g_array_set_size(probes, MIN(probes->len, MOST_PROBES));
    for (guint i = 0; i < probes->len; i++) {
        struct point *place = &g_array_index(probes, struct probe, i).place;
        place->x = mirrored ? bounds.x + bounds.width - 1 - place->x : place->x - bounds.x;
        place->y -= bounds.y;
    }
    return (struct sparse_template){bounds.width, bounds.height, probes, measure_contrast(probes)};
}

void sparse_template_free(struct sparse_template *template)
{
    g_array_unref(template->probes);
}

// Infinite as soon as the place is unlikely to beat `misfit_to_beat`.
static double misfit_at(const struct sparse_template *template, const struct picture *picture,
                        int x, int y, double misfit_to_beat)
{
    double allowance = misfit_to_beat * template->contrast;
    int cost = 0;
    for (guint i = 0; i < template->probes->len; i++) {
        const struct probe *probe = &g_array_index(template->probes, struct probe, i);
        struct probe seen = probe_at(picture, CLAMP(x + probe->place.x, 0, picture->width - 1),
                                     MAX(y + probe->place.y, 0));
        cost += probe_cost(probe, seen.colour);
        if (cost > allowance * i + HEAD_START_PROBES * LARGEST_COST)
            return INFINITY;
    }
    return cost / (template->contrast * template->probes->len);
}

void sparse_template_search(const struct sparse_template *template, const struct picture *picture,
                            struct box avoid, struct sparse_template_match *best)
{
    for (int y = 0; y + template->height <= picture->height && template->width > 0; y++) {
        for (int x = 0; x + template->width <= picture->width; x++) {
            struct box box = {x, y, template->width, template->height};
            double misfit = misfit_at(template, picture, x, y, best->misfit);
            if (misfit < best->misfit && box_is_empty(box_overlap(box, avoid)))
                *best = (struct sparse_template_match){box, misfit};
        }
    }
}
