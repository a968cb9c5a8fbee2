#include "camera/camera.h"
#include "support/check.h"
#include "support/collage.h"
#include "support/game.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 256, HEIGHT = 240, FAR = 2000, MOST_FRAMES = 400 };

// What the camera is given, and what it should answer.
struct reel {
    int count;
    struct picture pictures[MOST_FRAMES];
    struct flow flows[MOST_FRAMES]; // from the frame before
    struct box players[MOST_FRAMES];
    double camera_x[MOST_FRAMES], camera_y[MOST_FRAMES];
};

static void reel_free(struct reel *reel)
{
    for (int i = 0; i < reel->count; i++)
        picture_free(&reel->pictures[i]);
    g_free(reel);
}

// Frame `i` must be drawn.
static void add_flow(struct reel *reel, struct flow_meter *meter, int i)
{
    if (i > 0)
        reel->flows[i] = flow_measure(meter, &reel->pictures[i - 1], &reel->pictures[i]);
}

struct step {
    double x, y;
};

static const struct box PLAYER = {120, 152, 16, 24};
static const struct scrap LOCKED_PLAYER = {{120, 152, 16, 24}, FINISH_ROUGH, .rate = 0};
static const struct scrap GROUND = {{-FAR, 176, 2 * FAR, FAR}, FINISH_ROUGH, .rate = 1};
static const struct scrap STATUS_BAR = {{0, 0, WIDTH, 32}, FINISH_ROUGH, .rate = 0};

// At rest, a run, a jump that the camera follows, and the way back.
static const struct step STROLL[] = {{0, 0},  {0, 0},  {1, 0},  {1, 0}, {2, 0},  {3, 0},
                                     {3, -6}, {3, -4}, {3, -2}, {3, 0}, {0, 2},  {0, 4},
                                     {0, 6},  {0, 0},  {-1, 0}, {0, 0}, {-2, 0}, {-3, 0}};
static const struct step REST[12] = {{0, 0}};

static struct scrap scrap(struct box box, enum finish finish, double rate)
{
    return (struct scrap){.box = box, .finish = finish, .rate = rate, .period_px = 16};
}

static struct scrap drifting(struct box box, enum finish finish, int x, int y)
{
    return (struct scrap){.box = box, .finish = finish, .rate = 1, .drift = {x, y}};
}

static struct reel *shoot(const struct scrap *scraps, const struct step *steps, int step_count,
                          int noise_levels)
{
    struct reel *reel = g_new0(struct reel, 1);
    struct flow_meter *meter = flow_meter_new(WIDTH, HEIGHT);
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    reel->count = step_count + 1;
    for (int i = 0; i < reel->count; i++) {
        reel->players[i] = PLAYER;
        reel->camera_x[i] = i > 0 ? reel->camera_x[i - 1] + steps[i - 1].x : 0;
        reel->camera_y[i] = i > 0 ? reel->camera_y[i - 1] + steps[i - 1].y : 0;
        reel->pictures[i] = picture_new(WIDTH, HEIGHT);
        collage_draw(scraps, i, reel->camera_x[i], reel->camera_y[i], &reel->pictures[i]);
        collage_add_noise(&reel->pictures[i], noise_levels, random);
        add_flow(reel, meter, i);
    }
    flow_meter_free(meter);
    return reel;
}

static struct reel *shoot_game(const struct game_options *options)
{
    struct game *game = game_new(options);
    struct reel *reel = g_new0(struct reel, 1);
    struct flow_meter *meter = flow_meter_new(options->width, options->height);
    reel->count = MIN(game->tick_count, MOST_FRAMES);
    for (int i = 0; i < reel->count; i++) {
        reel->players[i] = game->truth[i].box;
        reel->camera_x[i] = game->truth[i].view.x;
        reel->camera_y[i] = game->truth[i].view.y;
        reel->pictures[i] = picture_new(options->width, options->height);
        game_draw(game, i, &reel->pictures[i]);
        add_flow(reel, meter, i);
    }
    flow_meter_free(meter);
    game_free(game);
    return reel;
}

enum way { FORWARDS = 1, BACKWARDS = 2, WITHOUT_PLAYER = 4, EVERY_WAY = 7 };

