#include "camera/camera.h"

#include "camera/vote.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    STANDING_FRAMES = 10, // longer than a jump rests at its apex
    LEAST_FRACTIONS = 4,
    SPRITE_CELLS = 3,
};

static const float CLEAR_LEAD = 1.3F;
static const float BACKDROP_CELLS = 12;
static const float BACKDROP_SHARE = 0.12F;
static const float BACKDROP_BELIEF = -0.6F;

// How fast a cell's belief moves. Moving apart from the world proves more than moving with it,
// since a slow layer behind often takes the same whole step.
static const float DISPROOF_RATE = 0.5F;
static const float RESTING_DISPROOF_RATE = 0.15F;
static const float PROOF_RATE = 0.3F;
static const float AGREEMENT_RATE = 0.1F;
static const float LOWER_GROUND_SHARE = 0.4F; // below a thin platform is the backdrop
static const float GROUND_FADE = 0.7F;

static const double CLEAR_FRACTION_PX = 0.12;
static const double FRACTION_FLOOR_PX = 0.02;
static const double SMOOTH_RATE = 0.05;
static const double SMOOTH_SHARE = 0.2;

struct camera {
    int width, height;
    // Kept by place on screen and relearnt as that scrolls, so it works in both directions.
    struct cell_memory memory;
    int foot_y;
    int level_frames;    // for how long the foot has kept its row in the world
    double smooth_share; // of recent steps, those that were clearly not whole
    int steps_seen;
};

struct camera *camera_new(int width, int height)
{
    struct camera *camera = g_new(struct camera, 1);
    // The box that tracking starts from is most often around a player who stands.
    *camera = (struct camera){
        .width = width, .height = height, .foot_y = INT_MIN, .level_frames = STANDING_FRAMES};
    return camera;
}

void camera_free(struct camera *camera)
{
    g_free(camera);
}

// The cells whose middles lie in `box`, once that has grown by a number of cells.
static struct box cells_in(const struct camera *camera, const struct flow *flow, struct box box,
                           double grow_x, double grow_y)
{
    double per_x = (double)flow->columns / camera->width;
    double per_y = (double)flow->rows / camera->height;
    int left = (int)lround(box.x * per_x - grow_x);
    int top = (int)lround(box.y * per_y - grow_y);
    int right = (int)lround((box.x + box.width) * per_x + grow_x);
    int bottom = (int)lround((box.y + box.height) * per_y + grow_y);
    return box_overlap((struct box){left, top, right - left, bottom - top},
                       (struct box){0, 0, flow->columns, flow->rows});
}

static void watch_foot(struct camera *camera, const struct flow *flow, struct box player)
{
    int foot_y = player.y + player.height;
    int scrolled_px = abs(camera->memory.last_shift.y);
    int moved_px = camera->foot_y == INT_MIN ? 0 : abs(foot_y - camera->foot_y);
    // When the screen shakes, a standing foot moves just as far as the world does.
    if (scrolled_px > 0 ? moved_px != scrolled_px : moved_px > 1)
        camera->level_frames = 0;
    if (camera->foot_y == INT_MIN || camera->level_frames == 0 || scrolled_px > 0)
        camera->foot_y = foot_y;
    if (camera->level_frames < STANDING_FRAMES) {
        camera->level_frames++;
        return;
    }

    struct box below = {player.x, foot_y, player.width, camera->height / flow->rows * 2};
    struct box cells = cells_in(camera, flow, below, 0.5, 0);
    camera->memory.ground_row = cells.y;
    memset(camera->memory.ground, 0, sizeof camera->memory.ground);
    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int x = cells.x; x < cells.x + cells.width; x++)
            camera->memory.ground[y * flow->columns + x] = y == cells.y ? 1 : LOWER_GROUND_SHARE;
}

// The largest moving layer apart from the world, or the still one when there is no large one.
static int second_layer(const struct flow *flow, int world)
{
    int cell_count = flow->columns * flow->rows;
    int rival = STILL_LAYER;
    int rival_size = cell_count / 16;
    for (int layer = STILL_LAYER + 1; layer < flow->layer_count; layer++) {
        int size = 0;
        for (int i = 0; i < cell_count; i++)
            size += cell_prefers(flow->fits[i], layer, world);
        if (size > rival_size) {
            rival = layer;
            rival_size = size;
        }
    }
    return rival;
}

static void learn(struct camera *camera, const struct flow *flow, int world)
{
    int rival = second_layer(flow, world);
    for (int i = 0; i < flow->columns * flow->rows; i++) {
        uint8_t fits = flow->fits[i];
        float *belief = &camera->memory.belief[i];
        if (fits != 0 && !(fits >> world & 1))
            *belief +=
                (world == STILL_LAYER ? RESTING_DISPROOF_RATE : DISPROOF_RATE) * (-1 - *belief);
        else if (world == STILL_LAYER) // a camera at rest does not tell the world from a backdrop
            continue;
        else if (rival != STILL_LAYER && cell_prefers(fits, world, rival))
            *belief += PROOF_RATE * (1 - *belief);
        else if (rival == STILL_LAYER)
            *belief += AGREEMENT_RATE * ((float)cell_prefers(fits, world, STILL_LAYER) - *belief);
        if (world != STILL_LAYER)
            camera->memory.ground[i] *= GROUND_FADE;
    }
}

