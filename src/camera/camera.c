#include "camera/camera.h"

#include "camera/anchors.h"
#include "camera/landmark.h"
#include "camera/vote.h"

#include <math.h>
#include <stdlib.h>

enum {
    STANDING_FRAMES = 10, // longer than a jump rests at its apex
    ZOOM_REACH_PX = 2,
    ZOOM_MEMORY_FRAMES = 10,
    AMPLE_ANCHORS = 16,
    RIGID_STEPS = 6,
};

static const float CLEAR_LEAD = 1.3F;
static const float FIRM_LEAD = 3;
static const float GROUND_PROSPECT = 7;
static const float LEAST_FOOTING = 0.5F;

// Anchors overrule the vote, or settle a close one, when this many proven ones agree.
static const double LEAST_PROVEN = 4;
static const double OVERRULING_LEAD = 1.2;
static const double JOLT_PX = 4;
static const double DEAD_STOP_PX = 2;
static const double MOST_AGREE = 0.5;
static const double NEARLY_ALL = 0.85;
static const double FAST_ZOOM = 0.003; // in a frame

// Pixel art scrolls by whole pixels, and its fractions are mere noise.
static const double NOISE_PX = 0.15;
static const double RIGID_NOISE_PX = 0.45; // after RIGID_STEPS whole ones
static const double LEAST_STEP_PX = 0.02;

struct camera {
    // Kept by place on screen and relearnt as that scrolls, so it works in both directions.
    struct cell_memory memory;
    int foot_y;
    int level_frames; // for how long the foot has kept its row in the world
    int direction;
    int whole_steps;    // how many moves in a row were by whole pixels
    int zooming_frames; // counts down from the last zoom or turn
    bool held;          // by proven anchors that lie on the level
    int adrift_frames;  // left to doubt, since the level went out of sight
    struct anchors *anchors;
    struct similarity last_motion; // of the scenery on screen, in the direction of the walk
    double complex scrolled_px;    // the sum of its shifts
};

static void survey(const struct camera *camera, struct box player, struct prospects *prospects)
{
    const struct cell_memory *memory = &camera->memory;
    int columns = prospects->columns = memory->columns;
    int rows = prospects->rows = memory->rows;
    prospects->player = player;
    // The level mostly goes on at the height of the ground, as a lift does not.
    struct box ground = box_overlap((struct box){0, memory->ground_row, columns, GROUND_ROWS},
                                    (struct box){0, 0, columns, rows});
    float footing = 0;
    for (int x = 0; x < columns && ground.height > 0; x++)
        footing = fmaxf(footing, memory->ground[ground.y * columns + x]);
    prospects->ground = footing >= LEAST_FOOTING ? ground : (struct box){0};
    for (int i = 0; i < columns * rows; i++) {
        float on_ground = box_holds(ground, 0, i / columns) ? footing + memory->ground[i] : 0;
        prospects->weights[i] =
            belief_weight(memory->belief[i]) * (1 + GROUND_PROSPECT * on_ground);
    }
}

static void start_over(struct camera *camera, const struct picture *picture)
{
    camera->memory = cell_memory_new(picture);
    camera->last_motion = (struct similarity){0, 1};
    camera->scrolled_px = 0;
    camera->held = false;
    struct prospects prospects;
    survey(camera, (struct box){0}, &prospects);
    anchors_clear(camera->anchors);
    anchors_replenish(camera->anchors, picture, &prospects, NULL, 0);
}

struct camera *camera_new(const struct picture *first, int direction)
{
    struct camera *camera = g_new(struct camera, 1);
    // The box that tracking starts from is most often around a player who stands.
    *camera = (struct camera){.foot_y = INT_MIN,
                              .level_frames = STANDING_FRAMES,
                              .direction = direction,
                              .anchors = anchors_new()};
    start_over(camera, first);
    return camera;
}

void camera_doubt_footing(struct camera *camera)
{
    camera->level_frames = 0;
}

void camera_free(struct camera *camera)
{
    anchors_free(camera->anchors);
    g_free(camera);
}

void camera_mark_ground(struct camera *camera, struct box player)
{
    cell_memory_mark_ground(&camera->memory, player);
}

