// A second push in the air is found, and nothing else is taken for one.
#include "events/plain_take.h"
#include "support/check.h"

static void a_landing_behind_a_bush_is_no_double_jump(void **state)
{
    struct take *take = after_two_jumps(state);
    int takeoff = 0;
    for (int i = 0; i < 2; i++) {
        take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, INT_MAX, 0);
        take_stand(take, 4);
        takeoff = take_jump(take, &PLAIN, ALL_THE_WAY, 0);
        for (int frame = takeoff - 8; frame <= takeoff + 3; frame++)
            take_observation(take, frame)->sighting = SIGHTING_INFERRED;
    }
    const struct jump *jump = expect_plain_rule(take, takeoff);
    assert_int_equal(jump->kind, JUMP_FULL);
    assert_near(jump->height_px, PLAIN_HEIGHT_PX, 1);
}

// Nothing tells what is under the player, as in a log or before a busy backdrop.
static void double_jumps_in_the_rise_and_at_the_top(void **state)
{
    struct take *take = *state;
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    for (int ticks = 12; ticks <= 20; ticks += 8) {
        take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, ticks, 0);
        take_jump(take, &PLAIN, ALL_THE_WAY, -take->height_px);
    }
    const struct analysis *analysis = take_analyse(take, TAKE_RATE);
    assert_int_equal(count_kind(analysis, JUMP_DOUBLE), 2);
    assert_int_equal(analysis->model_count, 2);
    assert_int_equal(analysis->models[1].kind, MODEL_DOUBLE);
    assert_near(analysis->models[1].rule.launch, PLAIN.launch, 0.1);
    assert_near(analysis->article.height_px, PLAIN_HEIGHT_PX, 0);
}

static void double_jumps_into_a_ceiling_show_their_rule(void **state)
{
    struct take *take = *state;
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    for (int i = 0; i < 2; i++) {
        take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, 20 + i, 0);
        take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, 10, 0);
        take_fall(take, &PLAIN, take->height_px);
    }
    assert_int_equal(take_analyse(take, TAKE_RATE)->model_count, 2);
    assert_near(take->analysis.models[1].rule.launch, PLAIN.launch, 0.15);
}

static void a_double_jump_is_seen_at_a_low_rate(void **state)
{
    struct take *take = after_two_jumps(state);
    take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, 18, 0);
    take_jump(take, &PLAIN, ALL_THE_WAY, -take->height_px);
    take_thin_out(take, 0, 4);
    assert_int_equal(count_kind(take_analyse(take, TAKE_RATE / 4.0), JUMP_DOUBLE), 1);
}

static void plain_double_jumps_speak_for_earlier_ones(void **state)
{
    struct take *take = *state;
    take->noise_px = 0.5;
    const int first_ticks[] = {10, 10, 16, 17, 16, 17};
    for (size_t i = 0; i < G_N_ELEMENTS(first_ticks); i++) {
        take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, first_ticks[i], 0);
        take_jump(take, &PLAIN, ALL_THE_WAY, -take->height_px);
    }
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    take_thin_out(take, 0, 3);
    const struct analysis *analysis = take_analyse(take, TAKE_RATE / 3.0);
    assert_int_equal(count_kind(analysis, JUMP_DOUBLE), G_N_ELEMENTS(first_ticks));
    assert_near(analysis_main_model(analysis)->height_px, PLAIN_HEIGHT_PX, 1.5);
}

static void double_jumps_before_a_backdrop_that_passes_for_ground(void **state)
{
    struct take *take = after_two_jumps(state);
    for (int i = 0; i < 2; i++) {
        take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, 24, 0);
        take_touch(take, SIDE_UNDER, CONTACT_LEVEL, 24);
        take_jump(take, &PLAIN, ALL_THE_WAY, -take->height_px);
    }
    assert_int_equal(count_kind(take_analyse(take, TAKE_RATE), JUMP_DOUBLE), 2);
}

// The player never comes back to that place, so its path does not show that it is open.
static void one_running_double_jump_is_found_at_the_games_rate(void **state)
{
    struct take *take = *state;
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    take->speed_x_px_tick = 2.5;
    take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, 22, 0);
    take_jump(take, &PLAIN, ALL_THE_WAY, -take->height_px);
    assert_int_equal(count_kind(take_analyse(take, TAKE_RATE), JUMP_DOUBLE), 1);
}

