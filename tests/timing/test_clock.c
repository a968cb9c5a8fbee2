// Ticks are recovered from tracks as different recorders would show them.
#include "support/check.h"
#include "timing/recording.h"

#include <math.h>
#include <string.h>

static void rounded_timestamps_give_the_true_rate(void **state)
{
    struct recording *recording = *state;
    const double units_s[] = {1e-9, 0.001, 0.01};
    for (size_t i = 0; i < G_N_ELEMENTS(units_s); i++) {
        recording_capture(recording, 60.0988, 60.0988, units_s[i]);
        struct clock clock = recording_recover(recording, 0);
        assert_near(clock.fps, 60.0988, 0.005);
        assert_near(clock.tick_rate, clock.fps, 0);
        assert_every_tick(recording);
        assert_int_equal(recording->notes.warnings.count, 0);
        assert_int_equal(recording->notes.remarks.count, 0);
    }
}

static void clean_captures_of_any_jump_are_left_alone(void **state)
{
    struct recording *recording = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 20; i++) {
        double launch = g_rand_double_range(random, 1.5, 7);
        game_free(recording->game);
        recording->game = game_with(launch, launch / g_rand_double_range(random, 12, 34));
        recording_capture(recording, 60, 60, 0.001);
        assert_near(recording_recover(recording, 0).tick_rate, 60, 0);
        assert_every_tick(recording);
    }
}

static void missing_and_late_frames(void **state)
{
    struct recording *recording = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int tick = 0; tick < recording->game->tick_count; tick++)
        if (tick % 37 != 20 && tick % 37 != 21)
            recording_show(recording, tick, (tick + g_rand_double_range(random, 0, 0.5)) / 60);
    assert_near(recording_recover(recording, 0).tick_rate, 60, 0.03);
    assert_every_tick(recording);
    assert_int_equal(recording->notes.warnings.count, 0);
}

static void a_gif_that_stores_still_pictures_once(void **state)
{
    struct recording *recording = *state;
    const struct game_truth *truth = recording->game->truth;
    for (int tick = 0; tick < recording->game->tick_count; tick++)
        if (tick == 0 || truth[tick].anchor.y != truth[tick - 1].anchor.y)
            recording_show(recording, tick, round(tick / 60.0988 * 100) / 100);
    assert_near(recording_recover(recording, 0).fps, 60.0988, 0.15);
    assert_ticks_in_flight(recording);
    assert_int_equal(recording->notes.warnings.count, 0);
}

static void a_stall_in_flight_draws_a_warning(void **state)
{
    struct recording *recording = *state;
    for (int tick = 0; tick < recording->game->tick_count; tick++)
        if (tick < 30 || tick >= 72)
            recording_show(recording, tick, tick / 60.0);
    assert_near(recording_recover(recording, 0).tick_rate, 60, 0);
    assert_every_tick(recording);
    assert_non_null(strstr(message_of(recording->notes.warnings, "timing-uneven"), "frame 30"));
}

static void a_game_on_another_clock(void **state)
{
    struct recording *recording = *state;
    const double rates[][2] = {{60, 120}, {30, 60},  {20, 60},     {50, 60}, {60, 50},
                               {60, 25},  {60, 144}, {70.086, 60}, {75, 60}};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        recording_capture(recording, rates[i][0], rates[i][1], 0.001);
        struct clock clock = recording_recover(recording, 0);
        assert_near(clock.fps, rates[i][1], 0.01);
        assert_near(clock.tick_rate, rates[i][0], 0.01);
        assert_ticks_in_flight(recording);
        assert_int_equal(recording->notes.warnings.count, 0);
    }
}

// As when it waits a whole number of milliseconds between updates.
static void a_game_at_an_unusual_rate(void **state)
{
    struct recording *recording = *state;
    const double rates[][2] = {{18.2, 60}, {18.2, 30}, {1000.0 / 41, 60}, {1000.0 / 22, 60}};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        recording_capture(recording, rates[i][0], rates[i][1], 0.001);
        assert_near(recording_recover(recording, 0).tick_rate, rates[i][0], 0.1);
        assert_ticks_in_flight(recording);
        assert_int_equal(recording->notes.warnings.count, 0);
    }
}