static void watch_foot(struct camera *camera, struct box player)
{
    int foot_y = player.y + player.height;
    int scrolled_px = abs(camera->memory.last_shift.y);
    int moved_px = camera->foot_y == INT_MIN ? 0 : abs(foot_y - camera->foot_y);
    // When the screen shakes, a standing foot moves just as far as the world does.
    if (scrolled_px > 0 ? moved_px != scrolled_px : moved_px > 1)
        camera->level_frames = 0;
    if (camera->foot_y == INT_MIN || camera->level_frames == 0 || scrolled_px > 0)
        camera->foot_y = foot_y;
    if (camera->level_frames < STANDING_FRAMES)
        camera->level_frames++;
    else
        camera_mark_ground(camera, player);
}

static double complex shift_of(const struct camera *camera, const struct layer *layer)
{
    return -camera->direction * (layer->shift.x + I * layer->shift.y);
}

static bool is_proven(const struct anchoring *anchoring)
{
    return anchoring->proven >= LEAST_PROVEN && anchoring->proven_share >= MOST_AGREE;
}

// Looks for the anchors where the vote expects them, and elsewhere if they are not there.
static struct anchoring locate(const struct camera *camera, const struct picture *picture,
                               const struct flow *flow, const struct prospects *prospects,
                               int voted, bool firm)
{
    // In a zoom, no layer's shift suits the whole picture.
    bool zooming = camera->zooming_frames > 0;
    struct anchor_search wide_search = {camera->last_motion, ZOOM_REACH_PX, zooming, false};
    if (cabs(camera->last_motion.factor - 1) > FAST_ZOOM) {
        struct anchoring wide = anchors_locate(camera->anchors, picture, prospects, wide_search);
        if (wide.share >= MOST_AGREE)
            return wide;
    }
    struct anchor_search search = {
        {shift_of(camera, &flow->layers[voted]), camera->last_motion.factor}, 1, zooming, firm};
    struct anchoring best = anchors_locate(camera->anchors, picture, prospects, search);
    bool found = is_proven(&best) || fmin(best.share, best.proven_share) >= MOST_AGREE;
    // A jolt may be a repeating texture that is out by a period.
    if (found && cabs(best.motion.shift - camera->last_motion.shift) < JOLT_PX)
        return best;

    double least_proven = OVERRULING_LEAD * best.proven;
    for (int layer = 0; layer <= flow->layer_count && !firm; layer++) {
        search.guess.shift = layer < flow->layer_count ? shift_of(camera, &flow->layers[layer])
                                                       : camera->last_motion.shift;
        struct anchoring other = anchors_locate(camera->anchors, picture, prospects, search);
        if (is_proven(&other) && other.proven > fmax(least_proven, best.proven))
            best = other;
    }
    if (found || is_proven(&best))
        return best;

    wide_search.reach_px = MOST_REACH_PX;
    struct anchoring wide = anchors_locate(camera->anchors, picture, prospects, wide_search);
    bool zooms = wide.motion.factor != 1 && wide.share > fmax(best.share, MOST_AGREE);
    return zooms || (!firm && is_proven(&wide) && wide.proven > least_proven) ? wide : best;
}

static double without_noise(double scrolled_px, double step_px, double noise_px)
{
    if (fabs(remainder(scrolled_px + step_px, 1)) <
        (remainder(scrolled_px, 1) == 0 ? noise_px : LEAST_STEP_PX))
        return round(scrolled_px + step_px) - scrolled_px;
    return fabs(step_px) < LEAST_STEP_PX ? 0 : step_px;
}

static double complex clean_shift(struct camera *camera, double complex shift)
{
    double noise_px = camera->whole_steps >= RIGID_STEPS ? RIGID_NOISE_PX : NOISE_PX;
    double x_px = without_noise(creal(camera->scrolled_px), creal(shift), noise_px);
    double y_px = without_noise(cimag(camera->scrolled_px), cimag(shift), noise_px);
    if (x_px != round(x_px) || y_px != round(y_px))
        camera->whole_steps = 0;
    else
        camera->whole_steps += x_px != 0 || y_px != 0;
    return x_px + I * y_px;
}