static void follow(const struct reel *reel, enum way way, double drift_px)
{
    struct camera *camera = way == BACKWARDS ? camera_new(&reel->pictures[reel->count - 1], -1)
                                             : camera_new(&reel->pictures[0], 1);
    double error_x = 0;
    double error_y = 0;
    for (int turn = 1; turn < reel->count; turn++) {
        int i = way == BACKWARDS ? reel->count - turn : turn;
        struct box player = reel->players[way == BACKWARDS ? i : i - 1];
        struct camera_step step =
            camera_follow(camera, &reel->pictures[i - (way == BACKWARDS)], &reel->flows[i],
                          way == WITHOUT_PLAYER ? (struct box){0} : player);
        error_x += step.x_px - (reel->camera_x[i] - reel->camera_x[i - 1]);
        error_y += step.y_px - (reel->camera_y[i] - reel->camera_y[i - 1]);
        if (reel->flows[i].cut || fabs(error_x) > drift_px || fabs(error_y) > drift_px)
            fail_msg("way %d, frame %d: a step of %g,%g leaves the camera out by %g,%g; cut %d",
                     way, i, step.x_px, step.y_px, error_x, error_y, reel->flows[i].cut);
    }
    camera_free(camera);
}

// Frees the reel.
static void expect_steps(struct reel *reel, enum way ways, double drift_px)
{
    for (int way = FORWARDS; way <= WITHOUT_PLAYER; way *= 2)
        if (ways & way)
            follow(reel, way, drift_px);
    reel_free(reel);
}

static void expect_stroll(const struct scrap *scraps, enum way ways)
{
    expect_steps(shoot(scraps, STROLL, G_N_ELEMENTS(STROLL), 0), ways, 0);
    expect_steps(shoot(scraps, STROLL, G_N_ELEMENTS(STROLL), 3), ways, 0);
}

static void expect_rest(const struct scrap *scraps, enum way ways)
{
    expect_steps(shoot(scraps, REST, G_N_ELEMENTS(REST), 0), ways, 0);
    expect_steps(shoot(scraps, REST, G_N_ELEMENTS(REST), 3), ways, 0);
}

static void follows_the_test_games(void **state)
{
    (void)state;
    struct game_options games[] = {game_meadow(), game_meadow(), game_cavern()};
    games[1].camera = GAME_CAMERA_LOCKED;
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++) {
        games[i].width = WIDTH;
        games[i].height = HEIGHT;
        games[i].parallax = games[i].camera != GAME_CAMERA_LOCKED;
        expect_steps(shoot_game(&games[i]), EVERY_WAY, 0);
    }
}

static void sees_past_a_fixed_backdrop_and_a_status_bar(void **state)
{
    (void)state;
    struct scrap scraps[] = {scrap((struct box){0, 0, WIDTH, HEIGHT}, FINISH_ROUGH, 0),
                             GROUND,
                             STATUS_BAR,
                             LOCKED_PLAYER,
                             {.box = {0}}};
    expect_stroll(scraps, EVERY_WAY);
}

static void takes_the_ground_between_two_parallax_layers(void **state)
{
    (void)state;
    struct scrap scraps[] = {scrap((struct box){-FAR, -FAR, 2 * FAR, 2 * FAR}, FINISH_FAINT, 0.5),
                             GROUND,
                             scrap((struct box){-FAR, 216, 2 * FAR, FAR}, FINISH_ROUGH, 2),
                             LOCKED_PLAYER,
                             {.box = {0}}};
    expect_stroll(scraps, FORWARDS | BACKWARDS);
}

static void is_not_held_by_a_backdrop_that_rose_with_the_level(void **state)
{
    (void)state;
    struct scrap scraps[] = {
        {{-FAR, -FAR, 2 * FAR, 2 * FAR}, FINISH_FAINT, .rate = 0.125, .rises_with_world = true},
        GROUND,
        LOCKED_PLAYER,
        {.box = {0}}};
    // A jump that the camera follows, a moment on the ground, and a run.
    struct step steps[72] = {{0}};
    for (int i = 0; i < 40; i++)
        steps[i].y = i < 20 ? -2 : 2;
    for (int i = 46; i < 72; i++)
        steps[i].x = 2;
    expect_steps(shoot(scraps, steps, G_N_ELEMENTS(steps), 3), FORWARDS, 0);
}

