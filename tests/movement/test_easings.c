// Which law a start, a stop and a turn follow.
#include "motion/take.h"
#include "movement/route.h"
#include "support/check.h"

static const double TOP_SPEED = 7;

// In a pose for standing or one for running, and facing the way that it last went.
static void go(struct take *take, double speed_px_tick, int ticks)
{
    bool faces_left =
        speed_px_tick == 0 ? take_observation(take, take_frame(take))->mirrored : speed_px_tick < 0;
    take->pose = speed_px_tick != 0;
    take->speed_x_px_tick = speed_px_tick;
    for (int tick = 0; tick < ticks; tick++) {
        take_stand(take, 1);
        take_observation(take, take_frame(take))->mirrored = faces_left;
    }
}

static void a_moment_between_two_keys_is_no_gradual_turn(void **state)
{
    struct take *take = *state;
    for (int way = 0; way < 4; way++) {
        go(take, way % 2 ? -TOP_SPEED : TOP_SPEED, 60);
        go(take, 0, 2);
    }
    assert_int_equal(take_steering(take).easings[PHASE_TURN].law, LAW_INSTANT);
}

static void a_quick_turn_is_still_gradual(void **state)
{
    struct take *take = *state;
    for (int way = 1, turns = 0; turns < 4; way = -way, turns++)
        for (int tick = turns == 0 ? 1 : -3; tick < 60; tick++)
            go(take, way * MIN(tick / 4.0, 1) * TOP_SPEED, 1);
    struct easing turn = take_steering(take).easings[PHASE_TURN];
    assert_int_not_equal(turn.law, LAW_INSTANT);
    assert_int_not_equal(turn.law, LAW_UNKNOWN);
}

// Half of the first step could pass for the way in which the running pose is drawn.
static void a_new_pose_at_a_start_takes_nothing_from_its_first_step(void **state)
{
    struct take *take = *state;
    int start = take_frame(take);
    go(take, TOP_SPEED, 60);
    struct track track = take_track(take);
    struct route route = route_of(&track, take_analyse(take, TAKE_RATE), TAKE_RATE);
    assert_near(route.points[start + 1].x_px - route.points[start].x_px, TOP_SPEED, 0.01);
    g_free(route.points);
}

// The mirrored sprite is drawn a little further on.
static void a_turn_on_the_spot_is_no_gradual_start(void **state)
{
    struct take *take = *state;
    take->speed_x_px_tick = -4;
    take_stand(take, 1);
    take_observation(take, take_frame(take))->mirrored = true;
    go(take, 0, 1);
    go(take, -TOP_SPEED, 60);
    go(take, 0, 40);
    assert_int_equal(take_steering(take).easings[PHASE_START].law, LAW_INSTANT);
}

static void whole_pixels_hide_a_brief_start_of_a_slow_walk(void **state G_GNUC_UNUSED)
{
    static const int START_TICKS = 3;
    for (int slow = 0; slow < 2; slow++) {
        struct take take = take_new();
        for (int way = 1, starts = 0; starts < 2; way = -way, starts++) {
            for (int tick = 1; tick < 60; tick++)
                go(&take, way * (slow ? 1.5 * MIN((double)tick / START_TICKS, 1) : TOP_SPEED), 1);
            go(&take, 0, 40);
        }
        struct steering steering = take_steering(&take);
        struct estimate ticks = steering_handling(&steering, HANDLING_TICKS_TO_TOP);
        assert_int_equal(steering.easings[PHASE_START].law, LAW_INSTANT);
        assert_near(ticks.value, 1, 0);
        assert_true(slow ? ticks.high >= START_TICKS : ticks.high <= 2);
        take_free(&take);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TAKE_TEST(a_moment_between_two_keys_is_no_gradual_turn),
        TAKE_TEST(a_quick_turn_is_still_gradual),
        TAKE_TEST(a_new_pose_at_a_start_takes_nothing_from_its_first_step),
        TAKE_TEST(a_turn_on_the_spot_is_no_gradual_start),
        cmocka_unit_test(whole_pixels_hide_a_brief_start_of_a_slow_walk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
