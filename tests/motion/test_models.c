// Sorting jumps into rules, and what is reported about each.
#include <math.h>
#include <string.h>

#include "motion/fit.h"
#include "motion/take.h"
#include "movement/character.h"
#include "support/check.h"

static const struct rule PLAIN = {.launch = 5,
                                  .gravity_rise = 0.25,
                                  .gravity_fall = 0.25,
                                  .release = RELEASE_CAP,
                                  .release_value = 2};

static void identical_jumps_do_not_narrow_the_intervals(void **state)
{
    struct take *take = *state;
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    struct estimate once = take_analyse(take, TAKE_RATE)->models->estimates[PART_GRAVITY_RISE];
    assert_true(notes_has(&take->notes.remarks, "no-short-jump"));
    analysis_free(&take->analysis);
    for (int i = 0; i < 8; i++)
        take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    struct estimate often = take_analyse(take, TAKE_RATE)->models->estimates[PART_GRAVITY_RISE];
    assert_near((often.high - often.low) / (once.high - once.low), 1, 0.1);
}

static void a_lower_jump_that_nothing_explains_is_not_denied(void **state)
{
    struct take *take = *state;
    for (int i = 0; i < 3; i++)
        take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    take_jump(take, &(struct rule){.launch = 3, .gravity_rise = 0.16, .gravity_fall = 0.16},
              ALL_THE_WAY, 0);
    assert_int_equal(take_analyse(take, TAKE_RATE)->models->rule.release, RELEASE_NONE);
    bool said = false;
    for (int i = 0; i < take->notes.remarks.count; i++)
        said |= strstr(take->notes.remarks.items[i].message, "lower jumps unexplained") != NULL;
    assert_true(said);
}

static void one_jump_that_falls_a_little_short_makes_no_release(void **state)
{
    struct take *take = *state;
    for (int i = 0; i < 3; i++)
        take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    struct rule slowed = PLAIN;
    slowed.release_value = 3.5;
    take_jump(take, &slowed, 5, 0);
    const struct model *model = take_analyse(take, TAKE_RATE)->models;
    assert_int_equal(model->rule.release, RELEASE_NONE);
    assert_near(model->rule.launch, PLAIN.launch, 0.05);
}

static void separates_standing_from_running(void **state)
{
    struct take *take = *state;
    struct rule running = PLAIN;
    running.launch = 5.75;
    take_all_lengths(take, &PLAIN);
    take->speed_x_px_tick = 2.5;
    take_jump(take, &running, ALL_THE_WAY, 0);
    take_jump(take, &running, 6, 0);
    const struct analysis *analysis = take_analyse(take, TAKE_RATE);
    assert_int_equal(analysis->model_count, 2);
    assert_int_equal(analysis->models[0].kind, MODEL_STANDING);
    assert_int_equal(analysis->models[0].jump_count, 4);
    expect_within(analysis->models[0].estimates[PART_LAUNCH], 5, 0.04);
    assert_int_equal(analysis->models[1].kind, MODEL_RUNNING);
    expect_within(analysis->models[1].estimates[PART_LAUNCH], 5.75, 0.04);
    assert_int_equal(analysis->jumps[0].kind, JUMP_FULL);
    assert_int_equal(analysis->jumps[5].kind, JUMP_SHORT);
    assert_int_equal(analysis->jumps[5].model, 1);
    assert_near(analysis->article.height_px, 53, 0);
}

// As when the corner of a crate helps it up. Most jumps at that speed follow the standing rule.
static void two_odd_jumps_among_usual_ones_are_no_running_jump(void **state)
{
    struct take *take = *state;
    struct rule helped = PLAIN;
    helped.launch = 5.5;
    take_all_lengths(take, &PLAIN);
    take->speed_x_px_tick = 2.5;
    for (int i = 0; i < 5; i++)
        take_jump(take, i % 2 ? &helped : &PLAIN, ALL_THE_WAY, 0);
    const struct analysis *analysis = take_analyse(take, TAKE_RATE);
    assert_int_equal(analysis->model_count, 1);
    assert_int_equal(analysis->jumps[5].kind, JUMP_OTHER);
    assert_near(analysis->article.height_px, 53, 0);
}