static void takes_a_narrow_tower_before_drifting_stars(void **state)
{
    (void)state;
    struct scrap scraps[] = {
        drifting((struct box){-FAR, -FAR, 2 * FAR, 2 * FAR}, FINISH_STARS, 1, 0),
        scrap((struct box){100, 176, 64, FAR}, FINISH_ROUGH, 1),
        STATUS_BAR,
        LOCKED_PLAYER,
        {.box = {0}}};
    expect_stroll(scraps, FORWARDS | BACKWARDS);
}

static void is_not_held_by_a_status_bar_under_a_thin_floor(void **state)
{
    (void)state;
    struct scrap scraps[] = {scrap((struct box){20, 60, 48, 32}, FINISH_ROUGH, 1),
                             scrap((struct box){190, 144, 48, 32}, FINISH_ROUGH, 1),
                             scrap((struct box){-FAR, 176, 2 * FAR, FAR}, FINISH_PLAIN, 1),
                             scrap((struct box){-20, 176, 76, 32}, FINISH_ROUGH, 1),
                             scrap((struct box){200, 176, 76, 32}, FINISH_ROUGH, 1),
                             scrap((struct box){64, 186, 128, 16}, FINISH_ROUGH, 0),
                             LOCKED_PLAYER,
                             {.box = {0}}};
    expect_stroll(scraps, EVERY_WAY);
}

static void stays_still_on_an_empty_screen(void **state)
{
    (void)state;
    struct scrap scraps[] = {scrap((struct box){-FAR, 176, 2 * FAR, FAR}, FINISH_PLAIN, 1),
                             drifting(PLAYER, FINISH_ROUGH, 2, 0),
                             {.box = {0}}};
    expect_rest(scraps, EVERY_WAY);
}

static void stays_still_while_a_boss_moves(void **state)
{
    (void)state;
    struct scrap scraps[] = {scrap((struct box){-FAR, 176, 2 * FAR, 16}, FINISH_TILED, 1),
                             drifting((struct box){170, 80, 80, 96}, FINISH_ROUGH, -2, 0),
                             LOCKED_PLAYER,
                             {.box = {0}}};
    expect_rest(scraps, EVERY_WAY);
}

static void stays_still_while_enemies_march_in_step(void **state)
{
    (void)state;
    struct scrap scraps[] = {scrap((struct box){-FAR, 176, 2 * FAR, 16}, FINISH_TILED, 1),
                             drifting((struct box){30, 160, 16, 16}, FINISH_ROUGH, -1, 0),
                             drifting((struct box){220, 160, 16, 16}, FINISH_ROUGH, -1, 0),
                             drifting((struct box){125, 194, 16, 16}, FINISH_ROUGH, -1, 0),
                             LOCKED_PLAYER,
                             {.box = {0}}};
    expect_rest(scraps, EVERY_WAY);
}

static void stays_still_under_a_drifting_sky(void **state)
{
    (void)state;
    struct scrap scraps[] = {drifting((struct box){-FAR, 0, 2 * FAR, 176}, FINISH_FAINT, 1, 0),
                             GROUND,
                             LOCKED_PLAYER,
                             {.box = {0}}};
    expect_rest(scraps, FORWARDS | BACKWARDS);
}

static void stays_still_while_a_light_moves_with_the_player(void **state)
{
    (void)state;
    struct scrap scraps[] = {drifting((struct box){-122, -86, 500, 500}, FINISH_GLOW, 3, -2),
                             scrap((struct box){-FAR, 208, 2 * FAR, FAR}, FINISH_ROUGH, 1),
                             drifting(PLAYER, FINISH_ROUGH, 3, -2),
                             {.box = {0}}};
    expect_rest(scraps, WITHOUT_PLAYER);
}