// When the level has scrolled out of sight, a layer behind it wins for want of a rival.
static bool is_backdrop(const struct cell_memory *memory, const struct flow *flow, int layer)
{
    float sums[2] = {0}; // of disbelief, and of belief
    for (int i = 0; i < flow->columns * flow->rows; i++)
        if (cell_prefers(flow->fits[i], layer, STILL_LAYER))
            sums[memory->belief[i] > 0] += fabsf(memory->belief[i]);
    return sums[false] > BACKDROP_CELLS && sums[true] < BACKDROP_SHARE * sums[false];
}

// The mean of the middle half of the values, by weight.
static double interquartile_mean(const int8_t *values, const float *weights, int count,
                                 double total)
{
    double sum = 0;
    for (int i = 0; i < count; i++) {
        double below = 0;
        for (int other = 0; other < count; other++)
            if (values[other] < values[i] || (values[other] == values[i] && other < i))
                below += weights[other];
        double inside = MIN(below + weights[i], total * 3 / 4) - MAX(below, total / 4);
        sum += values[i] * MAX(inside, 0);
    }
    return sum / (total / 2);
}

// Pixel art scrolls by whole pixels, and adding up the noise in its fractions would drift. So
// fractions count only while a good share of the recent steps have had a clear one.
static void add_fraction(struct camera *camera, const struct flow *flow, struct box player_cells,
                         struct camera_step *step)
{
    const struct layer *layer = &flow->layers[step->layer];
    struct box span = {0}; // of the significant cells
    int own_count = 0;
    int significant_count = 0;
    int8_t along_x[MOST_FRACTIONS];
    int8_t along_y[MOST_FRACTIONS];
    float weights[MOST_FRACTIONS];
    double total = 0;
    double significant = 0;
    for (int i = 0; i < layer->fraction_count; i++) {
        struct fraction sample = layer->fractions[i];
        along_x[i] = sample.x;
        along_y[i] = sample.y;
        float belief = camera->memory.belief[sample.cell];
        struct box cell = {sample.cell % flow->columns, sample.cell / flow->columns, 1, 1};
        bool foreign = belief < BACKDROP_BELIEF || box_holds(player_cells, cell.x, cell.y);
        own_count += !foreign;
        if (sample.significant && !foreign) {
            span = box_around_both(span, cell);
            significant_count++;
        }
        weights[i] =
            foreign ? 0 : belief_weight(belief) * (float)(sample.contrast * sample.contrast);
        total += weights[i];
        significant += sample.significant ? weights[i] : 0;
    }
    // In faint scenery, a bright sprite or two that edge along would outweigh all the rest.
    bool fractional = significant > total / 2 && box_size(span) > SPRITE_CELLS &&
                      significant_count >= MAX(LEAST_FRACTIONS, own_count / 4);
    if (layer->fraction_count < LEAST_FRACTIONS || total == 0 ||
        (!fractional && camera->smooth_share == 0)) {
        camera->steps_seen += step->x_px != 0 || step->y_px != 0;
        return;
    }

    double x_px =
        interquartile_mean(along_x, weights, layer->fraction_count, total) / FRACTION_STEPS;
    double y_px =
        interquartile_mean(along_y, weights, layer->fraction_count, total) / FRACTION_STEPS;
    bool clear = fractional && fmax(fabs(x_px), fabs(y_px)) > CLEAR_FRACTION_PX;
    if (clear || step->x_px != 0 || step->y_px != 0) {
        camera->steps_seen++;
        double rate = fmax(SMOOTH_RATE, 1.0 / (camera->steps_seen + 1));
        camera->smooth_share += rate * (clear - camera->smooth_share);
    }
    if (camera->smooth_share > SMOOTH_SHARE) {
        step->x_px += fabs(x_px) > FRACTION_FLOOR_PX ? x_px : 0;
        step->y_px += fabs(y_px) > FRACTION_FLOOR_PX ? y_px : 0;
    }
}

struct camera_step camera_follow(struct camera *camera, const struct flow *flow, struct box player)
{
    if (flow->cut) {
        camera->memory = (struct cell_memory){0};
        camera->level_frames = 0;
    }
    if (flow->columns == 0 || flow->rows == 0)
        return (struct camera_step){0};

    struct box player_cells = {0};
    if (!box_is_empty(player)) {
        watch_foot(camera, flow, player);
        player_cells = cells_in(camera, flow, player, 1.0 / 3, 1.0 / 3);
    }
    struct layer_choice choice = vote_for_world(flow, &camera->memory, player_cells);
    const struct layer *world = &flow->layers[choice.layer];
    bool standing = !box_is_empty(player) && camera->level_frames >= STANDING_FRAMES;
    bool on_backdrop = !standing && is_backdrop(&camera->memory, flow, choice.layer);
    bool unsure = on_backdrop || choice.lead < CLEAR_LEAD;
    if (!unsure)
        learn(camera, flow, choice.layer);
    camera->memory.last_shift = world->shift;

    struct camera_step step = {world->shift.x, world->shift.y, unsure || flow->unclear,
                               choice.layer};
    add_fraction(camera, flow, player_cells, &step);
    return step;
}