static void the_time_in_the_air_is_that_on_level_ground(void **state)
{
    struct take *take = *state;
    take_jump(take, &PLAIN, ALL_THE_WAY, 32);
    take_jump(take, &PLAIN, ALL_THE_WAY, 16);
    take_jump(take, &PLAIN, ALL_THE_WAY, -48);
    const struct analysis *analysis = take_analyse(take, TAKE_RATE);
    assert_int_equal(analysis->article.jump, 1);
    assert_near(analysis->article.air_seconds * TAKE_RATE, rule_summary(&PLAIN, HELD).air_ticks, 1);
}

static void few_pictures_do_not_lengthen_the_time_in_the_air(void **state)
{
    struct take *take = *state;
    take->speed_x_px_tick = 2;
    for (int i = 0; i < 4; i++)
        take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    take_thin_out(take, 0, 6);
    const struct analysis *analysis = take_analyse(take, TAKE_RATE / 6.0);
    double air_ticks = rule_summary(&PLAIN, HELD).air_ticks;
    assert_near(analysis->article.air_seconds * TAKE_RATE, air_ticks, 1);
    struct steering steering = {.top_speed.value = 12};
    struct character character = character_of(analysis->models, 1, &steering);
    assert_near(character_clearance(&character, true, NULL).gap_px, 2 * air_ticks, 2);
    const struct jump *jump = &analysis->jumps[1];
    assert_near(jump->takeoff_frame + jump->takeoff_delay_ticks - analysis->jumps->takeoff_frame -
                    analysis->jumps->takeoff_delay_ticks,
                (air_ticks + 30) / 6, 0.2);
}

static void allows_for_a_release_that_cuts_the_speed_before_gravity(void **state)
{
    struct take *take = *state;
    const double factor = 0.3;
    for (int held = 4; held < 14; held += 3) {
        struct flight flight = {0};
        take_fly(take, &PLAIN, &flight, ALL_THE_WAY, held, 0);
        flight.speed *= factor;
        take_fly(take, &PLAIN, &flight, ALL_THE_WAY, INT_MAX, 0);
        take_stand(take, 30);
        take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    }
    const struct model *model = take_analyse(take, TAKE_RATE)->models;
    assert_int_equal(model->rule.release, RELEASE_SCALE_ONCE);
    expect_within(model->estimates[PART_RELEASE], factor, 0.5);
}

static void gives_a_double_jump_its_own_model(void **state)
{
    struct take *take = *state;
    struct rule second = PLAIN;
    second.launch = 4;
    take->knows_contacts = true;
    take_all_lengths(take, &PLAIN);
    for (int ticks = 15; ticks <= 35; ticks += 10) {
        take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, ticks, 0);
        take_jump(take, &second, ALL_THE_WAY, -take->height_px);
    }
    const struct analysis *analysis = take_analyse(take, TAKE_RATE);
    assert_int_equal(analysis->jump_count, 10);
    assert_int_equal(analysis->model_count, 2);
    assert_int_equal(analysis->models[1].kind, MODEL_DOUBLE);
    expect_within(analysis->models[1].estimates[PART_LAUNCH], 4, 0.05);
    for (int i = 5; i < 10; i += 2) {
        assert_int_equal(analysis->jumps[i].kind, JUMP_DOUBLE);
        assert_near(analysis->jumps[i].height_px, 34, 0);
        assert_int_equal(analysis->jumps[i].takeoff_frame, analysis->jumps[i - 1].landing_frame);
    }
}