static void stays_still_while_the_player_rides_a_platform(void **state)
{
    (void)state;
    struct scrap scraps[] = {scrap((struct box){-FAR, 216, 2 * FAR, FAR}, FINISH_TILED, 1),
                             drifting((struct box){96, 176, 64, 16}, FINISH_ROUGH, 1, 0),
                             LOCKED_PLAYER,
                             {.box = {0}}};
    expect_rest(scraps, EVERY_WAY);
}

static void stays_still_on_a_thin_ledge_before_a_drifting_backdrop(void **state)
{
    (void)state;
    const struct box player = {114, 88, 12, 24};
    struct scrap scraps[] = {
        drifting((struct box){-FAR, -FAR, 2 * FAR, 2 * FAR}, FINISH_ROUGH, 1, 0),
        scrap((struct box){-FAR, 112, 2 * FAR, 18}, FINISH_ROUGH, 1),
        scrap(player, FINISH_ROUGH, 0),
        {.box = {0}}};
    struct reel *reel = shoot(scraps, REST, G_N_ELEMENTS(REST), 0);
    for (int i = 0; i < reel->count; i++)
        reel->players[i] = player;
    expect_steps(reel, FORWARDS | BACKWARDS, 0);
}

static void tells_when_the_ground_moves_apart_from_the_level(void **state)
{
    (void)state;
    for (int drift_px = 0; drift_px <= 2; drift_px += 2) {
        struct scrap scraps[] = {scrap((struct box){-FAR, 0, 2 * FAR, 128}, FINISH_ROUGH, 1),
                                 drifting((struct box){88, 176, 72, 32}, FINISH_ROUGH, drift_px, 0),
                                 LOCKED_PLAYER,
                                 {.box = {0}}};
        struct reel *reel = shoot(scraps, REST, 4, 0);
        struct camera *camera = camera_new(&reel->pictures[0], 1);
        for (int i = 1; i < reel->count; i++) {
            struct camera_step step =
                camera_follow(camera, &reel->pictures[i], &reel->flows[i], PLAYER);
            assert_near(step.x_px, 0, 0);
            assert_int_equal(step.ground_moves, drift_px > 0);
        }
        camera_free(camera);
        reel_free(reel);
    }
}

static void follows_long_and_sudden_steps(void **state)
{
    (void)state;
    static const struct step steps[] = {{3, 0},   {50, 0}, {0, 0},  {-47, -9}, {2, -38},
                                        {12, 40}, {1, 0},  {-5, 4}, {5, -3},   {-21, 0}};
    struct scrap scraps[] = {scrap((struct box){-FAR, -FAR, 2 * FAR, 2 * FAR}, FINISH_ROUGH, 1),
                             STATUS_BAR,
                             LOCKED_PLAYER,
                             {.box = {0}}};
    expect_steps(shoot(scraps, steps, G_N_ELEMENTS(steps), 3), EVERY_WAY, 0);
}

static void is_not_out_by_a_period_on_a_repeating_wall(void **state)
{
    (void)state;
    static const struct step steps[] = {{0, 0},  {0, -12}, {0, -6},  {0, 10}, {0, 0},
                                        {13, 0}, {0, 0},   {0, -16}, {0, 0},  {0, 18}};
    struct scrap scraps[] = {scrap((struct box){0, 0, WIDTH, HEIGHT}, FINISH_FAINT, 0),
                             scrap((struct box){-FAR, 48, FAR + 96, FAR}, FINISH_TILED, 1),
                             scrap((struct box){96, 176, FAR, FAR}, FINISH_TILED, 1),
                             LOCKED_PLAYER,
                             {.box = {0}}};
    expect_steps(shoot(scraps, steps, G_N_ELEMENTS(steps), 0), FORWARDS | BACKWARDS, 0);
}

