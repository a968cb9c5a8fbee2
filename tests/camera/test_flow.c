#include "camera/flow.h"
#include "support/check.h"
#include "support/collage.h"

enum { WIDTH = 256, HEIGHT = 240, FAR = 2000 };

static const struct scrap LEVEL[] = {
    {.box = {-FAR, -FAR, 2 * FAR, 2 * FAR}, .finish = FINISH_ROUGH, .rate = 1},
    {.box = {0, 0, WIDTH, 32}, .finish = FINISH_ROUGH},
    {.box = {100, 100, 8, 8}, .finish = FINISH_FAINT, .rate = 1, .drift = {1, 0}},
    {.box = {0}},
};

struct pair {
    struct picture before, after;
};

static int make_pair(void **state)
{
    struct pair *pair = g_new(struct pair, 1);
    *pair = (struct pair){picture_new(WIDTH, HEIGHT), picture_new(WIDTH, HEIGHT)};
    collage_draw(LEVEL, 0, 0, 0, &pair->before);
    collage_draw(LEVEL, 0, 0, 0, &pair->after);
    *state = pair;
    return 0;
}

static int free_pair(void **state)
{
    struct pair *pair = *state;
    picture_free(&pair->before);
    picture_free(&pair->after);
    g_free(pair);
    return 0;
}

static struct flow measure(const struct picture *before, const struct picture *after)
{
    struct flow_meter *meter = flow_meter_new(after->width, after->height);
    struct flow flow = flow_measure(meter, before, after);
    flow_meter_free(meter);
    return flow;
}

static void set_levels(struct picture *picture, int offset, int percent)
{
    for (int y = 0; y < picture->height; y++) {
        uint8_t *row = picture_row(picture, 0, y);
        for (int x = 0; x < picture->width; x++)
            row[x] = (uint8_t)(offset + row[x] * percent / 100);
    }
}

static void change_is_zero_only_for_the_same_picture(void **state)
{
    struct pair *pair = *state;
    assert_near(measure(&pair->before, &pair->after).change, 0, 0);
    picture_row(&pair->after, 2, HEIGHT - 1)[WIDTH - 1] += 8;
    assert_near(measure(&pair->before, &pair->after).change, 1, 0);
}

static void change_tells_noise_from_a_small_step(void **state)
{
    struct pair *pair = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    collage_add_noise(&pair->after, 4, random);
    assert_true(measure(&pair->before, &pair->after).change < 4);
    collage_draw(LEVEL, 1, 0, 0, &pair->after);
    assert_true(measure(&pair->before, &pair->after).change > 15);
}

static void another_scene_is_a_cut(void **state)
{
    struct pair *pair = *state;
    collage_draw(LEVEL, 0, 700, 300, &pair->after);
    assert_true(measure(&pair->before, &pair->after).cut);
}

static void a_jolt_in_blended_frames_is_no_cut(void **state)
{
    struct pair *pair = *state;
    struct picture later = picture_new(WIDTH, HEIGHT);
    collage_draw(LEVEL, 0, 0, -4, &pair->after);
    collage_draw(LEVEL, 0, 0, -9, &later);
    for (int y = 0; y < HEIGHT; y++) {
        uint8_t *row = picture_row(&pair->after, 0, y);
        for (int x = 0; x < WIDTH; x++)
            row[x] = (uint8_t)((row[x] + picture_row(&later, 0, y)[x]) / 2);
    }
    struct flow flow = measure(&pair->before, &pair->after);
    assert_false(flow.cut);
    assert_true(flow.unclear);
    picture_free(&later);
}

static void a_blackout_is_a_cut_at_both_ends(void **state)
{
    struct pair *pair = *state;
    set_levels(&pair->after, 0, 0);
    assert_true(measure(&pair->before, &pair->after).cut);
    assert_true(measure(&pair->after, &pair->before).cut);
}

