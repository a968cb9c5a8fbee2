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
    if (truth < estimate.low || truth > estimate.high ||
        estimate.high - estimate.low > share * truth)
        fail_msg("%g to %g is not a tight interval for %g", estimate.low, estimate.high, truth);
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
    for (enum part part = PART_GRAVITY_FALL; part < PART_RELEASE; part++)
        assert_false(rule_has_value(&model->rule, part));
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
    assert_true(notes_has(&take->notes.remarks, "no-short-jump"));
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
    take->knows_contacts = true;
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

static void one_ceiling_is_not_a_release(void **state)
{
    struct take *take = *state;
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    take_bump(take, &PLAIN, 7);
    take_bump(take, &PLAIN, 7);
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
    expect_within(model->estimates[PART_GRAVITY_RISE], 0.07, 0.14);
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
    play_all_lengths(take, &rule);
    const struct model *model = take_analyse(take, TAKE_RATE / 2.0)->models;
    expect_within(model->estimates[PART_LAUNCH], 6, 0.06);
    expect_within(model->estimates[PART_GRAVITY_FALL], 1, 0.15);
    assert_false(notes_has(&take->notes.remarks, "low-rate"));
}

// The speed wavers all the way.
static void flutter(struct take *take, double phase)
{
    for (int tick = 0; tick < 60; tick++)
        take_move(take, 5.9 - 0.2 * tick + 0.9 * sin(phase + tick * G_PI / 10), 1);
    take_stand(take, 30);
}

static void jumps_that_agree_but_follow_no_formula_give_a_table(void **state)
{
    struct take *take = *state;
    for (int jump = 0; jump < 3; jump++)
        flutter(take, 0);
    const struct model *model = take_analyse(take, TAKE_RATE)->models;
    assert_in_range(model->rule.table_ticks, 58, 60);
    assert_near(model->rule.table_px[9], 56, 0); // 50 px, and 5.7 of the waver
    assert_near(model->replay_max_error_px, 0, 0.01);
    assert_int_equal(take->notes.warnings.count, 0);
}

static void a_game_of_30_ticks_a_second_may_jump_by_a_table(void **state)
{
    struct take *take = *state;
    for (int jump = 0; jump < 3; jump++) {
        take_move(take, 10, 4);
        take_stand(take, 3);
        take_move(take, -10, 4);
        take_stand(take, 30);
    }
    const struct model *model = take_analyse(take, TAKE_RATE / 2.0)->models;
    assert_true(model->rule.table_ticks > 0);
    assert_near(model->height_px, 40, 0);
    assert_false(notes_has(&take->notes.remarks, "low-rate"));
}

static void jumps_that_disagree_are_not_graded_good(void **state)
{
    struct take *take = *state;
    for (int jump = 0; jump < 3; jump++)
        flutter(take, 2 * jump);
    assert_int_equal(take_analyse(take, TAKE_RATE)->models->rule.table_ticks, 0);
    assert_int_not_equal(take->grade.level, GRADE_GOOD);
}

static void a_thrust_that_fades_while_the_button_is_held(void **state)
{
    struct take *take = *state;
    struct rule rule = {.launch = 2.5,
                        .gravity_rise = 0.25,
                        .gravity_fall = 0.25,
                        .thrust = 0.5,
                        .thrust_ticks = 18,
                        .release = RELEASE_HOLD};
    play_all_lengths(take, &rule);
    const struct model *model = take_analyse(take, TAKE_RATE)->models;
    expect_within(model->estimates[PART_THRUST], 0.5, 0.2);
    expect_within(model->estimates[PART_THRUST_TICKS], 18, 0.2);
    expect_within(model->estimates[PART_GRAVITY_RISE], 0.25, 0.04);
    assert_int_equal(model->rule.release, RELEASE_HOLD);
}

