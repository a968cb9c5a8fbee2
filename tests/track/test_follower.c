// The follower on pictures of a two-coloured block, which a camera holds in one place on screen.
#include "support/check.h"
#include "track/follower.h"
#include "track/peaks.h"

enum { WIDTH = 160, HEIGHT = 120, RUN_UP_STEPS = 12, STEP_PX = 3, CLOUD_COUNT = 4 };

static const struct box PLAYER = {72, 60, 12, 16};
static const struct rgb SKY = {110, 170, 250}, HAT = {230, 30, 40}, COAT = {20, 20, 20};

struct scene {
    struct point camera;
    bool upside_down; // and thinner
    int cloud_x;      // 0 for no clouds. They have the colour of the player's coat.
};

static void fill(struct picture *picture, struct box box, struct rgb colour)
{
    box = box_overlap(box, picture_box(picture));
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            picture_set_rgb(picture, x, y, colour);
}

static void draw(struct picture *picture, struct scene scene)
{
    fill(picture, picture_box(picture), SKY);
    for (int i = 0; i < CLOUD_COUNT && scene.cloud_x; i++)
        fill(picture, (struct box){scene.cloud_x + i % 2 * 90, 14 + i / 2 * 78, 12, 16}, COAT);
    fill(picture, PLAYER, scene.upside_down ? HAT : COAT);
    fill(picture, (struct box){PLAYER.x, PLAYER.y, PLAYER.width, PLAYER.height / 2},
         scene.upside_down ? COAT : HAT);
    if (scene.upside_down)
        fill(picture, (struct box){PLAYER.x, PLAYER.y, 3, PLAYER.height}, SKY);
}

static struct rough_box step(struct follower *follower, struct picture *picture, struct scene scene)
{
    draw(picture, scene);
    follower_step(follower,
                  &(struct follower_input){{picture, scene.camera}, .interval_s = 1.0 / 15});
    struct rough_box rough = follower_box(follower, 0);
    rough.box = box_moved(rough.box, -scene.camera.x, -scene.camera.y);
    return rough;
}

static struct follower *run_up(struct picture *picture, struct scene *scene)
{
    draw(picture, *scene);
    struct picture later = picture_new(WIDTH, HEIGHT);
    draw(&later, *scene);
    struct seed seed = seed_find((struct placed_picture){picture, {0, 0}}, box_grown(PLAYER, 2, 2),
                                 &(struct placed_picture){&later, {40, 0}}, 1);
    struct follower *follower = follower_new((struct placed_picture){picture, {0, 0}}, &seed);
    for (int i = 0; i < RUN_UP_STEPS; i++) {
        scene->camera.x += STEP_PX;
        step(follower, picture, *scene);
    }
    seed_free(&seed);
    picture_free(&later);
    return follower;
}

static void expect_player(struct rough_box rough)
{
    assert_int_equal(rough.hidden_sixtieths, 0);
    assert_near(box_middle(rough.box).x, box_middle(PLAYER).x, 2);
    assert_near(box_middle(rough.box).y, box_middle(PLAYER).y, 4);
}

// Meanwhile the player keeps its place on screen, as a status bar does.
static void finds_the_player_again_after_a_leap_of_the_camera(void **state)
{
    (void)state;
    struct picture picture = picture_new(WIDTH, HEIGHT);
    struct scene scene = {0};
    struct follower *follower = run_up(&picture, &scene);
    scene.camera.y += 400;
    struct rough_box rough = {0};
    for (int i = 0; i < RUN_UP_STEPS; i++) {
        scene.camera.x += STEP_PX;
        rough = step(follower, &picture, scene);
    }
    expect_player(rough);
    follower_free(follower);
    picture_free(&picture);
}

static void heavier_clumps_do_not_crowd_out_a_new_pose(void **state)
{
    (void)state;
    struct picture picture = picture_new(WIDTH, HEIGHT);
    struct scene scene = {0};
    struct follower *follower = run_up(&picture, &scene);
    scene.camera.x += STEP_PX;
    scene.upside_down = true;
    scene.cloud_x = 25;
    expect_player(step(follower, &picture, scene));
    follower_free(follower);
    picture_free(&picture);
}

// The crate has a colour that nothing outside the box has, as the player does.
static void a_wide_box_is_narrowed_to_what_leaves_it(void **state G_GNUC_UNUSED)
{
    struct picture pictures[2] = {picture_new(WIDTH, HEIGHT), picture_new(WIDTH, HEIGHT)};
    draw(&pictures[0], (struct scene){0});
    fill(&pictures[1], picture_box(&pictures[1]), SKY);
    for (int i = 0; i < 2; i++)
        fill(&pictures[i], box_moved(PLAYER, PLAYER.width, PLAYER.height / 2),
             (struct rgb){150, 90, 20});
    struct seed seed =
        seed_find((struct placed_picture){&pictures[0], {0, 0}}, box_grown(PLAYER, 14, 14),
                  &(struct placed_picture){&pictures[1], {0, 0}}, 1);
    assert_true(box_contains(seed.box, PLAYER));
    assert_true(box_contains(box_grown(PLAYER, 3, 3), seed.box));
    seed_free(&seed);
    picture_free(&pictures[0]);
    picture_free(&pictures[1]);
}

// A backdrop in the colour of its coat drifts past, so that only its hat is believed afterwards.
static void the_usual_mix_follows_colours_that_lose_their_belief(void **state G_GNUC_UNUSED)
{
    struct picture picture = picture_new(WIDTH, HEIGHT);
    struct picture empty = picture_new(WIDTH, HEIGHT);
    struct placed_picture shown = {&picture, {0, 0}};
    draw(&picture, (struct scene){0});
    fill(&empty, picture_box(&empty), SKY);
    struct seed seed =
        seed_find(shown, box_grown(PLAYER, 2, 2), &(struct placed_picture){&empty, {0, 0}}, 1);
    struct portrait portrait = portrait_new(&seed);
    struct peak_search search = peak_search_new(picture_box(&picture), &seed);
    struct peak peak = {box_middle(PLAYER), 1, {.share = 0}};
    search.roi.box = PLAYER;
    peak_search_weigh(&search, &portrait, shown, picture_box(&picture));
    portrait_take_mix(&portrait, &search.roi);
    appearance_start(&portrait.appearance, &search.roi, ROUGH_NOISE);

    fill(&picture, picture_box(&picture), COAT);
    fill(&picture, (struct box){PLAYER.x, PLAYER.y, PLAYER.width, PLAYER.height / 2}, HAT);
    peak_search_weigh(&search, &portrait, shown, picture_box(&picture));
    for (int lesson = 0; lesson < 6; lesson++)
        portrait_learn(&portrait, &search.roi, &peak, false);

    draw(&picture, (struct scene){0});
    peak_search_weigh(&search, &portrait, shown, picture_box(&picture));
    assert_near(portrait_shared_mix(&portrait, &search.roi, peak.middle), 1, 0.05);
    peak_search_free(&search);
    portrait_free(&portrait);
    seed_free(&seed);
    picture_free(&picture);
    picture_free(&empty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_the_player_again_after_a_leap_of_the_camera),
        cmocka_unit_test(heavier_clumps_do_not_crowd_out_a_new_pose),
        cmocka_unit_test(a_wide_box_is_narrowed_to_what_leaves_it),
        cmocka_unit_test(the_usual_mix_follows_colours_that_lose_their_belief),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
