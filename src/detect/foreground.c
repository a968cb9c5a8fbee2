#include "detect/foreground.h"

#include "detect/changes.h"
#include "image/components.h"

#include <string.h>

enum {
    SIDE_SNAPSHOTS = 3, // on each side of the one that is cut
    SNAPSHOTS = 2 * SIDE_SNAPSHOTS + 1,
    LEAST_SIZE_PX = 4, // like the next, in pixels of a snapshot
    GAP_PX = 3,        // between pieces of one sprite
    EDGE_LEVELS = 16,
};

// The snapshots then span about one jump, in which a sprite clears its own place.
static const double SNAPSHOT_PITCH_S = 0.13;
static const double LEAST_CLARITY = 0.1;

struct snapshot {
    int frame;
    double time_s;
    struct picture picture; // reduced
    struct point camera;
    struct blobs blobs;
};

struct shape_finder {
    int reduction;
    int taken; // since the last cut
    struct snapshot snapshots[SNAPSHOTS];
    struct map votes, mask;
    struct point *pixels;
    struct shapes shapes;
};

struct shape_finder *shape_finder_new(int width, int height)
{
    struct shape_finder *finder = g_new0(struct shape_finder, 1);
    finder->reduction = MIN(coarseness(height), width);
    width /= finder->reduction;
    height /= finder->reduction;
    for (int i = 0; i < SNAPSHOTS; i++)
        finder->snapshots[i].picture = picture_new(width, height);
    finder->votes = map_new(width, height);
    finder->mask = map_new(width, height);
    finder->pixels = g_new(struct point, (size_t)width * height);
    return finder;
}

void shape_finder_free(struct shape_finder *finder)
{
    for (int i = 0; i < SNAPSHOTS; i++)
        picture_free(&finder->snapshots[i].picture);
    map_free(&finder->votes);
    map_free(&finder->mask);
    g_free(finder->pixels);
    g_free(finder);
}

// Each pixel becomes the mean of a square.
static void reduce(const struct picture *from, int by, struct picture *to)
{
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        for (int y = 0; y < to->height; y++) {
            const uint8_t *square = picture_row(from, plane, y * by);
            uint8_t *row = picture_row(to, plane, y);
            for (int x = 0; x < to->width; x++, square += by) {
                int sum = 0;
                for (int down = 0; down < by; down++)
                    for (int across = 0; across < by; across++)
                        sum += square[down * from->stride + across];
                row[x] = (uint8_t)(sum / (by * by));
            }
        }
}

// Counted back from the newest.
static struct snapshot *snapshot_at(struct shape_finder *finder, int age)
{
    return &finder->snapshots[(finder->taken - 1 - age) % SNAPSHOTS];
}

// At the start of a scene there are fewer before the middle one than after it.
static int oldest_age(const struct shape_finder *finder)
{
    return MIN(finder->taken, SNAPSHOTS) - 1;
}

static struct overlay overlay_on_middle(struct shape_finder *finder, int age)
{
    const struct snapshot *middle = snapshot_at(finder, SIDE_SNAPSHOTS);
    const struct snapshot *other = snapshot_at(finder, age);
    struct point shift = {
        (int)lround((double)(middle->camera.x - other->camera.x) / finder->reduction),
        (int)lround((double)(middle->camera.y - other->camera.y) / finder->reduction)};
    return (struct overlay){&other->picture, &middle->picture, shift, {0}};
}

// Leaves the foreground set in both maps.
static void vote(struct shape_finder *finder)
{
    struct map *votes = &finder->votes;
    map_fill(votes, map_box(votes), 0);
    for (int age = 0; age <= oldest_age(finder); age++) {
        if (age == SIDE_SNAPSHOTS)
            continue;
        struct overlay overlay = overlay_on_middle(finder, age);
        overlay.tolerance = overlay_tolerance(&overlay);
        overlay.tolerance.slack = true;
        struct box area = overlay_area(&overlay);
        for (int y = area.y; y < area.y + area.height && area.width > 0; y++) {
            uint8_t *row = map_row(votes, y) + area.x;
            overlay_mark_row(&overlay, area, y, finder->mask.bytes);
            for (int x = 0; x < area.width; x++)
                row[x] += finder->mask.bytes[x];
        }
    }
    for (ptrdiff_t at = 0; at < votes->stride * votes->height; at++)
        finder->mask.bytes[at] = votes->bytes[at] = votes->bytes[at] > SIDE_SNAPSHOTS;
}

// Across two pixels, since an edge may be soft. 0 outside the picture.
static int edge_levels(const struct picture *picture, struct point inside, struct point outwards)
{
    struct point outside = {inside.x + 2 * outwards.x, inside.y + 2 * outwards.y};
    bool known = box_holds(picture_box(picture), inside.x, inside.y) &&
                 box_holds(picture_box(picture), outside.x, outside.y);
    return known ? pixel_distance(picture, inside, picture, outside) : 0;
}