static void every_sixth_tick_missing_from_a_slow_jump(void **state)
{
    struct recording *recording = *state;
    game_free(recording->game);
    recording->game = game_with(2.2, 0.07);
    recording_capture(recording, 60, 50, 0.01);
    assert_near(recording_recover(recording, 0).tick_rate, 60, 0);
}

static void a_repeat_then_a_drop(void **state)
{
    struct recording *recording = *state;
    for (int frame = 0; frame < recording->game->tick_count; frame++)
        recording_show(recording, frame - (frame % 25 == 0 && frame > 0), frame / 60.0);
    assert_near(recording_recover(recording, 0).tick_rate, 60, 0);
    assert_int_equal(recording->observations[25].tick, 24);
    assert_int_equal(recording->observations[26].tick, 26);
    assert_ticks_in_flight(recording);
}

static void a_rounded_camera_doubles_no_step(void **state)
{
    struct recording *recording = *state;
    recording_capture(recording, 60, 60, 0.001);
    const int steps_px[] = {3, 2, 3, 5, 3, 2, 2};
    for (int i = 1; i < recording->track.count; i++) {
        recording->observations[i].body_y = recording->observations[0].body_y;
        recording->observations[i].camera_y =
            recording->observations[i - 1].camera_y - (i <= 7 ? steps_px[i - 1] : 0);
    }
    recording_recover(recording, 0);
    assert_every_tick(recording);
}

static void frequent_stutters_lose_no_time(void **state)
{
    struct recording *recording = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int frame = 0; frame < recording->game->tick_count; frame++)
        recording_show(recording, frame - (frame > 0 && g_rand_double(random) < 0.2), frame / 60.0);
    assert_near(recording_recover(recording, 0).tick_rate, 60, 0);
    assert_near(recording->observations[recording->track.count - 1].tick,
                recording->game->tick_count - 1, 2);
    assert_int_equal(recording->notes.warnings.count, 0);
}

static void a_game_that_often_lags_draws_a_warning(void **state)
{
    struct recording *recording = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int tick = 0; tick<recording->game->tick_count; tick += g_rand_double(random)> 0.12)
        recording_show(recording, tick, recording->track.count / 60.0);
    recording_recover(recording, 0);
    assert_non_null(strstr(message_of(recording->notes.warnings, "timing-uneven"), "repeated"));
}

static void a_game_a_little_off_the_recorders_rate(void **state)
{
    struct recording *recording = *state;
    const double rates[] = {61.7, 57.5};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        recording_capture(recording, rates[i], 60, 0.001);
        assert_near(recording_recover(recording, 0).tick_rate, rates[i], 0.1);
        assert_ticks_in_flight(recording);
        assert_int_equal(recording->notes.warnings.count, 0);
    }
}

// The recorder takes whichever picture was drawn last, up to a tick early or late.
static void a_game_that_is_drawn_unevenly(void **state)
{
    struct recording *recording = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int frame = 0, tick = 0; tick + 3 < recording->game->tick_count; frame++) {
        int drawn = (int)(frame * 200 / 3.0 / 60 + g_rand_double_range(random, -0.6, 0.6));
        tick = MAX(tick, drawn);
        recording_show(recording, tick, frame / 60.0);
    }
    assert_near(recording_recover(recording, 0).tick_rate, 200 / 3.0, 0.01);
    assert_int_equal(recording->notes.warnings.count, 0);
    assert_true(recording->observations[60].time_sigma_ticks > 0);
}

static void a_slow_game_that_is_drawn_unevenly(void **state)
{
    struct recording *recording = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    for (int take = 0; take < 8; take++) {
        recording->track.count = 0;
        for (int frame = 0, tick = 0; tick + 3 < recording->game->tick_count; frame++) {
            tick = MAX(tick, (int)(frame * 24 / 30.0 + g_rand_double(random)));
            recording_show(recording, tick, frame / 30.0);
            recording->observations[frame].body_x = 3 * tick;
        }
        assert_near(recording_recover(recording, 0).tick_rate, 24, 0.1);
        assert_int_equal(recording->notes.warnings.count, 0);
    }
}

