#include "camera/landmark.h"

#include "base/quantile.h"

#include <math.h>

enum {
    LEAST_TEXTURE = 384,
    AROUND_PX = LANDMARK_PX + 2 * MOST_REACH_PX,
    LEVEL_SAMPLES = 5, // each way
    LEAST_LEVEL_CHANGE = 3,
};

// Of the gradients' energy in their weakest direction against that in their strongest.
static const double CORNER_SHARE = 0.12;
// A smaller share will do when the weakest is well above noise, as in the tufts along a lawn.
static const double LEAST_CORNER_SHARE = 0.03;
static const double CLEAR_ENERGY = 40000;

static const double MATCHING_SHARE = 0.4; // of the texture, which a match may leave unexplained

static const struct point INNER = {GRADIENT_REACH_PX, GRADIENT_REACH_PX};

static struct picture luma_picture(const uint8_t *luma, int side_px)
{
    return (struct picture){side_px, side_px, side_px, {(uint8_t *)luma}};
}

// The place of a landmark whose top left pixel is that of the picture.
static double complex first_place(const struct picture *picture)
{
    return (LANDMARK_PX - picture->width) / 2.0 + I * ((LANDMARK_PX - picture->height) / 2.0);
}

// Fills `soft` from around `*place`, which it moves to the nearest whole pixel.
static bool soften_around(const struct picture *picture, double complex *place,
                          struct picture *soft)
{
    double complex offset = *place - first_place(picture);
    struct point corner = {(int)lround(creal(offset)), (int)lround(cimag(offset))};
    *place = first_place(picture) + corner.x + I * corner.y;
    int reach_px = (soft->width - LANDMARK_PX) / 2;
    struct box read = {corner.x - reach_px, corner.y - reach_px, soft->width + 1, soft->height + 1};
    if (!box_contains(picture_box(picture), read))
        return false;
    pixels_soften_part(picture, (struct point){read.x, read.y}, soft);
    return true;
}

// Harris's test, by the eigenvalues of the structure tensor.
static double complex edge_normal(struct gradient_sums sums)
{
    double complex doubled = (sums.xx - sums.yy) + I * (2.0 * sums.xy);
    double trace = (double)sums.xx + sums.yy;
    double gap = cabs(doubled);
    double needed = trace - gap >= 2 * CLEAR_ENERGY ? LEAST_CORNER_SHARE : CORNER_SHARE;
    return trace - gap >= needed * (trace + gap) ? 0 : csqrt(doubled / gap);
}

bool landmark_take(struct landmark *landmark, const struct picture *picture, double complex near)
{
    struct picture look = luma_picture(landmark->luma, LANDMARK_PX);
    landmark->place = near;
    if (!soften_around(picture, &landmark->place, &look))
        return false;
    landmark->texture =
        MAX(patch_difference(&look, (struct point){0, 2}, &look, (struct point){3, 2}),
            patch_difference(&look, (struct point){2, 0}, &look, (struct point){2, 3}));
    if (landmark->texture < LEAST_TEXTURE)
        return false;
    landmark->normal = edge_normal(patch_gradients(&look, INNER, &look, INNER));
    return true;
}

// Takes out a flicker or a fade. A median is not swayed by an edge that has moved.
static void match_brightness(const struct picture *look, struct picture *around, int reach_px)
{
    double changes[LEVEL_SAMPLES * LEVEL_SAMPLES];
    int brighter = 0;
    for (int i = 0; i < LEVEL_SAMPLES * LEVEL_SAMPLES; i++) {
        int x = i % LEVEL_SAMPLES * (LANDMARK_PX - 1) / (LEVEL_SAMPLES - 1);
        int y = i / LEVEL_SAMPLES * (LANDMARK_PX - 1) / (LEVEL_SAMPLES - 1);
        changes[i] =
            picture_row(around, 0, y + reach_px)[x + reach_px] - picture_row(look, 0, y)[x];
        brighter += (changes[i] >= LEAST_LEVEL_CHANGE) - (changes[i] <= -LEAST_LEVEL_CHANGE);
    }
    if (2 * abs(brighter) < LEVEL_SAMPLES * LEVEL_SAMPLES)
        return;
    int change = (int)median(changes, LEVEL_SAMPLES * LEVEL_SAMPLES);
    for (int i = 0; i < around->width * around->height; i++)
        around->plane[0][i] = (uint8_t)CLAMP(around->plane[0][i] - change, 0, UINT8_MAX);
}

// One step of Lucas and Kanade's method.
static double complex fraction_px(struct gradient_sums s, double complex normal)
{
    double complex pull = s.xd + I * (double)s.yd;
    if (normal != 0)
        return normal * creal(conj(normal) * pull) / fmax((double)s.xx + s.yy, 1);
    double determinant = fmax((double)s.xx * s.yy - (double)s.xy * s.xy, 1);
    return ((double)s.xd * s.yy - (double)s.yd * s.xy) / determinant +
           I * (((double)s.yd * s.xx - (double)s.xd * s.xy) / determinant);
}

enum landmark_search landmark_find(const struct landmark *landmark, const struct picture *picture,
                                   int reach_px, double complex *place)
{
    uint8_t luma[AROUND_PX * AROUND_PX];
    struct picture around = luma_picture(luma, LANDMARK_PX + 2 * reach_px);
    struct picture look = luma_picture(landmark->luma, LANDMARK_PX);
    if (!soften_around(picture, place, &around))
        return LANDMARK_OUTSIDE;
    struct point middle = {reach_px, reach_px};
    if (patch_difference(&around, point_moved(INNER, middle), &look, INNER) == 0)
        return LANDMARK_FOUND;

    match_brightness(&look, &around, reach_px);
    struct patch_match best = {.cost = landmark->texture};
    patch_search(&around, &look, INNER, (struct box){0, 0, 2 * reach_px + 1, 2 * reach_px + 1},
                 1 + landmark->texture / 128, &best);
    if (best.cost == landmark->texture)
        return LANDMARK_MISSING;
    struct gradient_sums sums =
        patch_gradients(&around, point_moved(INNER, best.shift), &look, INNER);
    double complex fraction = fraction_px(sums, landmark->normal);
    // Half-way between pixels, a fine texture differs much, but in a way that the fraction
    // explains.
    double explained = (creal(fraction) * sums.xd + cimag(fraction) * sums.yd) / MAX(sums.dd, 1);
    if (best.cost * sqrt(fmax(1 - explained, 0)) > MATCHING_SHARE * landmark->texture)
        return LANDMARK_MISSING;
    *place += (best.shift.x - middle.x) + I * (best.shift.y - middle.y) + fraction;
    return LANDMARK_FOUND;
}
