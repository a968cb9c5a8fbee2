// Which flights are the full jump, and so give the headline.
#include "events/plain_take.h"
#include "support/check.h"

// The corner of a crate gives two of them a push on the way up.
static void the_full_jump_is_the_highest_that_recurs(void **state)
{
    struct take *take = after_two_jumps(state);
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    for (int i = 0; i < 2; i++) {
        struct flight flight = {0};
        take_fly(take, &PLAIN, &flight, ALL_THE_WAY, 10, 0);
        flight.speed += 0.8;
        take_fly(take, &PLAIN, &flight, ALL_THE_WAY, INT_MAX, 0);
        take_stand(take, 30);
    }
    int takeoff = take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    assert_int_equal(expect_plain_rule(take, takeoff)->kind, JUMP_FULL);
    assert_int_equal(count_kind(&take->analysis, JUMP_FULL), 4);
    assert_int_equal(count_kind(&take->analysis, JUMP_SHORT), 0);
}

static void a_flight_that_no_rule_explains_is_not_short(void **state)
{
    struct take *take = after_two_jumps(state);
    struct rule floaty = {.launch = 2, .gravity_rise = 0.08, .gravity_fall = 0.08};
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    int takeoff = take_jump(take, &floaty, ALL_THE_WAY, 0);
    assert_int_equal(expect_plain_rule(take, takeoff)->kind, JUMP_OTHER);
}

static void a_tap_is_not_the_headline(void **state)
{
    struct take *take = *state;
    struct rule rule = PLAIN;
    rule.release = RELEASE_CAP;
    rule.release_value = 3;
    take_jump(take, &rule, 1, 0);
    take_jump(take, &rule, ALL_THE_WAY, 0);
    take_thin_out(take, 0, 6);
    assert_near(take_analyse(take, TAKE_RATE / 6.0)->article.height_px, PLAIN_HEIGHT_PX, 2);
}

// The game lets go of the button itself, so each full jump looks like a higher one cut short.
static void equal_jumps_that_end_their_own_rise_are_full(void **state)
{
    struct take *take = *state;
    struct rule rule = {.launch = 3.5,
                        .gravity_rise = 0.06,
                        .gravity_fall = 0.31,
                        .release = RELEASE_GRAVITY_TO_LANDING,
                        .release_value = 0.31};
    const int held_ticks[] = {25, 6, 25, 14, 25, 19};
    for (size_t i = 0; i < G_N_ELEMENTS(held_ticks); i++)
        take_jump(take, &rule, held_ticks[i], 0);
    take_thin_out(take, 0, 2);
    const struct analysis *analysis = take_analyse(take, TAKE_RATE / 2.0);
    assert_int_equal(count_kind(analysis, JUMP_FULL), 3);
    assert_near(analysis->models[0].height_px, rule_summary(&rule, 26).height_px, 2);
}

// Held, the jump keeps its speed until the ceiling. Uneven pictures hide that this is no parabola.
static void bumps_as_high_as_a_tap_do_not_make_it_the_full_jump(void **state)
{
    struct take *take = *state;
    const struct rule tap = {.launch = 6, .gravity_rise = 0.3, .gravity_fall = 0.3};
    const struct rule held = {
        .launch = 4.6, .gravity_rise = 0.3, .gravity_fall = 0.3, .hold_ticks = 30};
    take->knows_contacts = true;
    take_jump(take, &tap, ALL_THE_WAY, 0);
    for (int i = 0; i < 4; i++)
        take_bump(take, &held, 14);
    for (int frame = 0; frame <= take_frame(take); frame++)
        take_observation(take, frame)->time_sigma_ticks = 0.34F;
    assert_int_equal(count_kind(take_analyse(take, 50), JUMP_BUMP), 4);
    assert_int_not_equal(take->grade.level, GRADE_GOOD);
}

// As when the player catches hold of a ladder.
static void a_rise_that_never_slows_gives_no_rule(void **state)
{
    struct take *take = *state;
    struct rule floating = {.launch = 9, .gravity_rise = 0.02, .gravity_fall = 0.02};
    for (int i = 0; i < 2; i++) {
        take_fly(take, &floating, &(struct flight){0}, ALL_THE_WAY, 16 + i, 0);
        take_stand(take, 30);
    }
    assert_int_equal(take_analyse(take, TAKE_RATE)->model_count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TAKE_TEST(the_full_jump_is_the_highest_that_recurs),
        TAKE_TEST(a_flight_that_no_rule_explains_is_not_short),
        TAKE_TEST(bumps_as_high_as_a_tap_do_not_make_it_the_full_jump),
        TAKE_TEST(a_tap_is_not_the_headline),
        TAKE_TEST(equal_jumps_that_end_their_own_rise_are_full),
        TAKE_TEST(a_rise_that_never_slows_gives_no_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
