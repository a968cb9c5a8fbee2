#include "camera/anchors.h"

#include "camera/landmark.h"

#include <math.h>

enum {
    MOST_LIKE_EDGES = 12, // that run the same way
    GROUND_PLACES = 16,   // kept free for it
    LEAST_GAP_PX = 12,
    EDGE_GAP_PX = 3, // leaves room to look for a landmark
    TRIES_PER_FRAME = 24,
    CELL_STRIDE = 1601, // a prime beyond MOST_CELLS, so that it visits every cell
    FULL_TEXTURE = 1024,
    MISSES_TO_DROP = 2,
    PROVEN_MISSES_TO_DROP = 8, // something may be passing in front
    LEAST_AGREEING = 3,
    SPRITE_PX = 3 * PATCH_PX,
};

// A layer close behind the level keeps up with it for a few pixels.
static const double IDLE_TRAVEL_PX = 4;
static const double PROVING_TRAVEL_PX = 16;
static const double UNPROVEN_WEIGHT = 0.25;
// Clouds creep more often than a camera does, so without a sight of the ground, what has never
// moved has the benefit of the doubt.
static const double UNMOVED_PX = 0.12;
static const double UNMOVED_FACTOR = 4;
// Further from the guess, a landmark has moved with another layer than the one that was voted for.
static const double OTHER_LAYER_PX = 0.8;
static const double OTHER_LAYER_WEIGHT = 0.03;

static const double FINE_SPREAD_PX = 0.4;
static const double AGREEING_SPREAD_PX = 1.2; // tiles are often rounded to pixels one by one
static const double LEAST_AGREEMENT = 0.3;
static const double CLOSE_AGREEMENT = 0.6;

// A zoom or a turn must explain this much more than a shift does, and show in this share of pairs.
static const double ZOOM_GAIN = 1.25;
static const double ZOOM_SHARE = 0.8;
static const double ONGOING_ZOOM_SHARE = 0.65;
static const double STALE_FACTOR = 0.04; // by then a landmark's rim is out by a third of a pixel

struct anchor {
    struct landmark landmark;
    double complex first_place;
    double travel_px;      // with the world, in directions that it can show
    double sideways_px;    // the part of that which went across
    double complex factor; // of the picture since the landmark was taken
    int misses;            // in a row
};

struct anchors {
    struct anchor items[MOST_ANCHORS];
    int count;
    int next_cell;
};

// The anchors that were found in a picture.
struct findings {
    struct correspondence points[MOST_ANCHORS];
    int anchors[MOST_ANCHORS]; // the index of each
    double proofs[MOST_ANCHORS];
    int count;
    double total_weight;
};

struct anchors *anchors_new(void)
{
    return g_new0(struct anchors, 1);
}

void anchors_free(struct anchors *anchors)
{
    g_free(anchors);
}

void anchors_clear(struct anchors *anchors)
{
    anchors->count = 0;
}

// Many backdrops rise and sink with the level, and lag behind it only sideways.
static double proof_of(const struct anchor *anchor, const struct prospects *prospects)
{
    double travel_px = prospects->sideways ? anchor->sideways_px : anchor->travel_px;
    return CLAMP((travel_px - IDLE_TRAVEL_PX) / (PROVING_TRAVEL_PX - IDLE_TRAVEL_PX), 0, 1);
}

static struct point pixel_at(const struct picture *picture, double complex place)
{
    return (struct point){(int)(creal(place) + picture->width / 2.0),
                          (int)(cimag(place) + picture->height / 2.0)};
}

static bool touches_player(const struct prospects *prospects, struct point pixel)
{
    return !box_is_empty(prospects->player) &&
           box_holds(box_grown(prospects->player, PATCH_PX / 2, PATCH_PX / 2), pixel.x, pixel.y);
}

static double prospect_at(const struct prospects *prospects, const struct picture *picture,
                          struct point pixel)
{
    int column = CLAMP(pixel.x * prospects->columns / picture->width, 0, prospects->columns - 1);
    int row = CLAMP(pixel.y * prospects->rows / picture->height, 0, prospects->rows - 1);
    return prospects->weights[row * prospects->columns + column];
}

static double weight_of(const struct anchor *anchor, const struct prospects *prospects,
                        double prospect, double complex found, struct anchor_search search)
{
    const struct landmark *landmark = &anchor->landmark;
    double complex off_guess =
        visible_move(landmark->normal, found - similarity_apply(search.guess, landmark->place));
    bool apart = search.reach_px == 1 &&
                 fmax(fabs(creal(off_guess)), fabs(cimag(off_guess))) > OTHER_LAYER_PX;
    double share = apart ? OTHER_LAYER_WEIGHT : 1;
    bool unmoved = box_is_empty(prospects->ground) && !apart && landmark->normal == 0 &&
                   cabs(found - anchor->first_place) < UNMOVED_PX;
    double proven =
        proof_of(anchor, prospects) * sqrt(fmin(prospect, 1)) * (search.trusts_guess ? share : 1);
    double unproven = UNPROVEN_WEIGHT * prospect * (unmoved ? UNMOVED_FACTOR : share);
    return (proven + unproven) * MIN(landmark->texture, FULL_TEXTURE) / FULL_TEXTURE;
}

