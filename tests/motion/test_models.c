// Sorting jumps into rules, and what is reported about each.
#include <math.h>

#include "motion/fit.h"
#include "motion/take.h"
#include "support/check.h"

static const struct rule PLAIN = {.launch = 5,
                                  .gravity_rise = 0.25,
                                  .gravity_fall = 0.25,
                                  .release = RELEASE_CAP,
                                  .release_value = 2};

static void play_all_lengths(struct take *take, const struct rule *rule)
{
    static const int HOLDS[] = {ALL_THE_WAY, ALL_THE_WAY, 3, 8};
    for (size_t i = 0; i < G_N_ELEMENTS(HOLDS); i++)
        take_jump(take, rule, HOLDS[i], 0);
}

static void expect_within(struct estimate estimate, double truth, double share)
{
    assert_true(estimate.low <= truth && truth <= estimate.high);
    assert_true(estimate.high - estimate.low <= share * truth);
}

static void hit_ceiling(struct take *take, const struct rule *rule, int ticks)
{
    double floor_px = take->height_px;
    take_fly(take, rule, &(struct flight){0}, ALL_THE_WAY, ticks, floor_px);
    take_fall(take, rule, take->height_px - floor_px);
}

static void reports_only_the_parts_that_show(void **state)
{
    struct take *take = *state;
    struct rule rule = PLAIN;
    rule.terminal = 8;
    play_all_lengths(take, &rule);
    const struct model *model = take_analyse(take, TAKE_RATE)->models;
    assert_int_equal(take->analysis.model_count, 1);
    expect_within(model->estimates[PART_LAUNCH], 5, 0.03);
    expect_within(model->estimates[PART_GRAVITY_RISE], 0.25, 0.03);
    expect_within(model->estimates[PART_RELEASE], 2, 0.1);
    assert_int_equal(model->estimates[PART_GRAVITY_RISE].candidate_numerator, 0x40);
    assert_int_equal(model->estimates[PART_GRAVITY_RISE].candidate_denominator, 256);
    assert_true(isnan(model->estimates[PART_TERMINAL].value) &&
                isnan(model->estimates[PART_APEX_SPEED].value));
    assert_int_equal(model->rule.release, RELEASE_CAP);
    assert_in_range(model->longest_hold_ticks, 12, 14);
    assert_int_equal(take->analysis.jumps[2].release_tick, 4);
    assert_near(model->shortest_height_px, 21, 0);
    assert_true(model->replay_max_error_px < 0.8);
}

static void identical_jumps_do_not_narrow_the_intervals(void **state)
{
    struct take *take = *state;
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    struct estimate once = take_analyse(take, TAKE_RATE)->models->estimates[PART_GRAVITY_RISE];
    assert_true(has_note(&take->notes.remarks, "no-short-jump"));
    analysis_free(&take->analysis);
    for (int i = 0; i < 8; i++)
        take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    struct estimate often = take_analyse(take, TAKE_RATE)->models->estimates[PART_GRAVITY_RISE];
    assert_near((often.high - often.low) / (once.high - once.low), 1, 0.1);
}

