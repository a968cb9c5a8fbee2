#include "detect/foreground.h"

#include "detect/backdrop.h"
#include "image/components.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE_SNAPSHOTS = 3, // on each side of the one that is cut
    SNAPSHOTS = 2 * SIDE_SNAPSHOTS + 1,
    LEAST_SIZE_PX = 4, // like the next, in pixels of a snapshot
    GAP_PX = 3,        // between pieces of one sprite
    EDGE_LEVELS = 16,
    LEAST_PIECE_PIXELS = 6,
    MOST_PIECES = 256,
    LASTING_SNAPSHOTS = 12,
};

// The snapshots then span about one jump, in which a sprite clears its own place.
static const double SNAPSHOT_PITCH_S = 0.13;
static const double LEAST_CLARITY = 0.1;
static const double NEARLY = 0.7;
static const double LIVELY_SHARE = 0.15; // of its pixels, that change as a sprite is animated
static const double LIFELESS = 0.25;     // a factor on the clarity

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
    struct map lasting; // how often each pixel was foreground while the camera ran, out of 255
    int runs_seen;
    struct point *pixels, *joined; // of all pieces, and of some that are taken as one
    struct component pieces[MOST_PIECES];
    int piece_count;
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
    finder->lasting = map_new(width, height);
    finder->pixels = g_new(struct point, (size_t)width * height);
    finder->joined = g_new(struct point, (size_t)width * height);
    return finder;
}

