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

typedef int8_t lane_scores __attribute__((vector_size(RUN_PX)));
typedef int16_t lane_sums __attribute__((vector_size(2 * RUN_PX)));

static inline lane_scores score_run(const struct pixel_run *run, const struct match_target *target,
                                    ptrdiff_t at)
{
    uint8_t *const *planes = target->picture->plane;
    lanes luma_gap = lanes_gap(lanes_at(planes[0] + at), lanes_at(run->colour[0]));
    lanes distance =
        target->by_luma
            ? lanes_most(luma_gap, (lanes){0} + LUMA_SLACK) - LUMA_SLACK
            : lanes_distance(luma_gap,
                             lanes_gap(lanes_at(planes[1] + at), lanes_at(run->colour[1])),
                             lanes_gap(lanes_at(planes[2] + at), lanes_at(run->colour[2])));
    lanes cost = lanes_least(distance, lanes_at(target->limits->bytes + at));
    return (lane_scores)((lanes_at(target->gains->bytes + at) - cost) & lanes_at(run->mask));
}

KERNEL static int score_runs(const struct template *template, struct match_target target,
                             struct placement placement)
{
    ptrdiff_t stride = target.picture->stride;
    ptrdiff_t origin = placement.origin.y * stride + placement.origin.x;
    const struct pixel_run *runs = template->runs[placement.mirrored];
    int score = 0;
    for (int first = 0; first < template->run_count; first += RUNS_A_SUM) {
        lane_sums sums = {0};
        for (int i = first; i < MIN(first + RUNS_A_SUM, template->run_count); i++) {
            ptrdiff_t at = origin + runs[i].start.y * stride + runs[i].start.x;
            sums += __builtin_convertvector(score_run(&runs[i], &target, at), lane_sums);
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