static void a_thrust_that_keeps_its_strength(void **state)
{
    struct take *take = *state;
    struct rule rule = {.launch = 4,
                        .gravity_rise = 0.3,
                        .gravity_fall = 0.3,
                        .thrust = 0.5,
                        .thrust_ticks = 12,
                        .thrust_lasts = true,
                        .release = RELEASE_HOLD};
    play_all_lengths(take, &rule);
    const struct model *model = take_analyse(take, TAKE_RATE)->models;
    assert_true(model->rule.thrust_lasts);
    expect_within(model->estimates[PART_LAUNCH], 4, 0.08);
    expect_within(model->estimates[PART_THRUST], 0.5, 0.1);
    assert_near(model->rule.thrust_ticks, 12, 0.3);
    assert_int_equal(take->analysis.jumps[3].kind, JUMP_SHORT);
}

// Its first steps are a third of the speed that it reaches, and its legs hang lower on the way up.
static void a_jump_that_starts_gently(void **state)
{
    struct take *take = *state;
    struct rule rule = {.launch = 1.7,
                        .gravity_rise = 0.2,
                        .gravity_fall = 0.2,
                        .thrust = 1.2,
                        .thrust_ticks = 6,
                        .release = RELEASE_HOLD};
    take->foot_lift_px[1] = -2;
    take->body_lift_px[1] = 2;
    int takeoff = 0;
    for (int i = 0; i < 3; i++) {
        struct flight flight = {0};
        takeoff = take_frame(take);
        take->air_pose = 1;
        take_fly(take, &rule, &flight, ALL_THE_WAY, 29, 0);
        take->air_pose = 0;
        take_fly(take, &rule, &flight, ALL_THE_WAY, INT_MAX, 0);
        take_stand(take, 30);
    }
    assert_int_equal(take_analyse(take, TAKE_RATE)->jump_count, 3);
    assert_int_equal(take->analysis.jumps[2].takeoff_frame, takeoff);
    assert_near(take->analysis.models[0].rule.launch, 1.7, 0.4);
}

static void one_odd_flight_shows_no_release(void **state)
{
    struct take *take = *state;
    take->noise_px = 0.5;
    for (int i = 0; i < 4; i++)
        take_jump(take, &PLAIN, i == 1 ? 8 : ALL_THE_WAY, 0);
    assert_int_equal(take_analyse(take, TAKE_RATE)->models[0].rule.release, RELEASE_NONE);
    assert_int_not_equal(take->analysis.jumps[1].kind, JUMP_SHORT);
}

static void drag_on_the_way_up_and_down(void **state)
{
    struct take *take = *state;
    struct rule rule = {.launch = 9, .gravity_rise = 0.2, .gravity_fall = 0.2, .drag = 0.05};
    take_jump(take, &rule, ALL_THE_WAY, 0);
    take_jump(take, &rule, ALL_THE_WAY, -40);
    const struct model *model = take_analyse(take, TAKE_RATE)->models;
    expect_within(model->estimates[PART_DRAG], 0.05, 0.1);
    expect_within(model->estimates[PART_GRAVITY_RISE], 0.2, 0.1);
    assert_false(rule_has_value(&model->rule, PART_TERMINAL));
}