static void keeps_bumps_and_bounces_out_of_the_fit(void **state)
{
    struct take *take = *state;
    struct rule spring = PLAIN;
    spring.launch = 8;
    take_all_lengths(take, &PLAIN);
    take_bump(take, &PLAIN, 7);
    take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, INT_MAX, 10);
    take_jump(take, &spring, ALL_THE_WAY, -10);
    const struct analysis *analysis = take_analyse(take, TAKE_RATE);
    assert_int_equal(analysis->jumps[4].kind, JUMP_BUMP);
    assert_int_equal(analysis->jumps[6].kind, JUMP_BOUNCE);
    assert_int_equal(analysis->model_count, 1);
    assert_int_equal(analysis->models[0].jump_count, 5);
    expect_within(analysis->models[0].estimates[PART_RELEASE], 2, 0.1);
    assert_int_equal(take->notes.warnings.count, 0);
}

static void takes_off_between_the_frames_of_a_half_rate_recording(void **state)
{
    struct take *take = *state;
    take_all_lengths(take, &PLAIN);
    take_stand(take, 1);
    take_all_lengths(take, &PLAIN);
    take_thin_out(take, 0, 2);
    const struct model *model = take_analyse(take, TAKE_RATE / 2.0)->models;
    assert_int_equal(model->jump_count, 8);
    expect_within(model->estimates[PART_LAUNCH], 5 + 4.75, 0.04);
    expect_within(model->estimates[PART_GRAVITY_RISE], 4 * 0.25, 0.04);
    assert_near(model->height_px, 52.5, 0.5);
    assert_true(notes_has(&take->notes.remarks, "low-rate"));
}

static void a_game_that_ticks_slowly_keeps_its_own_constants(void **state)
{
    struct take *take = *state;
    struct rule rule = {.launch = 6,
                        .gravity_rise = 0.5,
                        .gravity_fall = 1,
                        .release = RELEASE_SCALE_ONCE,
                        .release_value = 0.5};
    take_all_lengths(take, &rule);
    const struct model *model = take_analyse(take, TAKE_RATE / 2.0)->models;
    expect_within(model->estimates[PART_LAUNCH], 6, 0.06);
    expect_within(model->estimates[PART_GRAVITY_FALL], 1, 0.15);
    assert_false(notes_has(&take->notes.remarks, "low-rate"));
}

static void a_clip_without_a_full_jump_gives_the_rules_height(void **state)
{
    struct take *take = *state;
    struct rule rule = {.launch = 6,
                        .gravity_rise = 0.22,
                        .gravity_fall = 0.8,
                        .release = RELEASE_GRAVITY_TO_LANDING,
                        .release_value = 0.8};
    for (int held_ticks = 5; held_ticks < 20; held_ticks += 4)
        take_jump(take, &rule, held_ticks, 0);
    const struct analysis *analysis = take_analyse(take, TAKE_RATE);
    assert_false(analysis->has_article);
    assert_near(analysis->models[0].height_px, rule_summary(&rule, HELD).height_px, 2);
    assert_int_equal(take->grade.level, GRADE_ROUGH);
}

static void the_speed_at_takeoff_is_the_same_at_any_frame_rate(void **state)
{
    (void)state;
    for (int stride = 1; stride <= 6; stride++) {
        struct take take = take_new();
        for (int jump = 0; jump < 4; jump++)
            take_jump(&take, &PLAIN, ALL_THE_WAY, 0);
        take_thin_out(&take, 0, stride);
        const struct model *model = take_analyse(&take, (double)TAKE_RATE / stride)->models;
        expect_within(model->takeoff_speed, 5.125 * stride, 0.06);
        assert_false(rule_has_value(&model->rule, PART_HOLD));
        assert_int_equal(take.analysis.model_count, 1);
        take_free(&take);
    }
}

// Through this noise, so slightly heavier a fall does not earn its place.
static void an_interval_allows_for_a_part_that_is_left_out(void **state)
{
    struct take *take = *state;
    struct rule rule = {.launch = 5, .gravity_rise = 0.25, .gravity_fall = 0.28};
    take->noise_px = 0.7;
    for (int jump = 0; jump < 3; jump++)
        take_jump(take, &rule, ALL_THE_WAY, 0);
    const struct model *model = take_analyse(take, TAKE_RATE)->models;
    assert_false(rule_has_value(&model->rule, PART_GRAVITY_FALL));
    expect_within(model->estimates[PART_GRAVITY_RISE], rule.gravity_rise, 0.1);
    assert_near(model->estimates[PART_GRAVITY_FALL].high, rule.gravity_fall, 0.003);
}