static void a_lone_sprite_may_blink_without_a_cut(void **state)
{
    struct pair *pair = *state;
    const struct scrap sprite[] = {{.box = {100, 100, 24, 32}, .finish = FINISH_ROUGH},
                                   {.box = {0}}};
    collage_draw(sprite, 0, 0, 0, &pair->before);
    collage_draw(sprite + 1, 0, 0, 0, &pair->after);
    assert_false(measure(&pair->before, &pair->after).cut);
    assert_false(measure(&pair->after, &pair->before).cut);
}

static void sees_through_a_flash_a_fade_and_a_negative(void **state)
{
    struct pair *pair = *state;
    static const int changes[][2] = {{150, 40}, {0, 30}, {255, -100}};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        collage_draw(LEVEL, 0, 3, -2, &pair->after);
        set_levels(&pair->after, changes[i][0], changes[i][1]);
        struct flow flow = measure(&pair->before, &pair->after);
        assert_false(flow.cut);
        assert_int_equal(flow.layers[1].shift.x, 3);
        assert_int_equal(flow.layers[1].shift.y, -2);
    }
}

static void copes_with_any_size(void **state)
{
    (void)state;
    static const struct point sizes[] = {{1, 1}, {21, 22}, {22, 22}, {33, 500}, {1283, 719}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        struct picture before = picture_new(sizes[i].x, sizes[i].y);
        struct picture after = picture_new(sizes[i].x, sizes[i].y);
        collage_draw(LEVEL, 0, 0, 0, &before);
        collage_draw(LEVEL, 0, 0, 5, &after);
        struct flow flow = measure(&before, &after);
        assert_int_equal(flow.layers[1].shift.y, sizes[i].y > 32 ? 5 : 0);
        picture_free(&before);
        picture_free(&after);
    }
}

// The pattern stays in place, so it speaks for any even shift against the true odd one.
static void a_dither_does_not_hide_an_odd_shift(void **state)
{
    static const int PATTERN[2][2] = {{6, 2}, {0, 4}};
    struct pair *pair = *state;
    static const struct scrap HAZE[] = {
        {.box = {-FAR, -FAR, 2 * FAR, 2 * FAR}, .finish = FINISH_SMOOTH, .rate = 1}, {.box = {0}}};
    collage_draw(HAZE, 0, 0, 0, &pair->before);
    collage_draw(HAZE, 0, 3, 0, &pair->after);
    struct picture *pictures[] = {&pair->before, &pair->after};
    for (size_t i = 0; i < G_N_ELEMENTS(pictures); i++) {
        set_levels(pictures[i], 64, 12);
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                picture_row(pictures[i], 0, y)[x] =
                    (picture_row(pictures[i], 0, y)[x] + PATTERN[y % 2][x % 2]) & ~7;
    }
    struct flow flow = measure(&pair->before, &pair->after);
    assert_true(flow.layer_count > 1);
    assert_int_equal(flow.layers[1].shift.x, 3);
    assert_int_equal(flow.layers[1].shift.y, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(change_is_zero_only_for_the_same_picture, make_pair,
                                        free_pair),
        cmocka_unit_test_setup_teardown(change_tells_noise_from_a_small_step, make_pair, free_pair),
        cmocka_unit_test_setup_teardown(another_scene_is_a_cut, make_pair, free_pair),
        cmocka_unit_test_setup_teardown(a_jolt_in_blended_frames_is_no_cut, make_pair, free_pair),
        cmocka_unit_test_setup_teardown(a_blackout_is_a_cut_at_both_ends, make_pair, free_pair),
        cmocka_unit_test_setup_teardown(a_lone_sprite_may_blink_without_a_cut, make_pair,
                                        free_pair),
        cmocka_unit_test_setup_teardown(sees_through_a_flash_a_fade_and_a_negative, make_pair,
                                        free_pair),
        cmocka_unit_test_setup_teardown(copes_with_any_size, make_pair, free_pair),
        cmocka_unit_test_setup_teardown(a_dither_does_not_hide_an_odd_shift, make_pair, free_pair),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
