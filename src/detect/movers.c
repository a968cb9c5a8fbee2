#include "detect/movers.h"

#include <math.h>
#include <stdlib.h>

enum {
    LIVELY_FRAMES = 4, // a mover that changed this recently has first claim on a blob
    REACH_PX = 2,
    FORGET_FRAMES = 40,
    MOST_CROWDED_FRAMES = 12,
    MOST_PARTIAL_FRAMES = 6,
    PART_FRAMES = 5,
};

// A blob inside a mover and smaller than this share of it is a blink or a wagging tail.
static const double FIDGET_SHARE = 0.6;
static const double SWOLLEN_SHARE = 1.9;
static const double STEADY_GROWTH = 0.25;

struct claim {
    struct box expected; // on screen
    struct box found;
    bool lively, crowded;
};

static void add_mover(struct movers *movers, int frame, struct box box)
{
    struct mover *mover = &movers->items[0];
    if (movers->count < MOST_MOVERS) {
        mover = &movers->items[movers->count++];
    } else {
        // Sparks and noise make most movers, so the one with the shortest life makes way.
        for (int i = 1; i < MOST_MOVERS; i++) {
            const struct mover *other = &movers->items[i];
            if (2 * other->moved_frame - other->first_frame <
                2 * mover->moved_frame - mover->first_frame)
                mover = &movers->items[i];
        }
    }
    *mover = (struct mover){
        .id = ++movers->next_id, .first_frame = frame, .moved_frame = frame, .seen_frame = frame};
    mover->trail[frame % TRAIL_FRAMES] = box;
}

const struct mover *movers_find(const struct movers *movers, int id)
{
    for (int i = 0; i < movers->count; i++)
        if (movers->items[i].id == id)
            return &movers->items[i];
    return NULL;
}

static struct claim expect(const struct mover *mover, const struct frame_pair *pair)
{
    struct box last =
        box_moved(mover_box(mover, pair->frame - 1), -pair->camera.x, -pair->camera.y);
    struct claim claim = {.expected = last,
                          .lively = pair->frame - mover->moved_frame <= LIVELY_FRAMES};
    if (claim.lively)
        claim.expected = box_moved(last, mover->velocity.x, mover->velocity.y);
    return claim;
}

// Gives the blob to every lively mover that it touches, or else to the resting one that it fits
// best. Returns whether it found an owner.
static bool hand_out(struct box blob, struct claim *claims, int count, int reach_px)
{
    int owners[MOST_MOVERS];
    int owner_count = 0;
    int best = -1;
    double best_likeness = 0;
    for (int i = 0; i < count; i++) {
        double fit = box_likeness(box_grown(claims[i].expected, reach_px, reach_px), blob);
        if (fit > 0 && claims[i].lively)
            owners[owner_count++] = i;
        if (fit > best_likeness) {
            best = i;
            best_likeness = fit;
        }
    }
    if (best >= 0 && !claims[best].lively)
        owners[owner_count++] = best;
    for (int i = 0; i < owner_count; i++) {
        struct claim *claim = &claims[owners[i]];
        // A piece that lies within one mover is not another's just because it is near.
        if (owners[i] != best && box_area(box_overlap(claim->expected, blob)) * 3 <
                                     MIN(box_area(blob), box_area(claim->expected)))
            continue;
        claim->found = box_around_both(claim->found, blob);
        if (owners[i] != best)
            claim->crowded = true;
    }
    return owner_count > 0;
}

static int box_difference(const struct frame_pair *pair, struct box before, struct point move)
{
    int sum = 0;
    for (int y = before.y; y < before.y + before.height; y++) {
        const uint8_t *old = picture_row(pair->before, 0, y);
        const uint8_t *now = picture_row(pair->after, 0, y + move.y);
        for (int x = before.x; x < before.x + before.width; x++)
            sum += abs(old[x] - now[x + move.x]);
    }
    return sum;
}

// A thing that shows no change has kept its place in the world, or else its place on the screen.
static bool rides_with_camera(const struct frame_pair *pair, struct box world_box)
{
    struct point step = pair->step;
    struct box box = box_moved(world_box, step.x - pair->camera.x, step.y - pair->camera.y);
    box = box_grown(box, -box.width / 5, -box.height / 5);
    box = box_overlap(box, box_grown(picture_box(pair->after), -abs(step.x), -abs(step.y)));
    return (step.x != 0 || step.y != 0) &&
           box_difference(pair, box, (struct point){0, 0}) <
               box_difference(pair, box, (struct point){-step.x, -step.y});
}

// `box`, moved as little as puts it within `room`, or around it where that is the smaller.
static struct box nudged_into(struct box box, struct box room)
{
    int right = room.x + room.width - box.width;
    int bottom = room.y + room.height - box.height;
    box.x = CLAMP(box.x, MIN(room.x, right), MAX(room.x, right));
    box.y = CLAMP(box.y, MIN(room.y, bottom), MAX(room.y, bottom));
    return box;
}