// Marks in `agreements` which anchors were looked for.
static void find_all(const struct anchors *anchors, const struct picture *picture,
                     const struct prospects *prospects, struct anchor_search search,
                     struct findings *findings, float *agreements)
{
    for (int i = 0; i < anchors->count; i++) {
        const struct anchor *anchor = &anchors->items[i];
        const struct landmark *landmark = &anchor->landmark;
        double complex place = similarity_apply(search.guess, landmark->place);
        struct point pixel = pixel_at(picture, place);
        enum landmark_search result =
            touches_player(prospects, pixel)
                ? LANDMARK_OUTSIDE
                : landmark_find(landmark, picture, search.reach_px, &place);
        agreements[i] = result == LANDMARK_OUTSIDE ? NAN : 0;
        if (result != LANDMARK_FOUND)
            continue;
        double weight =
            weight_of(anchor, prospects, prospect_at(prospects, picture, pixel), place, search);
        findings->anchors[findings->count] = i;
        findings->proofs[findings->count] = proof_of(anchor, prospects);
        findings->points[findings->count++] =
            (struct correspondence){landmark->place, place, landmark->normal, weight};
        findings->total_weight += weight;
    }
}

static double support_for(const struct findings *findings, struct similarity motion)
{
    return similarity_support(motion, findings->points, findings->count, FINE_SPREAD_PX);
}

static struct similarity fit_shift(const struct findings *findings, struct similarity start)
{
    return similarity_fit_shift(findings->points, findings->count, start, FINE_SPREAD_PX);
}

// Replaces the best shift with a zoom or a turn, if that explains more.
static bool find_zoom(const struct findings *findings, struct anchor_search search,
                      struct similarity *motion)
{
    bool ongoing = search.zooming;
    struct similarity guess = search.guess;
    double needed = (ongoing ? 1 : ZOOM_GAIN) * support_for(findings, *motion);
    if (needed >= findings->total_weight)
        return false;
    guess.factor = similarity_find_factor(findings->points, findings->count,
                                          ongoing ? ONGOING_ZOOM_SHARE : ZOOM_SHARE);
    if (guess.factor == 1)
        return false;
    struct similarity zoomed = fit_shift(findings, guess);
    if (support_for(findings, zoomed) <= needed)
        return false;
    *motion = zoomed;
    return true;
}

// Whether a proven anchor, or more than one sprite's worth of others, shows this motion along
// `direction`.
static bool is_widely_shown(const struct findings *findings, struct similarity motion,
                            double complex direction)
{
    struct box span = {0};
    int count = 0;
    for (int i = 0; i < findings->count; i++) {
        const struct correspondence *point = &findings->points[i];
        if (cabs(visible_move(point->normal, direction)) < 0.5 ||
            similarity_agreement(motion, point, FINE_SPREAD_PX) < LEAST_AGREEMENT)
            continue;
        if (findings->proofs[i] == 1)
            return true;
        count++;
        span =
            box_around_both(span, (struct box){(int)creal(point->to), (int)cimag(point->to), 1, 1});
    }
    return count >= LEAST_AGREEING && box_size(span) > SPRITE_PX;
}

static struct similarity fit_motion(const struct findings *findings, struct anchor_search search)
{
    struct similarity motion = fit_shift(findings, (struct similarity){search.guess.shift, 1});
    if (find_zoom(findings, search, &motion))
        return motion;
    double complex across =
        is_widely_shown(findings, motion, 1) ? motion.shift : search.guess.shift;
    double complex down = is_widely_shown(findings, motion, I) ? motion.shift : search.guess.shift;
    return (struct similarity){creal(across) + I * cimag(down), 1};
}

struct anchoring anchors_locate(const struct anchors *anchors, const struct picture *picture,
                                const struct prospects *prospects, struct anchor_search search)
{
    struct anchoring anchoring = {0};
    struct findings findings = {0};
    find_all(anchors, picture, prospects, search, &findings, anchoring.agreements);
    anchoring.motion = fit_motion(&findings, search);
    for (int i = 0; i < findings.count; i++)
        anchoring.agreements[findings.anchors[i]] =
            (float)similarity_agreement(anchoring.motion, &findings.points[i], AGREEING_SPREAD_PX);

    double in_view = 0;
    double proven_in_view = 0;
    for (int i = 0; i < anchors->count; i++) {
        if (isnan(anchoring.agreements[i]))
            continue;
        bool agrees = anchoring.agreements[i] >= LEAST_AGREEMENT;
        in_view++;
        proven_in_view += proof_of(&anchors->items[i], prospects);
        anchoring.agreeing += agrees;
        anchoring.proven += agrees * proof_of(&anchors->items[i], prospects);
    }
    anchoring.share = in_view > 0 ? anchoring.agreeing / in_view : 1;
    anchoring.proven_share = proven_in_view > 0 ? anchoring.proven / proven_in_view : 1;
    return anchoring;
}