static void two_pixels_a_tick_for_twenty_ticks_each_way(void **state)
{
    struct take *take = *state;
    for (int jump = 0; jump < 2; jump++) {
        take_move(take, 2, 20);
        take_move(take, -2, 20);
        take_stand(take, 30);
    }
    const struct model *model = take_analyse(take, TAKE_RATE)->models;
    assert_near(take->analysis.article.height_px, 40, 0);
    assert_true(rule_is_steady(&model->rule));
    assert_near(model->rule.launch, 2, 0.01);
    assert_near(model->rule.terminal, 2, 0.01);
    assert_near(model->rule.hold_ticks, 20, 0);
    assert_int_equal(take->notes.warnings.count, 0);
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

// With so few frames, one gravity fits too if each pose is shifted by a pixel or two.
static void poses_that_change_at_the_apex_hide_no_heavier_fall(void **state)
{
    enum { STRIDE = 4, POSE_BAND_PX = 6 };
    struct take *take = *state;
    struct rule rule = {.launch = 5, .gravity_rise = 0.3, .gravity_fall = 0.45};
    for (int jump = 0; jump < 3; jump++)
        take_jump(take, &rule, ALL_THE_WAY, 0);
    for (int frame = 1; frame <= take_frame(take); frame++) {
        struct observation *now = take_observation(take, frame);
        double drop_px = now->body_y - now[-1].body_y;
        double height_px = take_observation(take, 0)->body_y - now->body_y;
        now->pose = height_px == 0 ? 0 : 1 + (drop_px >= 0) + 2 * (int)(height_px / POSE_BAND_PX);
    }
    take_thin_out(take, 0, STRIDE);
    const struct model *model = take_analyse(take, (double)TAKE_RATE / STRIDE)->models;
    expect_within(model->estimates[PART_GRAVITY_RISE], rule.gravity_rise * STRIDE * STRIDE, 0.6);
    expect_within(model->estimates[PART_GRAVITY_FALL], rule.gravity_fall * STRIDE * STRIDE, 0.6);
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

// The drag is too slight to show, and a release factor near 1 would take up some of it.
static void a_thrust_under_a_slight_drag_still_ends_on_release(void **state)
{
    struct take *take = *state;
    struct rule rule = {.launch = 4.97,
                        .gravity_rise = 0.32,
                        .gravity_fall = 0.383,
                        .drag = 0.01,
                        .thrust = 0.54,
                        .thrust_ticks = 11,
                        .thrust_lasts = true,
                        .release = RELEASE_HOLD};
    take->noise_px = 0.2;
    const int held_ticks[] = {ALL_THE_WAY, ALL_THE_WAY, ALL_THE_WAY, 1, 4, 8};
    for (size_t i = 0; i < G_N_ELEMENTS(held_ticks); i++)
        take_jump(take, &rule, held_ticks[i], 0);
    const struct analysis *analysis = take_analyse(take, TAKE_RATE);
    assert_int_equal(analysis->models[0].rule.release, RELEASE_HOLD);
    for (int i = 3; i < 6; i++)
        assert_int_equal(analysis->jumps[i].kind, JUMP_SHORT);
}

static void equal_jumps_confirm_a_limit_that_each_just_reaches(void **state)
{
    struct take *take = *state;
    struct rule rule = {.launch = 5, .gravity_rise = 0.25, .gravity_fall = 0.25, .terminal = 3.8};
    for (int i = 0; i < 3; i++)
        take_jump(take, &rule, ALL_THE_WAY, 0);
    expect_within(take_analyse(take, TAKE_RATE)->models->estimates[PART_TERMINAL], 3.8, 0.15);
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
        TAKE_TEST(jumps_that_agree_but_follow_no_formula_give_a_table),
        TAKE_TEST(a_game_of_30_ticks_a_second_may_jump_by_a_table),
        TAKE_TEST(jumps_that_disagree_are_not_graded_good),
        TAKE_TEST(a_thrust_that_fades_while_the_button_is_held),
        TAKE_TEST(a_thrust_that_keeps_its_strength),
        TAKE_TEST(a_jump_that_starts_gently),
        TAKE_TEST(one_odd_flight_shows_no_release),
        TAKE_TEST(drag_on_the_way_up_and_down),
        TAKE_TEST(two_pixels_a_tick_for_twenty_ticks_each_way),
        TAKE_TEST(a_clip_without_a_full_jump_gives_the_rules_height),
        TAKE_TEST(the_speed_at_takeoff_is_the_same_at_any_frame_rate),
        TAKE_TEST(an_interval_allows_for_a_part_that_is_left_out),
        TAKE_TEST(poses_that_change_at_the_apex_hide_no_heavier_fall),
        TAKE_TEST(a_fit_with_more_unknowns_than_points_is_refused),
        TAKE_TEST(a_long_clip_replays_every_jump),
        TAKE_TEST(survives_a_track_of_nonsense),
        TAKE_TEST(two_rules_at_about_one_speed_are_both_running),
        TAKE_TEST(a_thrust_under_a_slight_drag_still_ends_on_release),
        TAKE_TEST(equal_jumps_confirm_a_limit_that_each_just_reaches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
