// Lengths are game pixels from the middle of the soles, facing right, with y down.
#include "support/looks.h"

#include <stdlib.h>

enum { REACH_X_PX = 16, REACH_UP_PX = 32, REACH_DOWN_PX = 5, MIDDLE_UP_PX = 11 };

static const double HIP_UP_PX = 10, SHOULDER_UP_PX = 16, HEAD_UP_PX = 21;
static const double LEG_PART_PX = 4.1, ARM_PART_PX = 3.5, TIP_RADIUS_PX = 1.8;

static void add_bone(struct look *look, struct bone bone, bool joins)
{
    if (look->kind == GAME_LINE_ART) {
        bone.radius = 0.7;
        bone.ink = INK_BOOT;
    }
    if (!joins || look->kind != GAME_PIECES)
        look->bones[look->bone_count++] = bone;
}

// Two parts and a tip. Angles are from straight down, and positive forwards.
static void add_limb(struct look *look, double up_px, double part_px, double upper_rad,
                     double lower_rad, const char *inks)
{
    double joint_x = part_px * sin(upper_rad);
    double joint_y = part_px * cos(upper_rad) - up_px;
    double x = joint_x + part_px * sin(lower_rad);
    double y = joint_y + part_px * cos(lower_rad);
    add_bone(look, (struct bone){x, y, x + 1, y, TIP_RADIUS_PX, inks[1]}, false);
    add_bone(look, (struct bone){joint_x, joint_y, x, y, 1.2, inks[0]}, true);
    add_bone(look, (struct bone){0, -up_px, joint_x, joint_y, 1.4, inks[0]}, true);
}

static void pose_skeleton(struct look *look, const struct game_stance *stance)
{
    double swing = 0.7 * sin(stance->stride_rad);
    double tuck = stance->tuck;
    double lean = 1.5 * tuck;
    add_limb(look, SHOULDER_UP_PX, ARM_PART_PX, 0.7 - swing + tuck, 1.2 - swing + 1.5 * tuck, "Oy");
    add_bone(look, (struct bone){lean + 1, -HEAD_UP_PX, lean + 2.5, -HEAD_UP_PX, 1, 'k'}, false);
    add_bone(look, (struct bone){lean - 0.5, -HEAD_UP_PX, lean + 0.5, -HEAD_UP_PX, 3.5, 'y'},
             false);
    add_bone(look, (struct bone){0, -HIP_UP_PX - 2, lean / 2, -SHOULDER_UP_PX + 2, 2.8, 'o'},
             false);
    add_bone(look, (struct bone){0, -HIP_UP_PX, lean, -HEAD_UP_PX, 1, 'O'}, true);
    add_limb(look, HIP_UP_PX, LEG_PART_PX, swing + 1.3 * tuck, swing - 0.3 * tuck, "Ob");
    add_limb(look, HIP_UP_PX, LEG_PART_PX, -swing + 0.3 * tuck, -swing - 0.8 * tuck, "VB");
}

struct look look_new(const struct game_options *options, const struct game_truth *truth)
{
    const struct game_stance *stance = &truth->stance;
    double scale = truth->view.scale * stance->size;
    double stretch = options->look == GAME_SQUASHING ? stance->stretch
                     : options->look == GAME_TWEENED ? 1 + stance->tween
                                                     : 1;
    double turn_rad = options->look == GAME_SOMERSAULT ? stance->turn_rad : 0;
    struct look look = {
        .kind = options->look,
        .reach = {(int)(stance->x - REACH_X_PX * scale), (int)(stance->y - REACH_UP_PX * scale),
                  (int)(2 * REACH_X_PX * scale), (int)((REACH_UP_PX + REACH_DOWN_PX) * scale)},
        .x = stance->x,
        .y = stance->y,
        .scale_x = (truth->mirrored ? -scale : scale) / stretch,
        .scale_y = scale * stretch,
        .turn_cos = cos(turn_rad),
        .turn_sin = sin(turn_rad),
        .figure = art_player(truth->pose, (struct point){0, -1}, false),
    };
    if (look.kind == GAME_SKELETAL || look.kind == GAME_PIECES || look.kind == GAME_LINE_ART)
        pose_skeleton(&look, stance);
    return look;
}

static bool bone_holds(const struct bone *bone, double x, double y)
{
    double along_x = bone->to_x - bone->from_x;
    double along_y = bone->to_y - bone->from_y;
    x -= bone->from_x;
    y -= bone->from_y;
    double share = (x * along_x + y * along_y) / (along_x * along_x + along_y * along_y);
    share = CLAMP(share, 0, 1);
    x -= share * along_x;
    y -= share * along_y;
    return x * x + y * y <= bone->radius * bone->radius;
}

char look_ink(const struct look *look, double x, double y)
{
    double across = (x - look->x) / look->scale_x;
    double down = (y - look->y) / look->scale_y + MIDDLE_UP_PX;
    x = across * look->turn_cos + down * look->turn_sin;
    y = down * look->turn_cos - across * look->turn_sin - MIDDLE_UP_PX;
    if (look->kind == GAME_RECTANGLE)
        return fabs(x) < 6 && y < 0 && y > -20 ? INK_BOOT : INK_CLEAR;
    for (int i = 0; i < look->bone_count; i++)
        if (bone_holds(&look->bones[i], x, y))
            return look->bones[i].ink;
    struct point pixel = {(int)floor(x), (int)floor(y)};
    if (look->bone_count > 0 || !box_holds(figure_bounds(&look->figure), pixel.x, pixel.y))
        return INK_CLEAR;
    return figure_ink(&look->figure, pixel.x, pixel.y);
}

char look_sample(const struct look *look, int x, int y, int sample)
{
    div_t place = div(sample, LOOK_SAMPLES);
    return look_ink(look, x + (place.rem + 0.5) / LOOK_SAMPLES,
                    y + (place.quot + 0.5) / LOOK_SAMPLES);
}

static bool covers(const struct look *look, int x, int y, bool smooth)
{
    if (!smooth)
        return look_ink(look, x + 0.5, y + 0.5) != INK_CLEAR;
    int covered = 0;
    for (int sample = 0; sample < LOOK_SAMPLES * LOOK_SAMPLES; sample++)
        covered += look_sample(look, x, y, sample) != INK_CLEAR;
    return 2 * covered > LOOK_SAMPLES * LOOK_SAMPLES;
}

void look_find_outline(const struct game_options *options, struct game_truth *truth)
{
    struct look look = look_new(options, truth);
    for (int y = look.reach.y; y < look.reach.y + look.reach.height; y++)
        for (int x = look.reach.x + look.reach.width - 1; x >= look.reach.x; x--)
            if (covers(&look, x, y, options->smooth)) {
                truth->box = box_around_both(truth->box, (struct box){x, y, 1, 1});
                truth->foot = (struct point){x, y};
            }
}