static void running_double_jumps_before_a_backdrop_that_passes_for_ground(void **state)
{
    struct take *take = *state;
    take->speed_x_px_tick = 2.5;
    double_jumps_before_a_backdrop_that_passes_for_ground(state);
}

// The player runs, lands on a ledge just past the top of its jump, and leaves it at once.
static void brief_landings_on_ledges_are_no_double_jumps(void **state)
{
    struct take *take = after_two_jumps(state);
    take->speed_x_px_tick = 2.5;
    for (int i = 0; i < 2; i++) {
        take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, 24 - i, 0);
        take_touch(take, SIDE_UNDER, CONTACT_LEVEL, 24 - i);
        take_stand(take, 3);
        take_touch(take, SIDE_UNDER, CONTACT_LEVEL, 3);
        take_jump(take, &PLAIN, ALL_THE_WAY, -take->height_px);
    }
    take_thin_out(take, 0, 4);
    assert_int_equal(count_kind(take_analyse(take, TAKE_RATE / 4.0), JUMP_DOUBLE), 0);
}

// As when the first of the marks is a little high.
static void the_only_jump_of_a_clip_is_no_double_jump(void **state)
{
    struct take *take = *state;
    take->noise_px = 0.3;
    int first = take_frame(take);
    take_move(take, -5, 1);
    take_stand(take, 2);
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    for (int frame = 0; frame < first; frame++)
        take_observation(take, frame)->sighting = SIGHTING_LOST;
    const struct analysis *analysis = take_analyse(take, TAKE_RATE);
    assert_int_equal(analysis->jump_count, 1);
    assert_int_equal(analysis->jumps[0].kind, JUMP_FULL);
    assert_near(analysis->models[0].rule.launch, PLAIN.launch, 0.3);
}

// Cover hides a part of a steady rise, and the player is placed too low as it comes out.
static void a_step_in_a_steady_rise_is_no_second_jump(void **state)
{
    struct take *take = *state;
    const struct rule steady = {
        .launch = 2.5, .gravity_rise = 0.125, .gravity_fall = 0.125, .hold_ticks = 18};
    take->noise_px = 0.15;
    for (int i = 0; i < 4; i++) {
        int frame = take_jump(take, &steady, ALL_THE_WAY, 0) + 6;
        struct observation *first = take_observation(take, frame);
        first[0].sighting = first[1].sighting = SIGHTING_LOST;
        first[2].body_y += 4;
        first[3].body_y += 4;
    }
    assert_int_equal(take_analyse(take, TAKE_RATE)->jump_count, 4);
    assert_near(take->analysis.article.height_px, 69, 1);
}

// Something below the player passes for its legs, ever lower, and then falls away.
static void slips_in_the_rise_split_no_jump(void **state)
{
    struct take *take = *state;
    const struct rule slow = {.launch = 4.9, .gravity_rise = 0.145, .gravity_fall = 0.275};
    take->noise_px = 0.5;
    for (int i = 0; i < 3; i++) {
        int frame = take_jump(take, &slow, ALL_THE_WAY, 0) + 16 - 12 * i;
        const int length = 7;
        for (int step = -length; step <= length && i < 2; step++) {
            struct observation *slipped = take_observation(take, frame + step);
            slipped->body_y += 1.1 * (length - ABS(step));
            slipped->sigma_px = 1;
        }
    }
    assert_int_equal(take_analyse(take, TAKE_RATE)->jump_count, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TAKE_TEST(slips_in_the_rise_split_no_jump),
        TAKE_TEST(a_landing_behind_a_bush_is_no_double_jump),
        TAKE_TEST(double_jumps_in_the_rise_and_at_the_top),
        TAKE_TEST(double_jumps_into_a_ceiling_show_their_rule),
        TAKE_TEST(a_double_jump_is_seen_at_a_low_rate),
        TAKE_TEST(plain_double_jumps_speak_for_earlier_ones),
        TAKE_TEST(double_jumps_before_a_backdrop_that_passes_for_ground),
        TAKE_TEST(one_running_double_jump_is_found_at_the_games_rate),
        TAKE_TEST(running_double_jumps_before_a_backdrop_that_passes_for_ground),
        TAKE_TEST(brief_landings_on_ledges_are_no_double_jumps),
        TAKE_TEST(the_only_jump_of_a_clip_is_no_double_jump),
        TAKE_TEST(a_step_in_a_steady_rise_is_no_second_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