// Thin lines between plain tiles of 49.2 pixels, so that a step back by a tile fits better.
static void is_not_out_by_a_tile_on_a_floor_that_repeats(void **state)
{
    (void)state;
    static const double steps_px[] = {6.2, 12.4, 0, 12.4, 0, 12.4, 6.2, 6.2, 0, 12.4, 6.2, 6.2};
    struct reel *reel = g_new0(struct reel, 1);
    struct flow_meter *meter = flow_meter_new(WIDTH, HEIGHT);
    reel->count = G_N_ELEMENTS(steps_px) + 1;
    for (int i = 0; i < reel->count; i++) {
        reel->players[i] = PLAYER;
        reel->camera_x[i] = i > 0 ? reel->camera_x[i - 1] + steps_px[i - 1] : 0;
        reel->pictures[i] = picture_new(WIDTH, HEIGHT);
        for (int y = 176; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                double off_line_px = fabs(remainder(x + reel->camera_x[i], 49.2));
                picture_row(&reel->pictures[i], 0, y)[x] =
                    (uint8_t)(120 * CLAMP(off_line_px - 0.5, 0, 1));
            }
        }
        // A screen recorder's repeated picture is not quite the same.
        picture_row(&reel->pictures[i], 0, 0)[0] = (uint8_t)i;
        add_flow(reel, meter, i);
    }
    flow_meter_free(meter);
    expect_steps(reel, EVERY_WAY, 2);
}

// A cell that a drop has just left matches the next tile better than its own.
static void is_not_out_by_a_tile_in_rain(void **state)
{
    (void)state;
    struct step steps[36] = {{0}};
    for (int i = 12; i < 36; i++)
        steps[i].x = MIN(i - 11, 3);
    struct scrap scraps[] = {
        scrap((struct box){-FAR, 176, 2 * FAR, FAR}, FINISH_TILED, 1),
        LOCKED_PLAYER,
        drifting((struct box){-FAR, -FAR, 2 * FAR, 2 * FAR}, FINISH_RAIN, -1, 8),
        {.box = {0}}};
    expect_steps(shoot(scraps, steps, G_N_ELEMENTS(steps), 0), FORWARDS, 0.5);
}

// As in a fall at 10 fps. Most of the detail is new, and is found nowhere in the picture before.
static void follows_a_far_step_that_brings_the_ground_into_view(void **state)
{
    (void)state;
    static const struct step steps[] = {{0, 0}, {0, 0}, {5, 50}};
    struct scrap scraps[] = {scrap((struct box){40, 120, 70, 20}, FINISH_FAINT, 1),
                             scrap((struct box){160, 170, 70, 20}, FINISH_FAINT, 1),
                             scrap((struct box){-FAR, HEIGHT, 2 * FAR, FAR}, FINISH_ROUGH, 1),
                             {.box = {0}}};
    expect_steps(shoot(scraps, steps, G_N_ELEMENTS(steps), 0), WITHOUT_PLAYER, 0);
}

// Only the left quarter matches in detail, as where fine art is resampled anew in each frame.
static void a_far_step_that_spoils_most_detail_is_no_cut(void **state)
{
    (void)state;
    static const struct step steps[] = {{0, -22}, {0, -24}};
    struct scrap scraps[] = {scrap((struct box){0, -FAR, WIDTH, 2 * FAR}, FINISH_FAINT, 1),
                             scrap((struct box){0, 40, WIDTH, 30}, FINISH_TILED, 1),
                             scrap((struct box){0, 130, WIDTH, 30}, FINISH_TILED, 1),
                             {.box = {0}}};
    struct reel *reel = shoot(scraps, steps, G_N_ELEMENTS(steps), 0);
    for (int y = 0; y < HEIGHT; y++) {
        uint8_t *row = picture_row(&reel->pictures[2], 0, y);
        for (int x = WIDTH / 4; x < WIDTH; x++)
            row[x] += (x / 4 + y / 4) % 2 ? 45 : -45;
    }
    struct flow_meter *meter = flow_meter_new(WIDTH, HEIGHT);
    add_flow(reel, meter, 1);
    add_flow(reel, meter, 2);
    flow_meter_free(meter);
    expect_steps(reel, WITHOUT_PLAYER, 0.5);
}

static void follows_smooth_scrolling_without_drift(void **state)
{
    (void)state;
    struct step steps[48];
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        steps[i] = (struct step){2.3, -3.55 + 0.15 * (double)i};
    struct scrap scraps[] = {scrap((struct box){0, 0, WIDTH, HEIGHT}, FINISH_FAINT, 0),
                             scrap((struct box){-FAR, 100, 2 * FAR, FAR}, FINISH_SMOOTH, 1),
                             LOCKED_PLAYER,
                             {.box = {0}}};
    expect_steps(shoot(scraps, steps, G_N_ELEMENTS(steps), 2), EVERY_WAY, 0.5);
}

