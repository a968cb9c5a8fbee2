// Proposes players in two ways. Blobs that are linked into jumps find most within seconds. Shapes
// find the rest: plain sprites, of which blobs show only edges, and those at low frame rates.
#include "detect/jumpers.h"
#include "detect/methods.h"
#include "detect/sprites.h"

enum { MOST_JUMPERS_PROPOSED = 3, LEAST_SHAPES = 3 };

// Counted from the likeliest jumper's first jump. One that may be an enemy is given longer,
// since the player may not have started yet.
static const double PATIENCE_S = 25, UNSTEERED_PATIENCE_S = 120;

static const double SETTLED_RISE_QUALITY = 2;
static const double SETTLED_RUNNER_UP_SHARE = 0.4;
// Of a jumper's score.
static const double LEAST_SCORE = 0.04, WEAK_SCORE = 0.12, PLAIN_SCORE = 0.3;
static const double FULL_CLARITY = 0.9;
static const double LEAST_SUPPORT_SHARE = 0.15; // of the best supported sprite's

struct automatic {
    struct jumpers jumpers;
    struct shape_finder *shape_finder;
    struct sprites sprites;
    bool wary;
    int frames;
    double first_s, last_s;
};

struct automatic *automatic_new(const struct grid *grid, bool wary)
{
    struct automatic *search = g_new0(struct automatic, 1);
    search->shape_finder = shape_finder_new(grid->width, grid->height);
    search->wary = wary;
    return search;
}

void automatic_free(struct automatic *search)
{
    shape_finder_free(search->shape_finder);
    g_free(search);
}

bool automatic_saw_jump(const struct automatic *search)
{
    return search->jumpers.count > 0;
}

static bool leads_clearly(const struct jumpers *jumpers)
{
    return jumpers->count < 2 || jumper_score(&jumpers->items[1]) <
                                     SETTLED_RUNNER_UP_SHARE * jumper_score(&jumpers->items[0]);
}

static bool is_settled(const struct jumpers *jumpers, double time_s)
{
    const struct jumper *leader = &jumpers->items[0];
    if (jumpers->count == 0 || leader->conduct.rise_quality < SETTLED_RISE_QUALITY)
        return false;
    double waited_s = time_s - leader->first_rise_s;
    if (!conduct_is_steered(&leader->conduct))
        return waited_s > UNSTEERED_PATIENCE_S;
    return leads_clearly(jumpers) || waited_s > PATIENCE_S;
}

bool automatic_step(struct automatic *search, const struct watch *watch,
                    const struct viewed_frame *viewed, struct box *player)
{
    struct jumpers *jumpers = &search->jumpers;
    search->frames = viewed->frame - watch->first_frame;
    search->first_s = search->frames == 0 ? viewed->time_s : search->first_s;
    search->last_s = viewed->time_s;
    jumpers_update(jumpers, watch);
    bool plain =
        !search->wary && jumpers->count > 0 && jumper_score(&jumpers->items[0]) >= PLAIN_SCORE;
    const struct shapes *shapes = shapes_find(search->shape_finder, viewed, &watch->blobs, !plain);
    if (shapes)
        sprites_update(&search->sprites, shapes);
    for (int i = 0; shapes && i < shapes->count; i++)
        jumpers_offer(jumpers, watch, &shapes->items[i]);
    bool likely = jumpers->count > 0 && jumper_score(&jumpers->items[0]) > WEAK_SCORE;
    *player = watch_locate(watch, likely ? jumpers->items[0].mover : 0);
    return !is_settled(jumpers, viewed->time_s) ||
           (search->wary && search->last_s - search->first_s < PATIENCE_S);
}

// Under parallax there may be no clear shape, and then the box comes from the blobs at a takeoff.
static bool list_jumpers(struct watch *watch, const struct jumpers *jumpers, struct choice *choice,
                         struct failure *failure)
{
    for (int i = 0; i < MIN(jumpers->count, MOST_JUMPERS_PROPOSED); i++) {
        const struct jumper *jumper = &jumpers->items[i];
        if (jumper_score(jumper) < LEAST_SCORE)
            break;
        struct candidate *candidate = &choice->candidates[choice->count++];
        const struct shape *shape = shape_set_best(&jumper->shapes);
        *candidate = (struct candidate){shape->frame, shape->box, jumper_score(jumper),
                                        jumper->conduct.rise_count};
        if (jumper->shapes.count >= LEAST_SHAPES && shape->clarity >= FULL_CLARITY)
            continue;
        candidate->frame = jumper_best_takeoff(jumper)->frame;
        if (!watch_tighten(watch, jumper_best_takeoff(jumper), &candidate->box, failure))
            return false;
    }
    return true;
}

static void propose_shape(const struct shape *shape, struct choice *choice)
{
    if (shape)
        choice->proposals[choice->proposal_count++] =
            (struct candidate){shape->frame, shape->box, 0, 0};
}

// By turns, and a shape first, since its box is the cleaner. The likeliest sprite gets a second
// chance, as one in flight may be bent out of shape and one on the ground may be half hidden.
static void propose(struct sprites *sprites, struct choice *choice)
{
    sprites_rank(sprites);
    for (int i = 0; i <= MOST_JUMPERS_PROPOSED; i++) {
        const struct sprite *sprite = &sprites->items[i];
        if (i < sprites->count &&
            sprite->support >= LEAST_SUPPORT_SHARE * sprites->items[0].support)
            propose_shape(shape_set_best(&sprite->shapes), choice);
        if (i == 0)
            propose_shape(shape_set_second(&sprite->shapes), choice);
        if (i < choice->count)
            choice->proposals[choice->proposal_count++] = choice->candidates[i];
    }
}

bool automatic_choose(struct automatic *search, struct watch *watch, struct choice *choice,
                      struct failure *failure)
{
    const struct jumpers *jumpers = &search->jumpers;
    *choice = (struct choice){.method = CHOICE_AUTOMATIC};
    choice->fps =
        search->last_s > search->first_s ? search->frames / (search->last_s - search->first_s) : 1;
    if (!list_jumpers(watch, jumpers, choice, failure))
        return false;
    propose(&search->sprites, choice);
    if (search->wary || choice->candidates[0].score < PLAIN_SCORE || !leads_clearly(jumpers) ||
        conduct_is_mechanical(&jumpers->items[0].conduct))
        choice->count = 0;
    return true;
}