void shape_finder_free(struct shape_finder *finder)
{
    for (int i = 0; i < SNAPSHOTS; i++)
        picture_free(&finder->snapshots[i].picture);
    map_free(&finder->votes);
    map_free(&finder->mask);
    map_free(&finder->lasting);
    g_free(finder->pixels);
    g_free(finder->joined);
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

// How far the camera went sideways over all the snapshots.
static int run_px(struct shape_finder *finder)
{
    return abs(overlay_on_middle(finder, 0).shift.x -
               overlay_on_middle(finder, oldest_age(finder)).shift.x);
}

static void add_votes(struct shape_finder *finder, const struct overlay *overlay)
{
    struct box area = overlay_area(overlay);
    for (int y = area.y; y < area.y + area.height && area.width > 0; y++) {
        uint8_t *row = map_row(&finder->votes, y) + area.x;
        overlay_mark_row(overlay, area, y, finder->mask.bytes);
        for (int x = 0; x < area.width; x++)
            row[x] += finder->mask.bytes[x];
    }
}

// Leaves it set in the votes.
static void find_foreground(struct shape_finder *finder, bool sweep)
{
    struct map *votes = &finder->votes;
    struct overlay overlays[SNAPSHOTS - 1];
    int count = 0;
    map_fill(votes, map_box(votes), 0);
    for (int age = 0; age <= oldest_age(finder); age++) {
        if (age == SIDE_SNAPSHOTS)
            continue;
        struct overlay *overlay = &overlays[count++];
        *overlay = overlay_on_middle(finder, age);
        overlay->tolerance = overlay_tolerance(overlay);
        overlay->tolerance.slack = true;
        add_votes(finder, overlay);
    }
    ptrdiff_t size = votes->stride * votes->height;
    for (ptrdiff_t at = 0; at < size; at++)
        votes->bytes[at] = votes->bytes[at] > SIDE_SNAPSHOTS;
    if (sweep)
        backdrop_erase(votes, overlays, count);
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

// The share of its pixels that the screen shows otherwise both before and after. A status bar has
// none, nor has a cloud while the camera only rises.
static double changing_share(struct shape_finder *finder, const struct component *shape)
{
    const struct picture *middle = &snapshot_at(finder, SIDE_SNAPSHOTS)->picture;
    const struct picture *first = &snapshot_at(finder, oldest_age(finder))->picture;
    const struct picture *last = &snapshot_at(finder, 0)->picture;
    int changing = 0;
    for (int i = 0; i < shape->area; i++) {
        struct point at = shape->pixels[i];
        changing += MIN(pixel_distance(middle, at, first, at),
                        pixel_distance(middle, at, last, at)) > 2 * EDGE_LEVELS;
    }
    return (double)changing / shape->area;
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

static struct box enlarged(struct box box, int by)
{
    return (struct box){box.x * by, box.y * by, box.width * by, box.height * by};
}

static double clarity_of(struct shape_finder *finder, const struct component *component)
{
    struct box screen = map_box(&finder->mask);
    struct box bounds = component->bounds;
    if (MIN(bounds.width, bounds.height) < LEAST_SIZE_PX || !fits_a_sprite(bounds, screen) ||
        !box_contains(box_grown(screen, -2, -2), bounds) ||
        !meets_blob(&snapshot_at(finder, SIDE_SNAPSHOTS)->blobs,
                    enlarged(bounds, finder->reduction)))
        return 0;
    // A plain box under a locked camera never changes, but it stays central on a run.
    bool held = box_contains(box_core(screen), bounds) && run_px(finder) > 2 * bounds.width;
    double life = held ? 1 : CLAMP(changing_share(finder, component) / LIVELY_SHARE, LIFELESS, 1);
    return outlined_share(finder, component) * compactness(bounds) * life;
}

static void add_shape(struct shape_finder *finder, const struct component *component,
                      double clarity)
{
    int slot = clarity >= LEAST_CLARITY ? find_room(&finder->shapes, clarity) : -1;
    if (slot < 0)
        return;
    const struct snapshot *middle = snapshot_at(finder, SIDE_SNAPSHOTS);
    struct box box = enlarged(component->bounds, finder->reduction);
    finder->shapes.items[slot] = (struct shape){
        .frame = middle->frame,
        .time_s = middle->time_s,
        .box = box_grown(box, finder->reduction, finder->reduction),
        .place = point_moved(box_middle(box), middle->camera),
        .central = box_contains(box_core(map_box(&finder->mask)), component->bounds),
        .clarity = clarity,
    };
    measure_colours(&middle->picture, component, finder->shapes.colours[slot]);
}

static void find_pieces(struct shape_finder *finder)
{
    struct point *room = finder->pixels;
    memcpy(finder->mask.bytes, finder->votes.bytes, finder->mask.stride * finder->mask.height);
    finder->piece_count = 0;
    for (int y = 0; y < finder->mask.height; y++)
        for (int x = 0; x < finder->mask.width && finder->piece_count < MOST_PIECES; x++) {
            if (!map_row(&finder->mask, y)[x])
                continue;
            struct component piece =
                component_take(&finder->mask, (struct point){x, y}, GAP_PX, room);
            if (piece.area >= LEAST_PIECE_PIXELS) {
                finder->pieces[finder->piece_count++] = piece;
                room += piece.area;
            }
        }
}

// Those close by may be its hands and boots. If they are dust, most of its shapes will lack them.
static struct component with_smaller_pieces(struct shape_finder *finder,
                                            const struct component *trunk)
{
    int reach_px = box_size(trunk->bounds) / 2;
    struct box near = box_grown(trunk->bounds, reach_px, reach_px);
    struct component whole = {.pixels = finder->joined};
    for (int i = 0; i < finder->piece_count; i++) {
        const struct component *piece = &finder->pieces[i];
        if (piece->area > trunk->area || box_is_empty(box_overlap(near, piece->bounds)))
            continue;
        memcpy(finder->joined + whole.area, piece->pixels, piece->area * sizeof *piece->pixels);
        whole.area += piece->area;
        whole.bounds = box_around_both(whole.bounds, piece->bounds);
    }
    return whole;
}

// The piece alone and with those around it. If they are about as clear, the whole goes first.
static void consider(struct shape_finder *finder, const struct component *piece)
{
    struct component whole = with_smaller_pieces(finder, piece);
    double clarity = clarity_of(finder, piece);
    double whole_clarity = whole.area > piece->area ? clarity_of(finder, &whole) : 0;
    add_shape(finder, &whole, whole_clarity);
    add_shape(finder, piece, whole_clarity > NEARLY * clarity ? NEARLY * whole_clarity : clarity);
}

static void add_shapes(struct shape_finder *finder)
{
    find_pieces(finder);
    for (int i = 0; i < finder->piece_count; i++)
        consider(finder, &finder->pieces[i]);
}

// Scraps of scenery come and go, but a player whom the camera holds is foreground in one place of
// the screen. Keeps only that in the votes, and returns whether there has been time to tell.
static bool keep_lasting(struct shape_finder *finder)
{
    finder->runs_seen++;
    int weight = MIN(finder->runs_seen, LASTING_SNAPSHOTS);
    uint8_t *votes = finder->votes.bytes;
    uint8_t *shares = finder->lasting.bytes;
    for (ptrdiff_t at = 0; at < finder->votes.stride * finder->votes.height; at++) {
        shares[at] += (UINT8_MAX * votes[at] - shares[at]) / weight;
        votes[at] &= shares[at] > UINT8_MAX / 2;
    }
    return weight > SIDE_SNAPSHOTS;
}

const struct shapes *shapes_find(struct shape_finder *finder, const struct viewed_frame *viewed,
                                 const struct blobs *blobs, bool sweep)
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

    find_foreground(finder, sweep);
    finder->shapes.count = 0;
    add_shapes(finder);
    if (sweep && run_px(finder) > finder->mask.width / 10 && keep_lasting(finder))
        add_shapes(finder);
    return &finder->shapes;
}