static void follows_a_creep_of_less_than_half_a_pixel(void **state)
{
    (void)state;
    struct step steps[24];
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        steps[i] = (struct step){0, i < 4 ? -1.3 : -0.3};
    struct scrap scraps[] = {scrap((struct box){0, 0, WIDTH, HEIGHT}, FINISH_SMOOTH, 0),
                             scrap((struct box){-FAR, 160, 2 * FAR, FAR}, FINISH_SMOOTH, 1),
                             LOCKED_PLAYER,
                             {.box = {0}}};
    expect_steps(shoot(scraps, steps, G_N_ELEMENTS(steps), 0), FORWARDS, 0.5);
}

static void a_bright_sprite_that_edges_along_does_not_move_faint_scenery(void **state)
{
    (void)state;
    struct scrap scraps[] = {scrap((struct box){0, 176, WIDTH, 16}, FINISH_FAINT, 0),
                             scrap((struct box){110, 130, 40, 40}, FINISH_SMOOTH, 1),
                             scrap((struct box){16, 16, 22, 22}, FINISH_SMOOTH, 1),
                             {.box = {0}}};
    // Only the sprites scroll, which is to say that they move and the camera does not.
    struct step steps[12];
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        steps[i] = (struct step){-0.4, 0};
    struct reel *reel = shoot(scraps, steps, G_N_ELEMENTS(steps), 0);
    memset(reel->camera_x, 0, sizeof reel->camera_x);
    expect_steps(reel, FORWARDS | BACKWARDS, 0);
}

static void an_eased_camera_does_not_drift(void **state)
{
    (void)state;
    struct game_options options = game_modern();
    expect_steps(shoot_game(&options), FORWARDS | BACKWARDS, 0.3);
}

static void a_swaying_camera_does_not_drift_in_flicker(void **state)
{
    (void)state;
    struct step steps[120];
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        steps[i] = (struct step){0.05 * cos((double)i / 20), 0.03};
    struct scrap scraps[] = {scrap((struct box){-FAR, 100, 2 * FAR, FAR}, FINISH_SMOOTH, 1),
                             LOCKED_PLAYER,
                             {.box = {0}}};
    struct reel *reel = shoot(scraps, steps, G_N_ELEMENTS(steps), 2);
    for (int i = 1; i < reel->count; i += 2)
        for (int at = 0; at < HEIGHT * reel->pictures[i].stride; at++)
            reel->pictures[i].plane[0][at] = MAX(reel->pictures[i].plane[0][at] - 12, 0);
    expect_steps(reel, EVERY_WAY, 0.2);
}

static void stays_on_a_ledge_before_a_backdrop_that_falls(void **state)
{
    (void)state;
    struct scrap scraps[] = {drifting((struct box){0, -FAR, WIDTH, 2 * FAR}, FINISH_ROUGH, 0, 1),
                             scrap((struct box){40, 128, 176, 32}, FINISH_ROUGH, 1),
                             {.box = {0}}};
    struct reel *reel = shoot(scraps, REST, G_N_ELEMENTS(REST), 0);
    for (int i = 0; i < reel->count; i++)
        reel->players[i].y = 128 - PLAYER.height;
    expect_steps(reel, FORWARDS | BACKWARDS, 0);
}

static void measures_a_zoom(void **state)
{
    (void)state;
    struct game_options options = game_modern();
    options.zoom = 0.5;
    options.script = "20 50J 30 60R";
    struct game *game = game_new(&options);
    struct reel *reel = shoot_game(&options);
    struct camera *camera = camera_new(&reel->pictures[0], 1);
    double log_zoom = 0;
    for (int i = 1; i < reel->count; i++) {
        log_zoom += camera_follow(camera, &reel->pictures[i], &reel->flows[i], reel->players[i - 1])
                        .log_zoom;
        assert_near(log_zoom, log(game->truth[i].view.scale), 0.01);
    }
    camera_free(camera);
    reel_free(reel);
    game_free(game);
}