// The share of the shape's outline that is an edge in its own picture, and more so than before and
// after. Neither the gap that a sprite has left nor a part of a plain sprite has such an outline.
static double outlined_share(struct shape_finder *finder, const struct component *shape)
{
    static const struct point ways[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    struct overlay first = overlay_on_middle(finder, oldest_age(finder));
    struct overlay last = overlay_on_middle(finder, 0);
    int outline = 0;
    int edges = 0;
    for (int i = 0; i < shape->area; i++)
        for (size_t way = 0; way < G_N_ELEMENTS(ways); way++) {
            struct point at = shape->pixels[i];
            struct point next = point_moved(at, ways[way]);
            if (map_row(&finder->votes, next.y)[next.x])
                continue;
            int others = edge_levels(first.before, point_moved(at, first.shift), ways[way]) +
                         edge_levels(last.before, point_moved(at, last.shift), ways[way]);
            outline++;
            edges += edge_levels(first.after, at, ways[way]) >= EDGE_LEVELS + others / 2;
        }
    return (double)edges / outline;
}

// A far layer differs from picture to picture too, but gives no blob.
static bool meets_blob(const struct blobs *blobs, struct box box)
{
    for (int i = 0; i < blobs->count; i++)
        if (!box_is_empty(box_overlap(blobs->boxes[i], box)))
            return true;
    return false;
}

static void measure_colours(const struct picture *picture, const struct component *shape,
                            float *colours)
{
    float counts[HISTOGRAM_BINS] = {0};
    for (int i = 0; i < shape->area; i++)
        counts[histogram_bin(picture, shape->pixels[i].y * picture->stride + shape->pixels[i].x)]++;
    histogram_blur(counts, colours);
    float sum = histogram_sum(colours);
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++)
        colours[bin] /= sum;
}

// -1 when all that are kept are clearer.
static int find_room(struct shapes *shapes, double clarity)
{
    if (shapes->count < MOST_SHAPES)
        return shapes->count++;
    int faintest = 0;
    for (int i = 1; i < MOST_SHAPES; i++)
        if (shapes->items[i].clarity < shapes->items[faintest].clarity)
            faintest = i;
    return shapes->items[faintest].clarity < clarity ? faintest : -1;
}

static void consider(struct shape_finder *finder, const struct component *component)
{
    const struct snapshot *middle = snapshot_at(finder, SIDE_SNAPSHOTS);
    struct box screen = map_box(&finder->mask);
    struct box bounds = component->bounds;
    int by = finder->reduction;
    struct box box = {bounds.x * by, bounds.y * by, bounds.width * by, bounds.height * by};
    if (MIN(bounds.width, bounds.height) < LEAST_SIZE_PX || !fits_a_sprite(bounds, screen) ||
        !box_contains(box_grown(screen, -2, -2), bounds) || !meets_blob(&middle->blobs, box))
        return;
    double clarity = outlined_share(finder, component) * compactness(bounds);
    int slot = clarity >= LEAST_CLARITY ? find_room(&finder->shapes, clarity) : -1;
    if (slot < 0)
        return;
    finder->shapes.items[slot] = (struct shape){middle->frame,
                                                middle->time_s,
                                                box_grown(box, by, by),
                                                point_moved(box_middle(box), middle->camera),
                                                box_contains(box_core(screen), bounds),
                                                clarity};
    measure_colours(&middle->picture, component, finder->shapes.colours[slot]);
}

const struct shapes *shapes_find(struct shape_finder *finder, const struct viewed_frame *viewed,
                                 const struct blobs *blobs)
{
    if (!viewed->flow || viewed->flow->cut)
        finder->taken = 0;
    else if (viewed->flow->change == 0)
        return NULL;
    if (finder->taken > 0 && viewed->time_s < snapshot_at(finder, 0)->time_s + SNAPSHOT_PITCH_S)
        return NULL;
    finder->taken++;
    struct snapshot *newest = snapshot_at(finder, 0);
    *newest = (struct snapshot){viewed->frame, viewed->time_s, newest->picture,
                                view_rounded(viewed->view), *blobs};
    reduce(viewed->picture, finder->reduction, &newest->picture);
    if (oldest_age(finder) <= SIDE_SNAPSHOTS ||
        snapshot_at(finder, SIDE_SNAPSHOTS)->blobs.count == 0)
        return NULL;

    vote(finder);
    finder->shapes.count = 0;
    for (int y = 0; y < finder->mask.height; y++)
        for (int x = 0; x < finder->mask.width; x++)
            if (map_row(&finder->mask, y)[x]) {
                struct component component =
                    component_take(&finder->mask, (struct point){x, y}, GAP_PX, finder->pixels);
                consider(finder, &component);
            }
    return &finder->shapes;
}