// False when the anchor is of no more use.
static bool move_anchor(struct anchor *anchor, const struct picture *picture,
                        struct similarity motion, float agreement)
{
    struct landmark *landmark = &anchor->landmark;
    double complex place = similarity_apply(motion, landmark->place);
    bool proven = anchor->travel_px >= PROVING_TRAVEL_PX;
    if (agreement >= CLOSE_AGREEMENT) {
        double complex move = place - landmark->place;
        anchor->travel_px += cabs(visible_move(landmark->normal, move));
        anchor->sideways_px += cabs(visible_move(landmark->normal, creal(move)));
    }
    anchor->misses = agreement >= LEAST_AGREEMENT ? 0 : anchor->misses + 1;
    struct point pixel = pixel_at(picture, place);
    if (anchor->misses >= (proven ? PROVEN_MISSES_TO_DROP : MISSES_TO_DROP) ||
        !box_holds(picture_box(picture), pixel.x, pixel.y))
        return false;
    landmark->place = place;
    anchor->factor *= motion.factor;
    if (cabs(anchor->factor - 1) < STALE_FACTOR)
        return true;
    anchor->factor = 1;
    return landmark_take(landmark, picture, place);
}

void anchors_move(struct anchors *anchors, const struct picture *picture,
                  const struct anchoring *anchoring)
{
    for (int i = anchors->count - 1; i >= 0; i--)
        if (!move_anchor(&anchors->items[i], picture, anchoring->motion, anchoring->agreements[i]))
            anchors->items[i] = anchors->items[--anchors->count];
}

static bool has_room_at(const struct anchors *anchors, double complex place)
{
    for (int i = 0; i < anchors->count; i++) {
        double complex gap = anchors->items[i].landmark.place - place;
        if (fabs(creal(gap)) < LEAST_GAP_PX && fabs(cimag(gap)) < LEAST_GAP_PX)
            return false;
    }
    return true;
}

static int count_edges_like(const struct anchors *anchors, double complex normal)
{
    int count = 0;
    for (int i = 0; i < anchors->count; i++)
        count += fabs(creal(conj(normal) * anchors->items[i].landmark.normal)) > M_SQRT1_2;
    return count;
}

static double cell_middle_px(int cell, int cell_count, int length_px)
{
    double furthest_px = fmax((length_px - LANDMARK_PX) / 2.0 - EDGE_GAP_PX, 0);
    return CLAMP(((cell + 0.5) / cell_count - 0.5) * length_px, -furthest_px, furthest_px);
}

static void try_cell(struct anchors *anchors, const struct picture *picture,
                     const struct prospects *prospects, struct point cell)
{
    double complex place = cell_middle_px(cell.x, prospects->columns, picture->width) +
                           I * cell_middle_px(cell.y, prospects->rows, picture->height);
    if (touches_player(prospects, pixel_at(picture, place)) || !has_room_at(anchors, place))
        return;
    struct landmark landmark;
    if (landmark_take(&landmark, picture, place) &&
        count_edges_like(anchors, landmark.normal) < MOST_LIKE_EDGES)
        anchors->items[anchors->count++] = (struct anchor){landmark, landmark.place, .factor = 1};
}

void anchors_replenish(struct anchors *anchors, const struct picture *picture,
                       const struct prospects *prospects, const uint8_t *fits, unsigned layers)
{
    struct box ground = prospects->ground;
    for (int i = 0; i < box_area(ground) && anchors->count < MOST_ANCHORS; i++) {
        int index = i * CELL_STRIDE % box_area(ground);
        struct point cell = {ground.x + index % ground.width, ground.y + index / ground.width};
        if (!fits || fits[cell.y * prospects->columns + cell.x] & layers)
            try_cell(anchors, picture, prospects, cell);
    }
    int cell_count = prospects->columns * prospects->rows;
    int tries = anchors->count < LEAST_AGREEING ? cell_count : TRIES_PER_FRAME;
    for (int i = 0; i < cell_count && tries > 0 && anchors->count < MOST_ANCHORS - GROUND_PLACES;
         i++) {
        int cell = anchors->next_cell = (anchors->next_cell + CELL_STRIDE) % cell_count;
        if (fits && !(fits[cell] & layers))
            continue;
        try_cell(anchors, picture, prospects,
                 (struct point){cell % prospects->columns, cell / prospects->columns});
        tries--;
    }
}
