// Plays the script, moves the camera, and keeps the truth.
#include "support/game.h"

#include "support/looks.h"
#include "support/player.h"
#include "support/stage.h"

#include <string.h>

enum { TICKS_PER_STEP = 6, SHAKE_PX = 3, ZOOM_PERIOD_S = 4, SOMERSAULT_TICKS = 30 };

// The share of the way to its aim that each thing goes in a tick.
static const double CAMERA_EASE = 0.06, STRETCH_EASE = 0.25, TUCK_EASE = 0.2;
static const double TWEEN_STEP = 0.04; // in a tick

// One byte of keys for each tick.
static GByteArray *read_script(const char *script)
{
    static const char letters[] = "LRJDPSC"; // in the order of enum key
    GByteArray *ticks = g_byte_array_new();
    g_auto(GStrv) steps = g_strsplit(script, " ", -1);
    for (char **step = steps; *step; step++) {
        guint8 keys = 0;
        for (int key = 0; letters[key]; key++)
            keys |= strchr(*step, letters[key]) ? 1 << key : 0;
        for (long left = strtol(*step, NULL, 10); left > 0; left--)
            g_byte_array_append(ticks, &keys, 1);
    }
    return ticks;
}

static enum game_pose choose_pose(const struct player *player, unsigned keys)
{
    if (!player->grounded)
        return player->rise > 0 ? GAME_RISE : GAME_FALL;
    if (player->crouch_left > 0)
        return GAME_CROUCH;
    if (keys & (KEY_LEFT | KEY_RIGHT))
        return player->clock / TICKS_PER_STEP % 2 ? GAME_STEP : GAME_STRIDE;
    return GAME_STAND;
}

static struct game_stance bend(struct game_stance stance, const struct player *player,
                               bool was_grounded, unsigned keys)
{
    double stretch = player->crouch_left > 0 ? 0.8 : 1 + 0.05 * fabs(player->rise);
    stance.stretch += STRETCH_EASE * (stretch - stance.stretch);
    stance.tween -= CLAMP(stance.tween, -TWEEN_STEP, TWEEN_STEP);
    if (player->grounded != was_grounded) {
        stance.stretch = player->grounded ? 0.65 : 1.35;
        stance.tween = player->grounded ? -0.25 : 0.25;
    }
    stance.tuck += TUCK_EASE * ((player->rise > 0) - stance.tuck);
    stance.turn_rad =
        player->grounded ? 0 : 2 * G_PI * fmin((double)player->air_ticks / SOMERSAULT_TICKS, 1);
    if (player->grounded && (keys & (KEY_LEFT | KEY_RIGHT)))
        stance.stride_rad += G_PI / (2 * TICKS_PER_STEP);
    else
        stance.stride_rad = remainder(stance.stride_rad, G_PI) * (1 - TUCK_EASE);
    return stance;
}

// Before the zoom and the shake.
static struct game_view move_camera(struct game_view camera, const struct player *player,
                                    struct point start)
{
    const struct game_options *options = player->options;
    struct point at = {(int)floor(player->x), (int)ceil(player->y)};
    switch (options->camera) {
    case GAME_CAMERA_FIXED:
        break;
    case GAME_CAMERA_LOCKED:
        camera.x = at.x - start.x;
        camera.y = at.y - start.y;
        break;
    case GAME_CAMERA_FOLLOWS:
        camera.x = CLAMP((int)camera.x, at.x - MAX(start.x, options->width * 2 / 5),
                         at.x - MIN(start.x, options->width / 4));
        camera.y =
            CLAMP((int)camera.y, at.y - start.y, at.y - MIN(start.y, options->height * 2 / 5));
        break;
    case GAME_CAMERA_EASED: {
        double sway_px = 3 * sin(player->clock / 40.0);
        camera.x += CAMERA_EASE * (player->x - start.x + sway_px - camera.x);
        camera.y += CAMERA_EASE * ((player->y - start.y + sway_px) / 2 - camera.y);
        break;
    }
    case GAME_CAMERA_ROOMS:
        camera.x = at.x - wrap(at.x, options->width);
        break;
    }
    return camera;
}

// The zoom is about the place on screen where the player starts.
static struct game_view zoom_and_shake(struct game_view view, const struct player *player,
                                       struct point start, bool shakes)
{
    const struct game_options *options = player->options;
    double phase_rad = 2 * G_PI * player->clock / (ZOOM_PERIOD_S * options->fps);
    view.scale = 1 + options->zoom * (1 - cos(phase_rad)) / 2;
    view.x += start.x * (1 - 1 / view.scale);
    view.y += start.y * (1 - 1 / view.scale);
    if (shakes) {
        view.x += scatter(2 * player->tick, 2 * SHAKE_PX + 1) - SHAKE_PX;
        view.y += scatter(2 * player->tick + 1, 2 * SHAKE_PX + 1) - SHAKE_PX;
    }
    return view;
}