static void separates_standing_from_running(void **state)
{
    struct take *take = *state;
    struct rule running = PLAIN;
    running.launch = 5.75;
    play_all_lengths(take, &PLAIN);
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

static void gives_a_double_jump_its_own_model(void **state)
{
    struct take *take = *state;
    struct rule second = PLAIN;
    second.launch = 4;
    play_all_lengths(take, &PLAIN);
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
    play_all_lengths(take, &PLAIN);
    hit_ceiling(take, &PLAIN, 7);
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

static void one_ceiling_is_not_a_release(void **state)
{
    struct take *take = *state;
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    hit_ceiling(take, &PLAIN, 7);
    hit_ceiling(take, &PLAIN, 7);
    const struct analysis *analysis = take_analyse(take, TAKE_RATE);
    assert_int_equal(analysis->models[0].rule.release, RELEASE_NONE);
    assert_int_equal(analysis->jumps[2].kind, JUMP_BUMP);
}

// The same flights could come from a light gravity and a release in every jump.
static void the_highest_jumps_count_as_held(void **state)
{
    struct take *take = *state;
    struct rule rule = {.launch = 3.5,
                        .gravity_rise = 0.07,
                        .gravity_fall = 0.3,
                        .terminal = 4,
                        .apex_speed = 2,
                        .gravity_apex = 0.3,
                        .release = RELEASE_GRAVITY_TO_LANDING,
                        .release_value = 0.3};
    play_all_lengths(take, &rule);
    const struct model *model = take_analyse(take, TAKE_RATE)->models;
    assert_int_equal(take->analysis.jumps[0].kind, JUMP_FULL);
    expect_within(model->estimates[PART_GRAVITY_RISE], 0.07, 0.12);
    expect_within(model->estimates[PART_GRAVITY_FALL], 0.3, 0.04);
    expect_within(model->estimates[PART_APEX_SPEED], 2, 0.12);
}

static void a_release_on_the_way_down_leaves_the_jump_full(void **state)
{
    struct take *take = *state;
    struct rule rule = {.launch = 3,
                        .gravity_rise = 0.1,
                        .gravity_fall = 0.1,
                        .release = RELEASE_GRAVITY_TO_LANDING,
                        .release_value = 0.25};
    play_all_lengths(take, &rule);
    take_jump(take, &rule, 36, 0);
    const struct jump *jump = &take_analyse(take, TAKE_RATE)->jumps[4];
    assert_int_equal(jump->kind, JUMP_FULL);
    assert_int_equal(jump->release_tick, 37);
    expect_within(take->analysis.models[0].estimates[PART_GRAVITY_FALL], 0.1, 0.04);
}

static void takes_off_between_the_frames_of_a_half_rate_recording(void **state)
{
    struct take *take = *state;
    play_all_lengths(take, &PLAIN);
    take_stand(take, 1);
    play_all_lengths(take, &PLAIN);
    take_thin_out(take, 2);
    const struct model *model = take_analyse(take, TAKE_RATE / 2.0)->models;
    assert_int_equal(model->jump_count, 8);
    expect_within(model->estimates[PART_LAUNCH], 5 + 4.75, 0.04);
    expect_within(model->estimates[PART_GRAVITY_RISE], 4 * 0.25, 0.04);
    assert_near(model->height_px, 52.5, 0.5);
    assert_true(has_note(&take->notes.remarks, "ticks-between-frames"));
}

static void a_game_that_ticks_slowly_keeps_its_own_constants(void **state)
{
    struct take *take = *state;
    struct rule rule = {.launch = 6,
                        .gravity_rise = 0.5,
                        .gravity_fall = 1,
                        .release = RELEASE_SCALE_ONCE,
                        .release_value = 0.5};
    play_all_lengths(take, &rule);
    const struct model *model = take_analyse(take, TAKE_RATE / 2.0)->models;
    expect_within(model->estimates[PART_LAUNCH], 6, 0.06);
    expect_within(model->estimates[PART_GRAVITY_FALL], 1, 0.15);
    assert_false(has_note(&take->notes.remarks, "ticks-between-frames"));
}

static void warns_when_no_rule_explains_the_jump(void **state)
{
    struct take *take = *state;
    for (int jump = 0; jump < 3; jump++) {
        // A flutter: the speed wavers all the way.
        for (int tick = 0; tick <= 60; tick++)
            take_move(take, 6 - 0.2 * tick + 0.9 * sin(tick * G_PI / 10), 1);
        take_stand(take, 30);
    }
    take_analyse(take, TAKE_RATE);
    assert_true(has_note(&take->notes.warnings, "rule-misfit"));
}

static void a_fit_with_more_unknowns_than_points_is_refused(void **state)
{
    struct take *take = *state;
    int takeoff = take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    struct track track = {take_observation(take, 0), take_frame(take) + 1, .pose_count = 1};
    struct trace trace = trace_from_track(&track, TAKE_RATE, TAKE_TILE_PX);
    struct fit_context context = {.trace = &trace, .stride = 1, .pose_px = (double[2]){0}};
    struct arc arc = {.start = takeoff, .takeoff_tick = takeoff, .exact = true};
    struct fit fit = {.alignments = {alignment_of_arc(&context, &arc, 0)}, .count = 1};
    for (enum part part = 0; part <= PART_TERMINAL; part++) {
        fit.hypothesis.has[part] = true;
        fit.hypothesis.value[part] = 5;
    }
    struct fitter *fitter = fitter_new(&context, &fit);
    fitter_settle(fitter, &fit, INFINITY);
    assert_true(isinf(fit.score));
    fitter_free(fitter);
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
    for (int seed = 0; seed < 150; seed++) {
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        TAKE_TEST(reports_only_the_parts_that_show),
        TAKE_TEST(identical_jumps_do_not_narrow_the_intervals),
        TAKE_TEST(separates_standing_from_running),
        TAKE_TEST(gives_a_double_jump_its_own_model),
        TAKE_TEST(keeps_bumps_and_bounces_out_of_the_fit),
        TAKE_TEST(one_ceiling_is_not_a_release),
        TAKE_TEST(the_highest_jumps_count_as_held),
        TAKE_TEST(a_release_on_the_way_down_leaves_the_jump_full),
        TAKE_TEST(takes_off_between_the_frames_of_a_half_rate_recording),
        TAKE_TEST(a_game_that_ticks_slowly_keeps_its_own_constants),
        TAKE_TEST(warns_when_no_rule_explains_the_jump),
        TAKE_TEST(a_fit_with_more_unknowns_than_points_is_refused),
        TAKE_TEST(a_long_clip_replays_every_jump),
        TAKE_TEST(survives_a_track_of_nonsense),
        TAKE_TEST(two_rules_at_about_one_speed_are_both_running),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
