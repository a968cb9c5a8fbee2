// How much a run of shapes behaves like a player.
#include "detect/behaviour.h"
#include "support/check.h"

enum { SIZE_PX = 16, GROUND_ROW = 200, MOST_STEPS = 100 };

// Flights of several heights, each after so many steps on the ground.
static struct behaviour behaviour_of_flights(int rest_steps)
{
    static const int FLIGHT_STEPS[] = {12, 8, 14, 10};
    struct shape shapes[MOST_STEPS];
    int count = 0;
    for (size_t flight = 0; flight < G_N_ELEMENTS(FLIGHT_STEPS); flight++)
        for (int step = -rest_steps; step < FLIGHT_STEPS[flight]; step++, count++) {
            int height_px = 2 * MAX(step, 0) * (FLIGHT_STEPS[flight] - step);
            shapes[count] = (struct shape){count, count * SHAPE_PITCH_S,
                                           .box = {120, GROUND_ROW - height_px, SIZE_PX, SIZE_PX},
                                           .clarity = 1};
        }
    struct behaviour behaviour = {0};
    behaviour_add(&behaviour, shapes, count, (struct box){0, 0, 256, 240});
    return behaviour;
}

static void a_ball_that_never_rests_is_not_steered(void **state G_GNUC_UNUSED)
{
    struct behaviour ball = behaviour_of_flights(0);
    struct behaviour player = behaviour_of_flights(4);
    assert_true(behaviour_is_mechanical(&ball));
    assert_true(behaviour_is_steered(&player));
    assert_false(behaviour_is_mechanical(&player));
    assert_true(behaviour_score(&ball) < 0.6 * behaviour_score(&player));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_that_never_rests_is_not_steered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