static struct game_truth tell_truth(const struct player *player, unsigned keys,
                                    struct game_view view, struct game_stance stance)
{
    const struct game_options *options = player->options;
    double x = options->smooth ? player->x : floor(player->x);
    double y = options->smooth ? player->y : ceil(player->y);
    stance.x = (x - view.x) * view.scale;
    stance.y = (y + options->sunk_px + 1 - view.y) * view.scale;
    stance.size = options->grow_tick > 0 && player->tick >= options->grow_tick ? 1.5 : 1;
    bool flickers = player->tick >= options->flicker_from && player->tick < options->flicker_to;
    struct game_truth truth = {
        .camera = {(int)lround(view.x), (int)lround(view.y)},
        .view = view,
        .body_x = player->x,
        .body_y = player->y + options->sunk_px,
        .anchor = {(int)lround(stance.x), (int)lround(stance.y) - 1},
        .pose = choose_pose(player, keys),
        .mirrored = player->mirrored,
        .grounded = player->grounded,
        .button = player->button,
        .visible = !flickers || player->tick % 2 == 0,
        .stance = stance,
        .on_lift = player->on_lift,
        .dashing = player->dashing,
        .clock = player->clock,
        .stomped = player->stomped,
    };
    look_find_outline(options, &truth);
    return truth;
}

static void play(struct game *game, const guint8 *script, struct player *player)
{
    player_place(player);
    struct point start = {(int)player->x, (int)player->y};
    struct game_view camera = {0};
    struct game_stance stance = {.stretch = 1};
    for (int tick = 0; tick < game->tick_count; tick++) {
        struct game_truth *truth = &game->truth[tick];
        unsigned keys = script[tick];
        if (tick > 0 && (keys & KEY_PAUSE)) {
            *truth = truth[-1];
            truth->paused = true;
            truth->cut = false;
            continue;
        }
        bool was_grounded = player->grounded;
        double room_x = camera.x;
        player->tick = tick;
        if (keys & KEY_CUT) {
            player_place(player);
            camera = (struct game_view){0};
        } else if (tick > 0) {
            player_step(player, keys);
        }
        camera = move_camera(camera, player, start);
        stance = bend(stance, player, was_grounded, keys);
        *truth = tell_truth(player, keys, zoom_and_shake(camera, player, start, keys & KEY_SHAKE),
                            stance);
        truth->cut =
            (keys & KEY_CUT) || (game->options.camera == GAME_CAMERA_ROOMS && camera.x != room_x);
    }
    player_stop(player);
}

static double foot_level(const struct game_truth *truth)
{
    return (truth->foot.y + 1) / truth->view.scale + truth->view.y;
}

static void find_apex(const struct game *game, struct game_jump *jump)
{
    struct box screen = {0, 0, game->options.width, game->options.height};
    jump->apex = jump->takeoff;
    for (int tick = jump->takeoff + 1; tick < game->tick_count; tick++) {
        const struct game_truth *now = &game->truth[tick];
        int height_px = (int)lround(foot_level(&game->truth[jump->takeoff]) - foot_level(now));
        if (height_px > jump->height_px) {
            jump->height_px = height_px;
            jump->apex = tick;
        }
        jump->left_view |= box_is_empty(box_overlap(now->box, screen));
        if (tick == jump->landing || now->grounded)
            break;
    }
}

struct game *game_new(const struct game_options *options)
{
    g_autoptr(GByteArray) keys = read_script(options->script);
    GArray *jumps = g_array_new(false, false, sizeof(struct game_jump));
    struct game *game = g_new0(struct game, 1);
    game->options = *options;
    game->options.smooth |= options->camera == GAME_CAMERA_EASED || options->zoom > 0;
    game->tick_count = (int)keys->len;
    game->truth = g_new0(struct game_truth, keys->len);
    play(game, keys->data, &(struct player){.options = &game->options, .jumps = jumps});

    for (guint i = 0; i < jumps->len; i++)
        find_apex(game, &g_array_index(jumps, struct game_jump, i));
    game->jump_count = (int)jumps->len;
    game->jumps = (struct game_jump *)g_array_free(jumps, false);
    return game;
}

void game_free(struct game *game)
{
    g_free(game->truth);
    g_free(game->jumps);
    g_free(game);
}