static void doubts_the_backdrop_once_the_level_is_out_of_sight(void **state)
{
    (void)state;
    struct step steps[16];
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        steps[i] = (struct step){0, -6};
    struct scrap scraps[] = {scrap((struct box){-FAR, -FAR, 2 * FAR, 2 * FAR}, FINISH_FAINT, 0.5),
                             GROUND,
                             LOCKED_PLAYER,
                             {.box = {0}}};
    struct reel *reel = shoot(scraps, steps, G_N_ELEMENTS(steps), 0);
    struct camera *camera = camera_new(&reel->pictures[0], 1);
    for (int i = 1; i < reel->count; i++) {
        struct camera_step step =
            camera_follow(camera, &reel->pictures[i], &reel->flows[i], PLAYER);
        assert_true(step.y_px == -6 || (i > 6 && step.in_doubt));
    }
    camera_free(camera);
    reel_free(reel);
}

static void doubts_a_close_vote(void **state)
{
    (void)state;
    struct scrap scraps[] = {drifting((struct box){-FAR, 0, 2 * FAR, 120}, FINISH_ROUGH, 2, 0),
                             drifting((struct box){-FAR, 120, 2 * FAR, 120}, FINISH_ROUGH, -2, 0),
                             {.box = {0}}};
    struct reel *reel = shoot(scraps, REST, 1, 0);
    struct camera *camera = camera_new(&reel->pictures[0], 1);
    assert_true(
        camera_follow(camera, &reel->pictures[1], &reel->flows[1], (struct box){0}).in_doubt);
    assert_false(camera_follow(camera, &reel->pictures[1], &(struct flow){0}, PLAYER).in_doubt);
    camera_free(camera);
    reel_free(reel);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(follows_the_test_games),
        cmocka_unit_test(sees_past_a_fixed_backdrop_and_a_status_bar),
        cmocka_unit_test(takes_the_ground_between_two_parallax_layers),
        cmocka_unit_test(is_not_held_by_a_backdrop_that_rose_with_the_level),
        cmocka_unit_test(takes_a_narrow_tower_before_drifting_stars),
        cmocka_unit_test(is_not_held_by_a_status_bar_under_a_thin_floor),
        cmocka_unit_test(stays_still_on_an_empty_screen),
        cmocka_unit_test(stays_still_while_a_boss_moves),
        cmocka_unit_test(stays_still_while_enemies_march_in_step),
        cmocka_unit_test(stays_still_under_a_drifting_sky),
        cmocka_unit_test(stays_still_while_a_light_moves_with_the_player),
        cmocka_unit_test(stays_still_while_the_player_rides_a_platform),
        cmocka_unit_test(stays_still_on_a_thin_ledge_before_a_drifting_backdrop),
        cmocka_unit_test(tells_when_the_ground_moves_apart_from_the_level),
        cmocka_unit_test(follows_long_and_sudden_steps),
        cmocka_unit_test(is_not_out_by_a_period_on_a_repeating_wall),
        cmocka_unit_test(is_not_out_by_a_tile_on_a_floor_that_repeats),
        cmocka_unit_test(is_not_out_by_a_tile_in_rain),
        cmocka_unit_test(follows_a_far_step_that_brings_the_ground_into_view),
        cmocka_unit_test(a_far_step_that_spoils_most_detail_is_no_cut),
        cmocka_unit_test(follows_smooth_scrolling_without_drift),
        cmocka_unit_test(follows_a_creep_of_less_than_half_a_pixel),
        cmocka_unit_test(a_bright_sprite_that_edges_along_does_not_move_faint_scenery),
        cmocka_unit_test(an_eased_camera_does_not_drift),
        cmocka_unit_test(a_swaying_camera_does_not_drift_in_flicker),
        cmocka_unit_test(stays_on_a_ledge_before_a_backdrop_that_falls),
        cmocka_unit_test(measures_a_zoom),
        cmocka_unit_test(doubts_the_backdrop_once_the_level_is_out_of_sight),
        cmocka_unit_test(doubts_a_close_vote),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
