// Which of the speeds that a player keeps up is the game's top speed.
#include "motion/take.h"
#include "support/check.h"

static const struct rule PLAIN = {.launch = 5, .gravity_rise = 0.25, .gravity_fall = 0.25};

static void travel(struct take *take, double speed_px_tick, int ticks)
{
    take->speed_x_px_tick = speed_px_tick;
    take_stand(take, ticks);
    take->speed_x_px_tick = 0;
    take_stand(take, 30);
}

static void a_walk_and_a_run_are_two_speeds(void **state)
{
    struct take *take = *state;
    travel(take, 1.5, 90);
    travel(take, -1.5, 90);
    travel(take, 2.5, 90);
    struct steering steering = take_steering(take);
    assert_near(steering.top_speed.value, 1.5, 0.02);
    assert_near(steering.run_speed.value, 2.5, 0.02);
}

static void a_long_ride_on_a_slow_belt_is_no_walk(void **state)
{
    struct take *take = *state;
    travel(take, 0.5, 600);
    travel(take, -4, 50);
    struct steering steering = take_steering(take);
    assert_near(steering.top_speed.value, 4, 0.05);
    assert_near(steering.run_speed.value, 0, 0);
}

static void slower_stretches_that_disagree_are_no_walk(void **state)
{
    struct take *take = *state;
    static const double SPEEDS[] = {2.5, 1.5, -1.5, 1.33, -1.68, -2.5};
    for (size_t i = 0; i < G_N_ELEMENTS(SPEEDS); i++)
        travel(take, SPEEDS[i], fabs(SPEEDS[i]) > 2 ? 120 : 40);
    struct steering steering = take_steering(take);
    assert_near(steering.top_speed.value, 2.5, 0.02);
    assert_near(steering.run_speed.value, 0, 0);
}

static void a_slightly_faster_flight_widens_the_interval(void **state)
{
    struct take *take = *state;
    travel(take, 2, 40);
    take->speed_x_px_tick = 2.2;
    take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, INT_MAX, 0);
    travel(take, 0, 1);
    struct estimate speed = take_steering(take).top_speed;
    assert_near(speed.value, 2, 0.03);
    assert_near(speed.high, 2.2, 0.03);
}

// As when a camera that is locked to the player has little scenery to go by.
static void one_speed_among_many_is_no_top_speed(void **state)
{
    struct take *take = *state;
    travel(take, 2, 40);
    static const double OTHERS[] = {2.7, -1.4, 3.5, -0.9};
    for (size_t i = 0; i < G_N_ELEMENTS(OTHERS); i++)
        travel(take, OTHERS[i], 22);
    assert_near(take_steering(take).top_speed.value, 0, 0);
}

// As when the camera follows a backdrop, so that the ground slides past in all but a few frames.
static void ground_that_mostly_moves_gives_no_top_speed(void **state)
{
    struct take *take = *state;
    take->speed_x_px_tick = 1;
    for (int i = 0; i < 20; i++) {
        take_stand(take, 6);
        take_touch(take, SIDE_UNDER, CONTACT_THING, 4);
    }
    travel(take, 0, 1);
    assert_near(take_steering(take).top_speed.value, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TAKE_TEST(a_walk_and_a_run_are_two_speeds),
        TAKE_TEST(a_long_ride_on_a_slow_belt_is_no_walk),
        TAKE_TEST(slower_stretches_that_disagree_are_no_walk),
        TAKE_TEST(a_slightly_faster_flight_widens_the_interval),
        TAKE_TEST(one_speed_among_many_is_no_top_speed),
        TAKE_TEST(ground_that_mostly_moves_gives_no_top_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
