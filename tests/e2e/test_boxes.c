// The answer depends neither on a few pixels of the box nor on the frame in which it was drawn.
#include "e2e/fixture.h"

enum { SEED = 11, BOXES = 3, MOST_SLACK_PX = 5 };

static void assert_any_box_will_do(const struct game *game, const char *video)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    struct recording recording = {.game = game};
    for (int i = 0; i < BOXES; i++) {
        int frame = g_rand_int_range(
            random, 0, game->options.flicker_from ? game->options.flicker_from : game->tick_count);
        struct box box = game->truth[frame].box;
        int slack[4];
        for (size_t side = 0; side < G_N_ELEMENTS(slack); side++)
            slack[side] = g_rand_int_range(random, 0, MOST_SLACK_PX + 1);
        struct result result = measure_clip(
            "%s --at %d --sprite %d,%d,%d,%d", video, frame, box.x - slack[0], box.y - slack[1],
            box.width + slack[0] + slack[2], box.height + slack[1] + slack[3]);
        assert_jumps(&result, &recording);
        assert_rule(&result, &recording);
        result_free(&result);
    }
}

static void in_the_meadow(void **state G_GNUC_UNUSED)
{
    assert_any_box_will_do(meadow, "meadow.avi");
}

static void in_the_cavern(void **state G_GNUC_UNUSED)
{
    assert_any_box_will_do(cavern, "cavern.avi");
}

static void in_mid_air_beside_a_twin(void **state G_GNUC_UNUSED)
{
    struct result result = measure_clip("cavern.avi --at 30 --sprite 46,111,20,26");
    assert_track(&result, &(struct recording){.game = cavern});
    assert_rule(&result, &(struct recording){.game = cavern});
    result_free(&result);
}

static void a_twin_that_leaves_is_not_replaced(void **state G_GNUC_UNUSED)
{
    enum { LAST_IN_VIEW = 260 };
    struct result result = measure_clip("cavern.avi --at 30 --sprite 220,135,23,28");
    assert_near(result_number(&result, "track.seen"), LAST_IN_VIEW, 5);
    result_free(&result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_the_meadow),
        cmocka_unit_test(in_the_cavern),
        cmocka_unit_test(in_mid_air_beside_a_twin),
        cmocka_unit_test(a_twin_that_leaves_is_not_replaced),
    };
    return cmocka_run_group_tests(tests, fixture_enter, fixture_leave);
}
