// A clip that was cut, sped up or captured unevenly gives the true jumps, or a warning.
#include "events/plain_take.h"
#include "support/check.h"

static void a_jump_right_after_one_long_picture(void **state)
{
    struct take *take = *state;
    int takeoff = take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    for (int frame = takeoff + 1; frame <= take_frame(take); frame++)
        take_observation(take, frame)->tick += TAKE_RATE;
    assert_int_equal(expect_plain_rule(take, takeoff)->kind, JUMP_FULL);
}

static void fast_forward_in_a_part_of_the_clip(void **state)
{
    struct take *take = after_two_jumps(state);
    struct rule doubled = {.launch = 9.75, .gravity_rise = 1, .gravity_fall = 1};
    take_jump(take, &doubled, ALL_THE_WAY, 0);
    take_jump(take, &doubled, ALL_THE_WAY, 0);
    assert_int_equal(take_analyse(take, TAKE_RATE)->model_count, 1);
    assert_true(notes_has(&take->notes.warnings, "speed-changes"));
}

// On a noisy track, a heavier gravity after letting go explains the quick jumps too.
static void a_slight_fast_forward_is_no_release(void **state)
{
    struct take *take = *state;
    take->knows_contacts = true;
    take->noise_px = 0.6;
    struct rule rule = {.launch = 5, .gravity_rise = 0.25, .gravity_fall = 0.4};
    for (int i = 0; i < 3; i++)
        take_jump(take, &rule, ALL_THE_WAY, 0);
    const double pace = 1.29;
    struct rule quick = {.gravity_rise = pace * pace * rule.gravity_rise,
                         .gravity_fall = pace * pace * rule.gravity_fall,
                         .release = RELEASE_CAP,
                         .release_value = pace * 2};
    quick.launch = pace * (rule.launch + rule.gravity_rise / 2) - quick.gravity_rise / 2;
    static const int HELD_TICKS[] = {ALL_THE_WAY, ALL_THE_WAY, 4, 8};
    for (size_t i = 0; i < G_N_ELEMENTS(HELD_TICKS); i++)
        take_jump(take, &quick, HELD_TICKS[i], 0);
    take_analyse(take, TAKE_RATE);
    assert_true(notes_has(&take->notes.warnings, "speed-changes"));
}

static void two_games_in_one_clip(void **state)
{
    struct take *take = after_two_jumps(state);
    take_observation(take, take_frame(take) - 15)->cut = true;
    struct rule other = {.launch = 7, .gravity_rise = 0.33, .gravity_fall = 0.33};
    take_jump(take, &other, ALL_THE_WAY, 0);
    take_jump(take, &other, ALL_THE_WAY, 0);
    take_analyse(take, TAKE_RATE);
    assert_true(notes_has(&take->notes.warnings, "games-mixed"));
}

// Each picture shows a moment up to a third of its interval early or late, and nothing says so.
static void an_uneven_capture_splits_no_jump(void **state)
{
    struct take *take = *state;
    struct rule large = {.launch = 10, .gravity_rise = 0.4, .gravity_fall = 0.4};
    for (int i = 0; i < 5; i++)
        take_jump(take, &large, ALL_THE_WAY, 0);
    int kept = 0;
    for (int frame = 1; frame < take_frame(take); frame += 3, kept++) {
        struct observation *observation = take_observation(take, kept);
        *observation = *take_observation(take, frame + g_rand_int_range(take->random, -1, 2));
        observation->frame = observation->tick = kept;
    }
    g_array_set_size(take->observations, kept);
    const struct analysis *analysis = take_analyse(take, TAKE_RATE / 3.0);
    assert_int_equal(analysis->jump_count, 5);
    assert_int_equal(count_kind(analysis, JUMP_FULL), 5);
    assert_near(analysis->models[0].rule.gravity_rise, 9 * 0.4, 0.2);
    assert_int_equal(analysis->models[0].rule.release, RELEASE_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TAKE_TEST(a_jump_right_after_one_long_picture),
        TAKE_TEST(fast_forward_in_a_part_of_the_clip),
        TAKE_TEST(a_slight_fast_forward_is_no_release),
        TAKE_TEST(two_games_in_one_clip),
        TAKE_TEST(an_uneven_capture_splits_no_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
