#include "detect/shape.h"

#include "detect/blobs.h"

void shape_set_add(struct shape_set *set, const struct shape *shape)
{
    struct shape *faintest = set->clearest;
    for (int i = 1; i < KEPT_SHAPES; i++)
        if (set->clearest[i].clarity < faintest->clarity)
            faintest = &set->clearest[i];
    if (shape->clarity > faintest->clarity)
        *faintest = *shape;
    set->count++;
}

// `unlike` may be NULL.
static const struct shape *find_best(const struct shape_set *set, const struct shape *unlike)
{
    const struct shape *best = NULL;
    double best_merit = 0;
    for (int i = 0; i < MIN(set->count, KEPT_SHAPES); i++) {
        const struct shape *shape = &set->clearest[i];
        double agreement = 0;
        for (int other = 0; other < MIN(set->count, KEPT_SHAPES); other++)
            agreement += set->clearest[other].clarity *
                         exp(-2 * size_gap(shape_size(shape), shape_size(&set->clearest[other])));
        // A shape lacks a part of its sprite more often than it has something else in it.
        double merit = shape->clarity * agreement * sqrt(box_area(shape->box));
        if (merit > best_merit && !(unlike && shape->flying == unlike->flying)) {
            best = shape;
            best_merit = merit;
        }
    }
    return best;
}

const struct shape *shape_set_best(const struct shape_set *set)
{
    const struct shape *best = find_best(set, NULL);
    return best ? best : set->clearest;
}

const struct shape *shape_set_second(const struct shape_set *set)
{
    return find_best(set, shape_set_best(set));
}