// A running player, in a game of about 60 ticks a second whose pictures come unevenly.
static double rate_of_uneven_game(struct recording *recording, double ticks_frame,
                                  double late_ticks, GRand *random)
{
    double fps = 60 / round(ticks_frame);
    game_free(recording->game);
    recording->game = game_with(10, 0.5);
    recording->track.count = 0;
    for (int frame = 0, tick = 0; tick + 9 < recording->game->tick_count; frame++) {
        tick = (int)(frame * ticks_frame + g_rand_double_range(random, 0, late_ticks));
        recording_show(recording, tick, frame / fps);
        recording->observations[frame].body_x = 2 * tick;
    }
    return recording_recover(recording, 0).tick_rate;
}

// Its uneven steps are much like those of a steady game at 25, 35 or 40.
static void an_uneven_game_recorded_slowly_gets_no_rate_in_between(void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int take = 0; take < 8; take++)
        assert_near(rate_of_uneven_game(*state, 2.07, 1, random), 60, 0);
    // With four ticks to a frame, none can be counted. A few takes still fit another rate by luck.
    int others = 0;
    for (int take = 0; take < 60; take++)
        others += rate_of_uneven_game(*state, 4, 3, random) != 15;
    assert_in_range(others, 0, 3);
}

static void a_game_that_keeps_to_wall_clock_time(void **state)
{
    struct recording *recording = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int frame = 0; frame < 300; frame++) {
        double drawn_ticks = frame + g_rand_double_range(random, -0.4, 0.4);
        double in_air = fmod(drawn_ticks + 45, 60);
        recording_show(recording, 0, frame / 60.0);
        recording->observations[frame].body_x = round(4 * drawn_ticks);
        recording->observations[frame].body_y = -round(MAX(in_air * (10 - in_air / 4), 0));
        recording->observations[frame].change = 40;
    }
    assert_near(recording_recover(recording, 0).tick_rate, 60, 0);
    for (int frame = 0; frame < 300; frame++) {
        const struct observation *now = &recording->observations[frame];
        assert_near(now->tick + now->phase_ticks, frame, 1e-6);
        assert_near(now->time_sigma_ticks, 0.8 / sqrt(12), 0.05);
    }
    assert_int_equal(recording->notes.warnings.count, 0);
}

static void a_gif_whose_pictures_come_early_and_late(void **state)
{
    struct recording *recording = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (int frame = 0; 3 * frame + 3 < recording->game->tick_count; frame++)
        recording_show(recording, 3 * frame + g_rand_int_range(random, 0, 3), frame / 20.0);
    assert_near(recording_recover(recording, 0).tick_rate, 20, 0);
    for (int frame = 0; frame < recording->track.count; frame++)
        assert_near(recording->observations[frame].time_sigma_ticks, 0.27, 0.15);

    recording_capture(recording, 60, 20, 0.01);
    recording_recover(recording, 0);
    assert_near(recording->observations[10].time_sigma_ticks, 0, 0);
}

static void slow_motion_is_counted_by_its_pictures(void **state)
{
    struct recording *recording = *state;
    const int slowness[] = {2, 4};
    for (size_t i = 0; i < G_N_ELEMENTS(slowness); i++) {
        recording->track.count = 0;
        for (int tick = 0; tick < recording->game->tick_count; tick++)
            for (int n = 0; n < (tick > 100 && tick < 290 ? slowness[i] : 1); n++)
                recording_show(recording, tick, recording->track.count / 60.0);
        assert_near(recording_recover(recording, 0).tick_rate, 60, 0);
        assert_ticks_in_flight(recording);
        assert_non_null(
            strstr(message_of(recording->notes.warnings, "speed-changes"), "slow motion"));
    }
}

