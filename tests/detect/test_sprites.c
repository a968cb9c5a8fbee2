// Which of two things that jump is ranked as the player.
#include "detect/sprites.h"
#include "support/check.h"

enum { GROUND_ROW = 200, FLIGHT_STEPS = 12, STEPS = 130, PLAYER_X = 100 };

// It is as clear as `clarity`, and jumps so many steps after the player.
struct jumper {
    struct box standing;
    int lag_steps;
    double clarity;
};

static int height_px(int step)
{
    static const int TAKEOFFS[] = {10, 37, 70, 101};
    int sum = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(TAKEOFFS); i++)
        sum += MAX(2 * (step - TAKEOFFS[i]) * (TAKEOFFS[i] + FLIGHT_STEPS - step), 0);
    return sum;
}

// Returns the width of the best, with a player that is less clear than the other, and is seen
// for so many steps.
static int best_width_beside(struct jumper other, int player_steps)
{
    const struct jumper jumpers[] = {other, {{PLAYER_X, GROUND_ROW - 24, 16, 24}, 0, 0.5}};
    const struct box screen = {0, 0, 256, 240};
    g_autoptr(GPtrArray) tracklets = tracklets_new();
    g_autofree struct shapes *shapes = g_new0(struct shapes, 1);
    for (int step = 0; step < STEPS; step++) {
        shapes->count = 1 + (step < player_steps);
        for (int i = 0; i < shapes->count; i++) {
            struct box box =
                box_moved(jumpers[i].standing, 0, -height_px(step - jumpers[i].lag_steps));
            shapes->items[i] = (struct shape){step, step * SHAPE_PITCH_S, .box = box,
                                              .clarity = jumpers[i].clarity, .detail = 1};
            shapes->colours[i][i] = 1;
        }
        tracklets_add(tracklets, shapes, screen);
    }
    struct sprite sprites[MOST_SPRITES];
    assert_int_equal(sprites_rank(tracklets, screen, sprites), 2);
    return sprites[0].seed.box.width;
}

static void a_companion_that_jumps_after_the_player_is_not_chosen(void **state G_GNUC_UNUSED)
{
    assert_int_equal(
        best_width_beside((struct jumper){{PLAYER_X - 20, GROUND_ROW - 12, 12, 12}, 4, 1}, STEPS),
        16);
}

static void a_later_jump_elsewhere_shows_no_companion(void **state G_GNUC_UNUSED)
{
    assert_int_equal(
        best_width_beside((struct jumper){{PLAYER_X + 80, GROUND_ROW - 12, 12, 12}, 4, 1}, STEPS),
        12);
}

static void a_thing_that_went_first_only_at_times_is_no_leader(void **state G_GNUC_UNUSED)
{
    assert_int_equal(
        best_width_beside((struct jumper){{PLAYER_X - 20, GROUND_ROW - 12, 12, 12}, 4, 1},
                          STEPS / 2),
        12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_companion_that_jumps_after_the_player_is_not_chosen),
        cmocka_unit_test(a_later_jump_elsewhere_shows_no_companion),
        cmocka_unit_test(a_thing_that_went_first_only_at_times_is_no_leader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