// Through noise, a later release with a heavier gravity draws the same arc.
static void an_interval_allows_for_a_release_that_is_a_tick_out(void **state G_GNUC_UNUSED)
{
    enum { RULES = 20 };
    int held = 0;
    for (int i = 0; i < RULES; i++) {
        struct rule rule = {.launch = 4.5,
                            .gravity_rise = 0.15,
                            .gravity_fall = 0.15,
                            .release = RELEASE_GRAVITY_TO_APEX,
                            .release_value = 0.35 + 0.01 * i};
        struct take take = take_new();
        take.noise_px = 0.7;
        take_all_lengths(&take, &rule);
        struct estimate release = take_analyse(&take, TAKE_RATE)->models->estimates[PART_RELEASE];
        held += release.low <= rule.release_value && rule.release_value <= release.high;
        take_free(&take);
    }
    assert_in_range(held, RULES * 9 / 10, RULES);
}

static void a_fit_with_more_unknowns_than_points_is_refused(void **state)
{
    struct take *take = *state;
    int takeoff = take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    struct track track = {take_observation(take, 0), take_frame(take) + 1, .pose_count = 1};
    struct trace trace = trace_from_track(&track, TAKE_RATE, TAKE_TILE_PX);
    struct fit_context context = {.trace = &trace, .stride = 1, .pose_px = (double[2]){0}};
    struct arc arc = {.start = takeoff, .takeoff_tick = takeoff, .exact = true};
    arc.ground_sigma_px = 1;
    struct fit fit = {.pool = {{alignment_of_arc(&context, &arc)}, 1}, .tolerance_px = INFINITY};
    for (enum part part = 0; part <= PART_TERMINAL; part++) {
        fit.hypothesis.has[part] = true;
        fit.hypothesis.value[part] = 5;
    }
    fit_settle(&context, &fit, false, INFINITY);
    assert_true(isinf(fit.score));
    trace_free(&trace);
}

static void a_long_clip_replays_every_jump(void **state)
{
    struct take *take = *state;
    enum { JUMPS = 1000 };
    for (int i = 0; i < JUMPS; i++)
        take_jump(take, &PLAIN, i % 12, 0);
    const struct analysis *analysis = take_analyse(take, TAKE_RATE);
    assert_int_equal(analysis->model_count, 1);
    assert_int_equal(analysis->models[0].jump_count, JUMPS);
    assert_true(analysis->models[0].replay_max_error_px < 1);
}

// Whatever the tracker hands over, the jumps come out in order and their numbers are finite.
static void survives_a_track_of_nonsense(void **state)
{
    (void)state;
    for (int seed = 0; seed < 24; seed++) {
        struct take take = take_new();
        g_rand_set_seed(take.random, seed);
        take.noise_px = seed % 2 * 0.4;
        for (int move = 0; move < 25; move++) {
            take.air_pose = g_rand_int_range(take.random, 0, TAKE_POSES);
            take.foot_lift_px[take.air_pose] = g_rand_int_range(take.random, -4, 5);
            struct rule rule = {.launch = g_rand_double_range(take.random, -3, 9),
                                .gravity_rise = g_rand_double_range(take.random, 0, 1),
                                .gravity_fall = 0.4};
            take_fly(&take, &rule, &(struct flight){0}, ALL_THE_WAY,
                     g_rand_int_range(take.random, 1, 30), -INFINITY);
            take_stand(&take, g_rand_int_range(take.random, 0, 3) * (seed % 9));
            struct observation *odd =
                take_observation(&take, g_rand_int_range(take.random, 0, take_frame(&take)));
            odd->cut = move % 7 == 0;
            odd->sighting = move % 3;
        }
        const struct analysis *analysis = take_analyse(&take, 5.0 * (1 + seed % 24));
        for (int i = 0; i < analysis->jump_count; i++) {
            const struct jump *jump = &analysis->jumps[i];
            assert_true(i == 0 || jump[-1].takeoff_frame <= jump->takeoff_frame);
            assert_in_range(jump->apex_frame, jump->takeoff_frame, take_frame(&take));
            assert_true(jump->landing_frame == NO_FRAME || jump->landing_frame >= jump->apex_frame);
            assert_true(isfinite(jump->speed_x_px_tick) &&
                        (jump->height_px > 0 || jump->kind == JUMP_FALL));
        }
        for (int i = 0; i < analysis->model_count; i++)
            assert_true(isfinite(analysis->models[i].estimates[PART_LAUNCH].high +
                                 analysis->models[i].replay_rms_px));
        take_free(&take);
    }
}