// Counts what this frame's blob says of the mover's size, against what it has shown before.
static void count_signs(struct mover *mover, double growth, bool rides,
                        const struct frame_pair *pair)
{
    bool partial = growth < FIDGET_SHARE;
    bool swollen = growth > SWOLLEN_SHARE;
    // Against a backdrop, only scraps show of a thing that rides with the camera.
    bool excused = rides && mover_is_solid(mover);
    mover->partial_frames = partial && !excused ? mover->partial_frames + 1 : 0;
    mover->swollen_frames = swollen ? mover->swollen_frames + 1 : 0;
    bool changed =
        mover->partial_frames > MOST_PARTIAL_FRAMES || mover->swollen_frames > MOST_CROWDED_FRAMES;
    bool steady =
        fabs(log(growth)) < STEADY_GROWTH && (mover->velocity.x != 0 || mover->velocity.y != 0);
    if (steady && !changed)
        mover->steady_frames++;
    else if (changed || !mover_is_solid(mover))
        mover->steady_frames = 0;
    mover->own_frames += growth > FIDGET_SHARE / 2 && pair->step.x == 0 && pair->step.y == 0;
}

static void advance(struct mover *mover, const struct claim *claim, const struct frame_pair *pair)
{
    struct box last = mover_box(mover, pair->frame - 1);
    struct box found = box_moved(claim->found, pair->camera.x, pair->camera.y);
    struct box expected = box_moved(claim->expected, pair->camera.x, pair->camera.y);
    bool seen = !box_is_empty(found);
    double growth = (double)box_area(found) / box_area(last);
    bool rides = growth < FIDGET_SHARE && rides_with_camera(pair, last);
    if (seen) {
        count_signs(mover, growth, rides, pair);
        mover->seen_frame = pair->frame;
    }

    struct box box = found;
    if (!seen || (growth < FIDGET_SHARE && mover->partial_frames <= MOST_PARTIAL_FRAMES)) {
        box = rides ? box_moved(last, pair->step.x, pair->step.y) : last;
        box = seen ? nudged_into(box, found) : box;
    } else if (claim->crowded || (growth > SWOLLEN_SHARE && mover_is_solid(mover))) {
        box = nudged_into(expected, found);
    }
    mover->trail[pair->frame % TRAIL_FRAMES] = box;
    mover->seen[pair->frame % TRAIL_FRAMES] = seen;
    mover->crowded_frames = claim->crowded ? mover->crowded_frames + 1 : 0;
    mover->velocity = (struct point){(int)(box_middle_x(box) - box_middle_x(last)),
                                     (int)(box_middle_y(box) - box_middle_y(last))};
    if (seen || mover->velocity.x != 0 || mover->velocity.y != 0)
        mover->moved_frame = pair->frame;
}

// Whether `part` has kept within `whole` for a while on the move, and so is a piece of it.
static bool is_part_of(const struct mover *part, const struct mover *whole, int frame)
{
    int since = frame - PART_FRAMES;
    if (whole->first_frame > since || whole->moved_frame < frame ||
        (mover_is_solid(part) && !mover_is_solid(whole)) ||
        box_area(mover_box(part, frame)) > box_area(mover_box(whole, frame)))
        return false;
    int seen_frames = 0;
    for (int at = frame; at > since; at--) {
        struct box box = mover_box(part, at);
        if (box_area(box_overlap(box, mover_box(whole, at))) < FIDGET_SHARE * box_area(box))
            return false;
        seen_frames += whole->seen[at % TRAIL_FRAMES];
    }
    return 2 * seen_frames >= PART_FRAMES && whole->partial_frames == 0;
}

static bool is_stray(const struct movers *movers, const struct mover *mover,
                     const struct frame_pair *pair)
{
    struct box view = box_moved(picture_box(pair->after), pair->camera.x, pair->camera.y);
    struct box box = mover_box(mover, pair->frame);
    if (mover->crowded_frames > MOST_CROWDED_FRAMES || box_is_empty(box_overlap(view, box)) ||
        !fits_a_sprite(box, view))
        return true;
    bool proven = mover_is_solid(mover) || mover->own_frames > 1;
    if (!proven && pair->frame - mover->seen_frame > FORGET_FRAMES)
        return true;
    for (int i = 0; i < movers->count; i++)
        if (&movers->items[i] != mover && is_part_of(mover, &movers->items[i], pair->frame))
            return true;
    return false;
}

static void repeat_frame(struct mover *mover, int frame)
{
    mover->trail[frame % TRAIL_FRAMES] = mover_box(mover, frame - 1);
    mover->seen[frame % TRAIL_FRAMES] = mover->seen[(frame - 1) % TRAIL_FRAMES];
}

void movers_update(struct movers *movers, const struct frame_pair *pair, const struct blobs *blobs)
{
    if (pair->repeated) {
        for (int i = 0; i < movers->count; i++)
            repeat_frame(&movers->items[i], pair->frame);
        return;
    }
    struct claim claims[MOST_MOVERS];
    bool owned[MOST_BLOBS];
    int reach_px = REACH_PX * coarseness(pair->after->height);
    for (int i = 0; i < movers->count; i++)
        claims[i] = expect(&movers->items[i], pair);
    for (int i = 0; i < blobs->count; i++)
        owned[i] = hand_out(blobs->boxes[i], claims, movers->count, reach_px);
    for (int i = 0; i < movers->count; i++)
        advance(&movers->items[i], &claims[i], pair);
    for (int i = movers->count - 1; i >= 0; i--)
        if (is_stray(movers, &movers->items[i], pair))
            movers->items[i] = movers->items[--movers->count];
    for (int i = 0; i < blobs->count; i++)
        if (!owned[i])
            add_mover(movers, pair->frame,
                      box_moved(blobs->boxes[i], pair->camera.x, pair->camera.y));
}