static void a_game_drawn_at_half_rate_for_a_while_is_no_slow_motion(void **state)
{
    struct recording *recording = *state;
    for (int frame = 0; frame < recording->game->tick_count; frame++)
        recording_show(recording, frame - (frame > 100 && frame < 290 ? frame % 2 : 0),
                       frame / 60.0);
    assert_near(recording_recover(recording, 0).tick_rate, 60, 0);
    assert_ticks_in_flight(recording);
    assert_int_equal(recording->notes.warnings.count, 0);
}

static void short_rests_in_a_sparse_gif_are_no_repeats(void **state)
{
    struct recording *recording = *state;
    const int heights_px[] = {0, 0, 0, 0, 30, 49, 77, 94, 88, 75, 36};
    for (int frame = 0; frame < 66; frame++) {
        recording_show(recording, frame, frame / 10.0);
        recording->observations[frame].body_y = -heights_px[frame % G_N_ELEMENTS(heights_px)];
    }
    assert_near(recording_recover(recording, 0).tick_rate, 10, 0);
    assert_every_tick(recording);
}

static void assert_seconds_of_each_flight(const struct recording *recording, double tick_rate,
                                          double slack_s)
{
    for (int frame = 1, takeoff = 0; frame < recording->track.count; frame++) {
        if (recording->game->truth[recording->ticks[frame - 1]].grounded)
            takeoff = frame;
        int ticks = recording->observations[frame].tick - recording->observations[takeoff].tick;
        assert_near(ticks / tick_rate, (recording->ticks[frame] - recording->ticks[takeoff]) / 60.0,
                    slack_s);
    }
}

static void a_video_that_was_converted_twice_keeps_its_seconds(void **state)
{
    struct recording *recording = *state;
    const double rates[][2] = {{25, 30}, {24, 60}};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        recording->track.count = 0;
        for (int frame = 0; frame < (recording->game->tick_count - 3) * rates[i][1] / 60; frame++) {
            int picture = (int)(frame * rates[i][0] / rates[i][1] + 0.3);
            recording_show(recording, (int)(picture * 60 / rates[i][0] + 0.3), frame / rates[i][1]);
        }
        for (int given_rate = 0; given_rate <= 60; given_rate += 60) {
            double tick_rate = recording_recover(recording, given_rate).tick_rate;
            // A picture may be a period old, and the clock may start a period out.
            for (int frame = 0; frame < recording->track.count; frame++)
                assert_near(recording->observations[frame].tick / tick_rate,
                            recording->ticks[frame] / 60.0, 2 / rates[i][0]);
            assert_seconds_of_each_flight(recording, tick_rate, 1 / rates[i][0]);
            assert_int_equal(recording->notes.warnings.count, 0);
        }
    }
}

static void advice_that_was_followed_is_not_given_again(void **state)
{
    struct recording *recording = *state;
    recording_capture(recording, 100.0 / 3, 100.0 / 3, 0.01);
    clock_recover(&recording->track, (struct clock_options){.fps = 100.0 / 3}, &recording->notes);
    assert_int_equal(recording->notes.remarks.count, 0);

    recording_capture(recording, 60, 60, 0.001);
    clock_recover(&recording->track, (struct clock_options){.fps = 60, .tick_rate = 50},
                  &recording->notes);
    assert_non_null(strstr(message_of(recording->notes.warnings, "tick-rate-contradicted"),
                           "Leave --tick-rate out"));
}

static void a_given_tick_rate_is_honoured(void **state)
{
    struct recording *recording = *state;
    recording_capture(recording, 60, 30, 0.001);
    assert_near(recording_recover(recording, 0).tick_rate, 30, 0);
    assert_near(recording_recover(recording, 60).tick_rate, 60, 0);
    assert_every_tick(recording);
    assert_int_equal(recording->notes.warnings.count, 0);

    recording_capture(recording, 60, 60, 0.001);
    assert_near(recording_recover(recording, 60.0988).tick_rate, 60.0988, 0);
    assert_every_tick(recording);
    assert_near(recording_recover(recording, 50).tick_rate, 50, 0);
    assert_string_not_equal(message_of(recording->notes.warnings, "tick-rate-contradicted"), "");
}

