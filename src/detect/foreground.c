#include "detect/foreground.h"

#include "base/numeric.h"
#include "detect/backdrop.h"
#include "image/components.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE_VOTERS = 3, // snapshots on each side of the one that is cut
    VOTERS = 2 * SIDE_VOTERS,
    VOTER_PITCH =
        2, // in snapshots. They then span about one jump, in which a sprite clears its place.
    MIDDLE_AGE = SIDE_VOTERS * VOTER_PITCH,
    OLDEST_AGE = 2 * MIDDLE_AGE,
    SNAPSHOTS = OLDEST_AGE + 1,
    LEAST_SIZE_PX = 4, // like the next, in pixels of a snapshot
    GAP_PX = 3,        // between pieces of one sprite
    EDGE_LEVELS = 16,
    LEAST_PIECE_PIXELS = 6,
    MOST_PIECES = 256,
    LASTING_SNAPSHOTS = 24,
};

static const double LEAST_CLARITY = 0.1;
static const double NEARLY = 0.7;
static const double LIVELY_SHARE = 0.15; // of its pixels, that change as a sprite is animated
static const double LIFELESS = 0.25, RISING = 0.6; // factors on the clarity

struct snapshot {
    int frame;
    double time_s;
    struct picture picture; // reduced
    struct point camera;
};