static void two_rules_at_about_one_speed_are_both_running(void **state)
{
    struct take *take = *state;
    struct rule rule = {.launch = 5, .gravity_rise = 0.25, .gravity_fall = 0.25};
    for (int i = 0; i < 4; i++) {
        rule.launch = i < 2 ? 5 : 6;
        take->speed_x_px_tick = i < 2 ? 2 : 2.2;
        take_jump(take, &rule, ALL_THE_WAY, 0);
    }
    const struct analysis *analysis = take_analyse(take, TAKE_RATE);
    assert_int_equal(analysis->model_count, 2);
    // The lower jump also fits the higher rule with a cap on speed, had the button been let go.
    assert_int_equal(analysis->models[0].rule.release, RELEASE_NONE);
    assert_int_equal(analysis->models[0].kind, MODEL_RUNNING);
    assert_int_equal(analysis->models[1].kind, MODEL_RUNNING);
}

// The clock has counted a tick too few in the rise of some.
static void jumps_of_one_height_and_time_have_one_rule_and_no_release(void **state)
{
    struct take *take = *state;
    struct rule hasty = {.launch = 5.22, .gravity_rise = 0.274, .gravity_fall = 0.274};
    for (int i = 0; i < 8; i++)
        take_jump(take, i % 3 ? &PLAIN : &hasty, ALL_THE_WAY, 0);
    const struct analysis *analysis = take_analyse(take, TAKE_RATE);
    assert_int_equal(analysis->model_count, 1);
    assert_int_equal(analysis->models[0].rule.release, RELEASE_NONE);
    assert_near(analysis->models[0].height_px, 52.5, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TAKE_TEST(identical_jumps_do_not_narrow_the_intervals),
        TAKE_TEST(a_lower_jump_that_nothing_explains_is_not_denied),
        TAKE_TEST(one_jump_that_falls_a_little_short_makes_no_release),
        TAKE_TEST(separates_standing_from_running),
        TAKE_TEST(two_odd_jumps_among_usual_ones_are_no_running_jump),
        TAKE_TEST(the_time_in_the_air_is_that_on_level_ground),
        TAKE_TEST(few_pictures_do_not_lengthen_the_time_in_the_air),
        TAKE_TEST(allows_for_a_release_that_cuts_the_speed_before_gravity),
        TAKE_TEST(gives_a_double_jump_its_own_model),
        TAKE_TEST(keeps_bumps_and_bounces_out_of_the_fit),
        TAKE_TEST(takes_off_between_the_frames_of_a_half_rate_recording),
        TAKE_TEST(a_game_that_ticks_slowly_keeps_its_own_constants),
        TAKE_TEST(a_clip_without_a_full_jump_gives_the_rules_height),
        TAKE_TEST(the_speed_at_takeoff_is_the_same_at_any_frame_rate),
        TAKE_TEST(an_interval_allows_for_a_part_that_is_left_out),
        cmocka_unit_test(an_interval_allows_for_a_release_that_is_a_tick_out),
        TAKE_TEST(a_fit_with_more_unknowns_than_points_is_refused),
        TAKE_TEST(a_long_clip_replays_every_jump),
        TAKE_TEST(survives_a_track_of_nonsense),
        TAKE_TEST(two_rules_at_about_one_speed_are_both_running),
        TAKE_TEST(jumps_of_one_height_and_time_have_one_rule_and_no_release),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