static void a_given_rate_counts_two_ticks_for_a_picture_shown_twice(void **state)
{
    struct recording *recording = *state;
    for (int frame = 0; frame < recording->game->tick_count; frame++)
        recording_show(recording, frame - frame % 2, frame / 60.0);
    assert_near(recording_recover(recording, 60).tick_rate, 60, 0);
    assert_ticks_in_flight(recording);
    assert_int_equal(recording->notes.warnings.count, 0);
}

static void an_enlarged_games_rest_at_the_top_is_no_repeat(void **state)
{
    struct recording *recording = *state;
    recording_capture(recording, 60, 60, 0.001);
    for (int i = 0; i < recording->track.count; i++)
        recording->observations[i].body_y *= 7;
    assert_near(recording_recover(recording, 0).tick_rate, 60, 0);
    assert_every_tick(recording);
}

static void a_gif_of_30_ms_delays_looks_mislabelled(void **state)
{
    struct recording *recording = *state;
    recording_capture(recording, 100.0 / 3, 100.0 / 3, 0.01);
    assert_near(recording_recover(recording, 0).tick_rate, 33.333, 0.001);
    assert_non_null(strstr(message_of(recording->notes.warnings, "rate-mislabelled"), "--fps 30"));
}

static void tracks_too_short_to_time(void **state)
{
    struct recording *recording = *state;
    for (int count = 0; count < 4; count++) {
        assert_near(recording_recover(recording, 0).tick_rate, 60, 0);
        assert_every_tick(recording);
        recording_show(recording, count, count / 60.0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RECORDING_TEST(rounded_timestamps_give_the_true_rate),
        RECORDING_TEST(clean_captures_of_any_jump_are_left_alone),
        RECORDING_TEST(missing_and_late_frames),
        RECORDING_TEST(a_gif_that_stores_still_pictures_once),
        RECORDING_TEST(a_stall_in_flight_draws_a_warning),
        RECORDING_TEST(a_game_on_another_clock),
        RECORDING_TEST(a_game_at_an_unusual_rate),
        RECORDING_TEST(every_sixth_tick_missing_from_a_slow_jump),
        RECORDING_TEST(a_repeat_then_a_drop),
        RECORDING_TEST(a_rounded_camera_doubles_no_step),
        RECORDING_TEST(frequent_stutters_lose_no_time),
        RECORDING_TEST(a_game_that_often_lags_draws_a_warning),
        RECORDING_TEST(a_game_a_little_off_the_recorders_rate),
        RECORDING_TEST(a_game_that_is_drawn_unevenly),
        RECORDING_TEST(a_slow_game_that_is_drawn_unevenly),
        RECORDING_TEST(an_uneven_game_recorded_slowly_gets_no_rate_in_between),
        RECORDING_TEST(a_game_that_keeps_to_wall_clock_time),
        RECORDING_TEST(a_gif_whose_pictures_come_early_and_late),
        RECORDING_TEST(slow_motion_is_counted_by_its_pictures),
        RECORDING_TEST(a_game_drawn_at_half_rate_for_a_while_is_no_slow_motion),
        RECORDING_TEST(short_rests_in_a_sparse_gif_are_no_repeats),
        RECORDING_TEST(a_video_that_was_converted_twice_keeps_its_seconds),
        RECORDING_TEST(advice_that_was_followed_is_not_given_again),
        RECORDING_TEST(a_given_tick_rate_is_honoured),
        RECORDING_TEST(a_given_rate_counts_two_ticks_for_a_picture_shown_twice),
        RECORDING_TEST(an_enlarged_games_rest_at_the_top_is_no_repeat),
        RECORDING_TEST(a_gif_of_30_ms_delays_looks_mislabelled),
        RECORDING_TEST(tracks_too_short_to_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