struct shape_finder {
    int reduction;
    int scene, taken; // the cuts so far, and the snapshots since the last
    int overrun;      // by how many snapshots the newest lies past the end
    struct snapshot snapshots[SNAPSHOTS];
    struct map moving, changing; // what differs from the voters in the world, and on screen
    struct map votes, mask;      // the foreground that is being cut, and room to work
    struct point travel;         // as travel_px gives it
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
    finder->moving = map_new(width, height);
    finder->changing = map_new(width, height);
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
    map_free(&finder->moving);
    map_free(&finder->changing);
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
    if (by == 1) {
        picture_crop(from, (struct point){0, 0}, to);
        return;
    }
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

// Counted back from the newest. Past either end of a scene, its first or last one stands in.
static struct snapshot *snapshot_at(struct shape_finder *finder, int age)
{
    int index = CLAMP(finder->taken - 1 + finder->overrun - age, 0, finder->taken - 1);
    return &finder->snapshots[index % SNAPSHOTS];
}

static struct overlay overlay_on_middle(struct shape_finder *finder, int age)
{
    const struct snapshot *middle = snapshot_at(finder, MIDDLE_AGE);
    const struct snapshot *other = snapshot_at(finder, age);
    struct point shift = {
        (int)lround((double)(middle->camera.x - other->camera.x) / finder->reduction),
        (int)lround((double)(middle->camera.y - other->camera.y) / finder->reduction)};
    return (struct overlay){&other->picture, &middle->picture, shift, {0}};
}

// How far the camera is along each axis from where it was for the middle snapshot, at most.
static struct point travel_px(struct shape_finder *finder)
{
    struct point most = {0};
    for (int age = 0; age <= OLDEST_AGE; age++) {
        struct point shift = overlay_on_middle(finder, age).shift;
        most = (struct point){MAX(most.x, abs(shift.x)), MAX(most.y, abs(shift.y))};
    }
    return most;
}

// Sets in `votes` what differs from most of the voters.
static void take_votes(struct shape_finder *finder, const struct overlay *overlays,
                       struct map *votes)
{
    // As locals, these let the loops be vectorised.
    uint8_t *marks = finder->mask.bytes;
    uint8_t *counts = votes->bytes;
    ptrdiff_t size = votes->stride * votes->height;
    map_fill(votes, map_box(votes), 0);
    for (const struct overlay *overlay = overlays; overlay < overlays + VOTERS; overlay++) {
        struct box area = overlay_area(overlay);
        for (int y = area.y; y < area.y + area.height && area.width > 0; y++) {
            uint8_t *row = map_row(votes, y) + area.x;
            overlay_mark_row(overlay, area, y, marks);
            for (int x = 0; x < area.width; x++)
                row[x] += marks[x];
        }
    }
    for (ptrdiff_t at = 0; at < size; at++)
        counts[at] = counts[at] > SIDE_VOTERS;
}

static void find_foreground(struct shape_finder *finder)
{
    struct overlay overlays[VOTERS];
    for (int i = 0; i < VOTERS; i++) {
        overlays[i] = overlay_on_middle(finder, VOTER_PITCH * (i + (i >= SIDE_VOTERS)));
        overlays[i].tolerance = overlay_tolerance(&overlays[i]);
        overlays[i].tolerance.slack = true;
    }
    take_votes(finder, overlays, &finder->moving);
    backdrop_erase(&finder->moving, overlays, VOTERS);
    if (finder->travel.x + finder->travel.y == 0) {
        map_copy(&finder->moving, &finder->changing);
        return;
    }
    for (int i = 0; i < VOTERS; i++)
        overlays[i].shift = (struct point){0, 0};
    take_votes(finder, overlays, &finder->changing);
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
    struct overlay first = overlay_on_middle(finder, OLDEST_AGE);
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

// A status bar has no pixel that changes on screen, nor has a cloud while the camera only rises.
static double changing_share(const struct shape_finder *finder, const struct component *shape)
{
    int changing = 0;
    for (int i = 0; i < shape->area; i++)
        changing += map_row(&finder->changing, shape->pixels[i].y)[shape->pixels[i].x];
    return (double)changing / shape->area;
}

static void measure_colours(const struct picture *picture, const struct component *shape,
                            float *colours)
{
    float counts[HISTOGRAM_BINS] = {0};
    for (int i = 0; i < shape->area; i++)
        counts[histogram_bin(picture, shape->pixels[i].y * picture->stride + shape->pixels[i].x)]++;
    // Eight bins each way. The blur shares out a colour that lies between two of them.
    float blurred[HISTOGRAM_BINS];
    histogram_blur(counts, blurred);
    float sum = histogram_sum(blurred);
    memset(colours, 0, SHAPE_BINS * sizeof *colours);
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++)
        if (blurred[bin] > 0)
            colours[(bin >> 10) << 6 | (bin >> 5 & 7) << 3 | (bin >> 1 & 7)] += blurred[bin] / sum;
}

static double detail_of(const struct picture *picture, const struct component *shape)
{
    double sum = 0;
    for (const struct point *at = shape->pixels; at < shape->pixels + shape->area; at++)
        sum += squared(pixel_distance(picture, *at, picture, (struct point){at->x + 1, at->y})) +
               squared(pixel_distance(picture, *at, picture, (struct point){at->x, at->y + 1}));
    return sum;
}

// -1 when all that are kept are clearer. A second cut of one thing competes with the first.
static int find_room(struct shapes *shapes, struct box box, double clarity)
{
    for (int i = 0; i < shapes->count; i++) {
        struct box known = shapes->items[i].box;
        if (box_area(box_overlap(known, box)) > NEARLY * box_area(box_around_both(known, box)))
            return shapes->items[i].clarity < clarity ? i : -1;
    }
    if (shapes->count < MOST_SHAPES)
        return shapes->count++;
    int faintest = 0;
    for (int i = 1; i < MOST_SHAPES; i++)
        if (shapes->items[i].clarity < shapes->items[faintest].clarity)
            faintest = i;
    return shapes->items[faintest].clarity < clarity ? faintest : -1;
}

static bool fits_a_sprite(struct box box, struct box screen)
{
    return MIN(box.width, box.height) >= LEAST_SIZE_PX && box.width <= screen.width / 3 &&
           box.height <= screen.height * 2 / 5 && box_contains(box_grown(screen, -2, -2), box);
}

// 1 for a box that is at most twice as long one way as the other, as players are.
static double compactness(struct box box)
{
    return pow(fmin(1, 2.0 * MIN(box.width, box.height) / box_size(box)), 2);
}

static double clarity_of(struct shape_finder *finder, const struct component *component)
{
    struct box screen = map_box(&finder->mask);
    struct box bounds = component->bounds;
    if (!fits_a_sprite(bounds, screen))
        return 0;
    // A plain box under a locked camera never changes, but it stays central on a run. While the
    // camera only rises, so does a cloud.
    double size_px = box_size(bounds);
    double held = box_contains(box_core(screen), bounds)
                      ? fmax(finder->travel.x / size_px, fmin(finder->travel.y / size_px, RISING))
                      : 0;
    double life = CLAMP(fmax(changing_share(finder, component) / LIVELY_SHARE, held), LIFELESS, 1);
    return outlined_share(finder, component) * compactness(bounds) * life;
}

static void add_shape(struct shape_finder *finder, const struct component *component,
                      double clarity)
{
    struct box box = box_scaled(box_grown(component->bounds, 1, 1), finder->reduction);
    int slot = clarity >= LEAST_CLARITY ? find_room(&finder->shapes, box, clarity) : -1;
    if (slot < 0)
        return;
    const struct snapshot *middle = snapshot_at(finder, MIDDLE_AGE);
    finder->shapes.items[slot] = (struct shape){
        .frame = middle->frame,
        .time_s = middle->time_s,
        .scene = finder->scene,
        .box = box,
        .camera = middle->camera,
        .clarity = clarity,
        .detail = detail_of(&middle->picture, component),
    };
    measure_colours(&middle->picture, component, finder->shapes.colours[slot]);
}

static void find_pieces(struct shape_finder *finder)
{
    struct point *room = finder->pixels;
    map_copy(&finder->votes, &finder->mask);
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
static void consider(struct shape_finder *finder, const struct component *piece, double weight)
{
    struct component whole = with_smaller_pieces(finder, piece);
    double clarity = weight * clarity_of(finder, piece);
    double whole_clarity = whole.area > piece->area ? weight * clarity_of(finder, &whole) : 0;
    add_shape(finder, &whole, whole_clarity);
    add_shape(finder, piece, whole_clarity > NEARLY * clarity ? NEARLY * whole_clarity : clarity);
}

static void add_shapes(struct shape_finder *finder, double weight)
{
    find_pieces(finder);
    for (int i = 0; i < finder->piece_count; i++)
        consider(finder, &finder->pieces[i], weight);
}

// Scraps of scenery come and go, but a player whom the camera holds is foreground in one place of
// the screen. Keeps only that in the votes, and returns whether there has been time to tell.
static bool keep_lasting(struct shape_finder *finder)
{
    finder->runs_seen++;
    int weight = MIN(finder->runs_seen, LASTING_SNAPSHOTS);
    const uint8_t *moving = finder->moving.bytes;
    uint8_t *votes = finder->votes.bytes;
    uint8_t *shares = finder->lasting.bytes;
    for (ptrdiff_t at = 0; at < finder->votes.stride * finder->votes.height; at++) {
        shares[at] += (UINT8_MAX * moving[at] - shares[at]) / weight;
        votes[at] = moving[at] && shares[at] > UINT8_MAX / 2;
    }
    return weight > MIDDLE_AGE;
}

static const struct shapes *cut_middle(struct shape_finder *finder)
{
    finder->travel = travel_px(finder);
    find_foreground(finder);
    finder->shapes.count = 0;
    map_copy(&finder->moving, &finder->votes);
    add_shapes(finder, 1);
    if (finder->travel.x + finder->travel.y == 0)
        return &finder->shapes;
    // A far layer that was not swept away sticks to a sprite, but hardly changes on screen. Nor
    // does a sprite that the camera holds, so this cut may show only its limbs.
    for (ptrdiff_t at = 0; at < finder->votes.stride * finder->votes.height; at++)
        finder->votes.bytes[at] &= finder->changing.bytes[at];
    add_shapes(finder, NEARLY);
    if (MAX(finder->travel.x, finder->travel.y) > finder->mask.width / 20 && keep_lasting(finder))
        add_shapes(finder, 1);
    return &finder->shapes;
}

const struct shapes *shapes_find(struct shape_finder *finder, const struct viewed_frame *viewed)
{
    if (!viewed->flow || viewed->flow->cut) {
        finder->scene++;
        finder->taken = 0;
    } else if (viewed->flow->change == 0 ||
               viewed->time_s < snapshot_at(finder, 0)->time_s + SHAPE_PITCH_S) {
        return NULL;
    }
    finder->taken++;
    struct snapshot *newest = snapshot_at(finder, 0);
    *newest = (struct snapshot){viewed->frame, viewed->time_s, newest->picture,
                                view_rounded(viewed->view)};
    reduce(viewed->picture, finder->reduction, &newest->picture);
    return finder->taken > MIDDLE_AGE ? cut_middle(finder) : NULL;
}

const struct shapes *shapes_find_last(struct shape_finder *finder)
{
    finder->overrun = MAX(finder->overrun + 1, MIDDLE_AGE + 1 - finder->taken);
    return finder->overrun < MIDDLE_AGE ? cut_middle(finder) : NULL;
}