// Returns the layer nearest to `shift`, and sets `kin` as `learn` takes it.
static int layer_like(const struct camera *camera, const struct flow *flow, double complex shift,
                      unsigned *kin)
{
    int nearest = STILL_LAYER;
    double least_px = INFINITY;
    *kin = 0;
    for (int layer = 0; layer < flow->layer_count; layer++) {
        double complex gap = shift_of(camera, &flow->layers[layer]) - shift;
        if (layer != STILL_LAYER && fmax(fabs(creal(gap)), fabs(cimag(gap))) < 1)
            *kin |= 1U << layer;
        if (cabs(gap) < least_px) {
            nearest = layer;
            least_px = cabs(gap);
        }
    }
    *kin |= 1U << nearest;
    return nearest;
}

static bool backdrop_goes_on(const struct camera *camera, const struct flow *flow)
{
    for (int layer = STILL_LAYER + 1; layer < flow->layer_count; layer++) {
        double complex share = shift_of(camera, &flow->layers[layer]) / camera->last_motion.shift;
        if (creal(share) > fabs(cimag(share)) &&
            cell_memory_is_backdrop(&camera->memory, flow, layer))
            return true;
    }
    return false;
}

// When the level scrolls out of sight, the camera takes to a backdrop, or stops dead without it.
static bool has_lost_level(struct camera *camera, const struct flow *flow, int world, bool proven,
                           bool standing)
{
    if (world == STILL_LAYER && !proven && cabs(camera->last_motion.shift) >= DEAD_STOP_PX &&
        backdrop_goes_on(camera, flow))
        camera->adrift_frames = STANDING_FRAMES;
    bool lost =
        camera->adrift_frames > 0 || (!standing && !(proven && camera->held) &&
                                      cell_memory_is_backdrop(&camera->memory, flow, world));
    camera->adrift_frames -= camera->adrift_frames > 0;
    camera->held = proven && !lost;
    return lost;
}

// Of the largest that moves, and the next large one or else the screen.
static bool layers_part_sideways(const struct flow *flow)
{
    int largest = flow->layer_count > 1;
    struct point first = flow->layers[largest].shift;
    struct point second = flow->layers[flow_second_layer(flow, largest, 0)].shift;
    return abs(first.x - second.x) > abs(first.y - second.y);
}

struct camera_step camera_follow(struct camera *camera, const struct picture *next,
                                 const struct flow *flow, struct box player)
{
    if (flow->cut) {
        start_over(camera, next);
        camera->level_frames = 0;
    }
    if (flow->columns == 0 || flow->rows == 0)
        return (struct camera_step){0};

    struct box player_cells = {0};
    if (!box_is_empty(player)) {
        watch_foot(camera, player);
        player_cells = cell_memory_cells_in(&camera->memory, player, 1.0 / 3, 1.0 / 3);
    }
    struct layer_choice choice = vote_for_world(flow, &camera->memory, player_cells);
    bool standing = !box_is_empty(player) && camera->level_frames >= STANDING_FRAMES;
    struct prospects prospects;
    survey(camera, player, &prospects);
    prospects.sideways = camera->zooming_frames == 0 && layers_part_sideways(flow);
    struct anchoring anchoring =
        locate(camera, next, flow, &prospects, choice.layer, standing && choice.lead >= FIRM_LEAD);
    struct similarity *motion = &anchoring.motion;
    motion->shift = clean_shift(camera, motion->shift);
    camera->zooming_frames =
        motion->factor != 1 ? ZOOM_MEMORY_FRAMES : MAX(camera->zooming_frames - 1, 0);

    unsigned kin;
    int world = layer_like(camera, flow, motion->shift, &kin);
    bool proven = is_proven(&anchoring);
    bool settled = proven || (anchoring.agreeing >= AMPLE_ANCHORS && anchoring.share >= NEARLY_ALL);
    bool unsure = has_lost_level(camera, flow, world, proven, standing) ||
                  (choice.lead < CLEAR_LEAD && !settled);
    bool carried = standing && cell_memory_ground_moves(&camera->memory, flow, kin);
    if (!unsure)
        cell_memory_learn(&camera->memory, flow, world, kin);
    camera->scrolled_px += motion->shift;
    camera->last_motion = *motion;
    camera->memory.last_shift = flow->layers[world].shift;
    anchors_move(camera->anchors, next, &anchoring);
    anchors_replenish(camera->anchors, next, &prospects, flow->fits, kin);

    double complex step = -camera->direction * motion->shift;
    double complex change = camera->direction * clog(motion->factor);
    return (struct camera_step){creal(step), cimag(step),   unsure || (flow->unclear && !settled),
                                world,       creal(change), cimag(change),
                                carried};
}
