#include "image/template.h"

#include "base/kernel.h"

#include <limits.h>
#include <string.h>

enum { RUNS_A_SUM = 256 }; // as many signed bytes as 16 bits can add up

static struct pixel_run take_run(const struct picture *colours, const struct map *mask,
                                 struct placement placement, struct point start, int end_x)
{
    struct pixel_run run = {.start = start};
    int y = placement.origin.y + start.y;
    for (int lane = 0; lane < MIN(RUN_PX, end_x - start.x); lane++) {
        int x = placement.origin.x + (placement.mirrored ? -1 : 1) * (start.x + lane);
        run.mask[lane] = map_row(mask, y)[x] ? UINT8_MAX : 0;
        for (int plane = 0; plane < PLANE_COUNT; plane++)
            run.colour[plane][lane] = picture_row(colours, plane, y)[x];
    }
    return run;
}

struct template template_new(const struct picture *colours, const struct map *mask,
                             struct point origin)
{
    struct template template = {.bounds = box_moved(map_bounds(mask), -origin.x, -origin.y)};
    size_t most_runs = (size_t)(template.bounds.width / RUN_PX + 1) * template.bounds.height;
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        struct box box = mirrored_box(template.bounds, mirrored);
        template.runs[mirrored] = g_new(struct pixel_run, most_runs);
        template.run_count = 0;
        for (int y = box.y; y < box.y + box.height; y++) {
            const uint8_t *row = map_row(mask, origin.y + y);
            bool empty = row[0] == 0 && memcmp(row, row + 1, mask->width - 1) == 0;
            for (int x = box.x; !empty && x < box.x + box.width; x += RUN_PX)
                template.runs[mirrored][template.run_count++] =
                    take_run(colours, mask, (struct placement){origin, mirrored},
                             (struct point){x, y}, box.x + box.width);
        }
    }
    return template;
}

void template_free(struct template *template)
{
    g_free(template->runs[0]);
    g_free(template->runs[1]);
    *template = (struct template){0};
}

void template_stamp(const struct template *template, struct placement placement, struct map *mask)
{
    for (int i = 0; i < template->run_count; i++) {
        const struct pixel_run *run = &template->runs[placement.mirrored][i];
        struct point start = point_moved(placement.origin, run->start);
        for (int lane = 0; lane < RUN_PX; lane++)
            if (box_holds(map_box(mask), start.x + lane, start.y))
                map_row(mask, start.y)[start.x + lane] |= run->mask[lane];
    }
}

// Each lane keeps its own sum, so that the loop is one run of vector instructions.
static inline void score_run(const struct pixel_run *run, const struct match_target *target,
                             ptrdiff_t at, bool by_luma, int16_t *restrict sums)
{
    const uint8_t *luma = target->picture->plane[0] + at;
    const uint8_t *blue = target->picture->plane[1] + at;
    const uint8_t *red = target->picture->plane[2] + at;
    const uint8_t *gains = target->gains->bytes + at;
    const uint8_t *limits = target->limits->bytes + at;
#pragma GCC unroll 1
    for (int lane = 0; lane < RUN_PX; lane++) {
        uint8_t luma_gap = byte_gap(luma[lane], run->colour[0][lane]);
        uint8_t distance =
            by_luma ? luma_distance(luma_gap)
                    : colour_distance(luma_gap, byte_gap(blue[lane], run->colour[1][lane]),
                                      byte_gap(red[lane], run->colour[2][lane]));
        int8_t score = (int8_t)((gains[lane] - MIN(distance, limits[lane])) & run->mask[lane]);
        sums[lane] = (int16_t)(sums[lane] + score);
    }
}

KERNEL static int score_runs(const struct template *template, struct match_target target,
                             struct placement placement)
{
    ptrdiff_t stride = target.picture->stride;
    ptrdiff_t origin = placement.origin.y * stride + placement.origin.x;
    const struct pixel_run *runs = template->runs[placement.mirrored];
    int score = 0;
    for (int first = 0; first < template->run_count; first += RUNS_A_SUM) {
        int16_t sums[RUN_PX] = {0};
        for (int i = first; i < MIN(first + RUNS_A_SUM, template->run_count); i++) {
            ptrdiff_t at = origin + runs[i].start.y * stride + runs[i].start.x;
            // A constant flag leaves each call one branchless loop.
            if (target.by_luma)
                score_run(&runs[i], &target, at, true, sums);
            else
                score_run(&runs[i], &target, at, false, sums);
        }
#pragma GCC unroll 1
        for (int lane = 0; lane < RUN_PX; lane++)
            score += sums[lane];
    }
    return score;
}

int template_score(const struct template *template, struct match_target target,
                   struct placement placement)
{
    bool fits = box_contains(picture_box(target.picture), template_box(template, placement));
    return fits ? score_runs(template, target, placement) : INT_MIN;
}
