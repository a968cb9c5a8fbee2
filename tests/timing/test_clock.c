// Ticks are recovered from tracks as different recorders would show them.
#include "support/check.h"
#include "support/game.h"
#include "timing/clock.h"

#include <math.h>
#include <string.h>

enum { MOST_FRAMES = 2000 };

// A recording in the making: which tick each frame shows, and when.
struct take {
    struct game *game;
    int ticks[MOST_FRAMES];
    struct observation observations[MOST_FRAMES];
    struct track track;
    struct notes notes;
};

static struct game *game_with(double launch, double gravity)
{
    struct game_options options = game_article();
    options.rule = (struct game_rule){
        .launch = launch, .gravity_rise = gravity, .gravity_fall = gravity, .release_speed = 1};
    options.script = "20 70J 23 70J 21 70J 24 9J 40 70J 20";
    return game_new(&options);
}

static int enter(void **state)
{
    struct take *take = *state = g_new0(struct take, 1);
    take->game = game_with(5.7, 0.26);
    take->track.observations = take->observations;
    return 0;
}

static int leave(void **state)
{
    struct take *take = *state;
    game_free(take->game);
    notes_free(&take->notes);
    g_free(take);
    return 0;
}

static void show(struct take *take, int tick, double time_s)
{
    int frame = take->track.count++;
    struct point anchor = take->game->truth[tick].anchor;
    bool moved = frame > 0 && anchor.y != take->observations[frame - 1].body_y;
    take->ticks[frame] = tick;
    take->observations[frame] = (struct observation){.frame = frame,
                                                     .time_s = time_s,
                                                     .change = moved ? 40 : 1,
                                                     .sighting = SIGHTING_SEEN,
                                                     .body_x = anchor.x,
                                                     .body_y = anchor.y};
}

// A recorder on a steady clock of its own, whose timestamps come in steps of `unit_s`.
static void record(struct take *take, double tick_rate, double fps, double unit_s)
{
    take->track.count = 0;
    for (int frame = 0;; frame++) {
        int tick = (int)(frame * tick_rate / fps + 0.3);
        if (tick >= take->game->tick_count)
            return;
        show(take, tick, round(frame / fps / unit_s) * unit_s);
    }
}

static struct clock recover(struct take *take, double tick_rate)
{
    notes_free(&take->notes);
    return clock_recover(&take->track, (struct clock_options){.tick_rate = tick_rate},
                         &take->notes);
}

// Frames that move three pixels or more must be as many ticks apart as they truly are.
static void assert_ticks_in_flight(const struct take *take)
{
    int checked = 0;
    for (int i = 1, before = -1; i < take->track.count; i++) {
        if (take->game->truth[take->ticks[i]].grounded)
            before = -1;
        else if (fabs(take->observations[i].body_y - take->observations[i - 1].body_y) >= 3) {
            if (before >= 0)
                assert_int_equal(take->observations[i].tick - take->observations[before].tick,
                                 take->ticks[i] - take->ticks[before]);
            before = i;
            checked++;
        }
    }
    assert_true(checked > 10);
}

static void assert_every_tick(const struct take *take)
{
    for (int i = 0; i < take->track.count; i++)
        assert_int_equal(take->observations[i].tick, take->ticks[i]);
}

// Empty when there is no such note.
static const char *message_of(struct note_list list, const char *code)
{
    for (int i = 0; i < list.count; i++)
        if (strcmp(list.items[i].code, code) == 0)
            return list.items[i].message;
    return "";
}

static void rounded_timestamps_give_the_true_rate(void **state)
{
    struct take *take = *state;
    const double units_s[] = {1e-9, 0.001, 0.01};
    for (size_t i = 0; i < G_N_ELEMENTS(units_s); i++) {
        record(take, 60.0988, 60.0988, units_s[i]);
        struct clock clock = recover(take, 0);
        assert_near(clock.fps, 60.0988, 0.005);
        assert_near(clock.tick_rate, clock.fps, 0);
        assert_every_tick(take);
        assert_int_equal(take->notes.warnings.count, 0);
        assert_int_equal(take->notes.remarks.count, 0);
    }
}

static void clean_captures_of_any_jump_are_left_alone(void **state)
{
    struct take *take = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 20; i++) {
        double launch = g_rand_double_range(random, 1.5, 7);
        game_free(take->game);
        take->game = game_with(launch, launch / g_rand_double_range(random, 12, 34));
        record(take, 60, 60, 0.001);
        assert_near(recover(take, 0).tick_rate, 60, 0);
        assert_every_tick(take);
    }
}

static void missing_and_late_frames(void **state)
{
    struct take *take = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int tick = 0; tick < take->game->tick_count; tick++)
        if (tick % 37 != 20 && tick % 37 != 21)
            show(take, tick, (tick + g_rand_double_range(random, 0, 0.5)) / 60);
    assert_near(recover(take, 0).tick_rate, 60, 0.03);
    assert_every_tick(take);
    assert_int_equal(take->notes.warnings.count, 0);
}

static void a_gif_that_stores_still_pictures_once(void **state)
{
    struct take *take = *state;
    const struct game_truth *truth = take->game->truth;
    for (int tick = 0; tick < take->game->tick_count; tick++)
        if (tick == 0 || truth[tick].anchor.y != truth[tick - 1].anchor.y)
            show(take, tick, round(tick / 60.0988 * 100) / 100);
    assert_near(recover(take, 0).fps, 60.0988, 0.15);
    assert_ticks_in_flight(take);
    assert_int_equal(take->notes.warnings.count, 0);
}

static void a_stall_in_flight_draws_a_warning(void **state)
{
    struct take *take = *state;
    for (int tick = 0; tick < take->game->tick_count; tick++)
        if (tick < 30 || tick >= 72)
            show(take, tick, tick / 60.0);
    assert_near(recover(take, 0).tick_rate, 60, 0);
    assert_every_tick(take);
    assert_non_null(strstr(message_of(take->notes.warnings, "timing-uneven"), "frame 30"));
}

static void a_game_on_another_clock(void **state)
{
    struct take *take = *state;
    const double rates[][2] = {{60, 120}, {30, 60},  {20, 60},     {50, 60}, {60, 50},
                               {60, 25},  {60, 144}, {70.086, 60}, {75, 60}};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        record(take, rates[i][0], rates[i][1], 0.001);
        struct clock clock = recover(take, 0);
        assert_near(clock.fps, rates[i][1], 0.01);
        assert_near(clock.tick_rate, rates[i][0], 0.01);
        assert_ticks_in_flight(take);
        assert_int_equal(take->notes.warnings.count, 0);
    }
}

static void every_sixth_tick_missing_from_a_slow_jump(void **state)
{
    struct take *take = *state;
    game_free(take->game);
    take->game = game_with(2.2, 0.07);
    record(take, 60, 50, 0.01);
    assert_near(recover(take, 0).tick_rate, 60, 0);
}

static void a_repeat_then_a_drop(void **state)
{
    struct take *take = *state;
    for (int frame = 0; frame < take->game->tick_count; frame++)
        show(take, frame - (frame % 25 == 0 && frame > 0), frame / 60.0);
    assert_near(recover(take, 0).tick_rate, 60, 0);
    assert_int_equal(take->observations[25].tick, 24);
    assert_int_equal(take->observations[26].tick, 26);
    assert_ticks_in_flight(take);
}

static void a_lag_a_drop_and_a_pause(void **state)
{
    struct take *take = *state;
    for (int tick = 0; tick < take->game->tick_count; tick++) {
        int times = 1 + (tick == 25) - (tick == 118) + 90 * (tick == 215);
        for (int i = 0; i < times; i++)
            show(take, tick, take->track.count / 60.0);
    }
    assert_near(recover(take, 0).tick_rate, 60, 0);
    assert_every_tick(take);
    assert_non_null(strstr(message_of(take->notes.remarks, "allowed-for"), "frames 216-305"));
}

static void record_with_pause(struct take *take, int paused_tick)
{
    for (int tick = 0; tick < take->game->tick_count; tick++) {
        for (int i = 0; i < (tick == paused_tick ? 30 : 1); i++) {
            show(take, tick, take->track.count / 60.0);
            take->observations[take->track.count - 1].pose = !take->game->truth[tick].grounded;
        }
    }
}

static void a_pause_just_after_takeoff(void **state)
{
    struct take *take = *state;
    record_with_pause(take, take->game->jumps[0].takeoff + 1);
    recover(take, 0);
    assert_every_tick(take);
}

static void a_pause_anywhere_in_flight_is_not_counted(void **state)
{
    struct take *take = *state;
    const int after_takeoff[] = {8, 20, 22, 30};
    for (size_t i = 0; i < G_N_ELEMENTS(after_takeoff); i++) {
        take->track.count = 0;
        record_with_pause(take, take->game->jumps[0].takeoff + after_takeoff[i]);
        recover(take, 0);
        assert_near(take->observations[take->track.count - 1].tick, take->game->tick_count - 1, 1);
        assert_int_equal(take->notes.warnings.count, 0);
    }
}

static void a_pause_at_the_top_with_a_new_pose_draws_a_warning(void **state)
{
    struct take *take = *state;
    record_with_pause(take, take->game->jumps[0].apex);
    take->observations[take->game->jumps[0].apex + 27].pose = 2;
    recover(take, 0);
    assert_string_not_equal(message_of(take->notes.warnings, "timing-uneven"), "");
}

static void standing_still_between_two_changes_of_pose_is_no_pause(void **state)
{
    struct take *take = *state;
    record(take, 60, 60, 0.001);
    for (int i = 1; i < take->track.count; i++) {
        // The pose that the player stands in lies a pixel lower, and the next one lower again.
        bool stands = take->game->truth[i - 1].grounded && take->game->truth[i].grounded;
        take->observations[i].pose = stands;
        take->observations[i].body_y += stands;
    }
    int takeoff = take->game->jumps[1].takeoff;
    take->observations[takeoff].pose = 2;
    take->observations[takeoff].body_y++;
    recover(take, 0);
    assert_every_tick(take);
}

static void a_rounded_camera_doubles_no_step(void **state)
{
    struct take *take = *state;
    record(take, 60, 60, 0.001);
    const int steps_px[] = {3, 2, 3, 5, 3, 2, 2};
    for (int i = 1; i < take->track.count; i++) {
        take->observations[i].body_y = take->observations[0].body_y;
        take->observations[i].camera_y =
            take->observations[i - 1].camera_y - (i <= 7 ? steps_px[i - 1] : 0);
    }
    recover(take, 0);
    assert_every_tick(take);
}

static void frequent_stutters_lose_no_time(void **state)
{
    struct take *take = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int frame = 0; frame < take->game->tick_count; frame++)
        show(take, frame - (frame > 0 && g_rand_double(random) < 0.2), frame / 60.0);
    assert_near(recover(take, 0).tick_rate, 60, 0);
    assert_near(take->observations[take->track.count - 1].tick, take->game->tick_count - 1, 2);
    assert_int_equal(take->notes.warnings.count, 0);
}

static void a_game_that_often_lags_draws_a_warning(void **state)
{
    struct take *take = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int tick = 0; tick<take->game->tick_count; tick += g_rand_double(random)> 0.12)
        show(take, tick, take->track.count / 60.0);
    recover(take, 0);
    assert_non_null(strstr(message_of(take->notes.warnings, "timing-uneven"), "repeated"));
}

static void a_game_a_little_off_the_recorders_rate(void **state)
{
    struct take *take = *state;
    const double rates[] = {61.7, 57.5};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        record(take, rates[i], 60, 0.001);
        assert_near(recover(take, 0).tick_rate, rates[i], 0.1);
        assert_ticks_in_flight(take);
        assert_int_equal(take->notes.warnings.count, 0);
    }
}

// The recorder takes whichever picture was drawn last, up to a tick early or late.
static void a_game_that_is_drawn_unevenly(void **state)
{
    struct take *take = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int frame = 0, tick = 0; tick + 3 < take->game->tick_count; frame++) {
        int drawn = (int)(frame * 200 / 3.0 / 60 + g_rand_double_range(random, -0.6, 0.6));
        tick = MAX(tick, drawn);
        show(take, tick, frame / 60.0);
    }
    assert_near(recover(take, 0).tick_rate, 200 / 3.0, 0.01);
    assert_int_equal(take->notes.warnings.count, 0);
    assert_true(take->observations[60].time_sigma_ticks > 0);
}

static void a_game_that_keeps_to_wall_clock_time(void **state)
{
    struct take *take = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int frame = 0; frame < 300; frame++) {
        double drawn_ticks = frame + g_rand_double_range(random, -0.4, 0.4);
        double in_air = fmod(drawn_ticks + 45, 60);
        show(take, 0, frame / 60.0);
        take->observations[frame].body_x = round(4 * drawn_ticks);
        take->observations[frame].body_y = -round(MAX(in_air * (10 - in_air / 4), 0));
        take->observations[frame].change = 40;
    }
    assert_near(recover(take, 0).tick_rate, 60, 0);
    for (int frame = 0; frame < 300; frame++) {
        const struct observation *now = &take->observations[frame];
        assert_near(now->tick + now->phase_ticks, frame, 1e-6);
        assert_near(now->time_sigma_ticks, 0.8 / sqrt(12), 0.05);
    }
    assert_int_equal(take->notes.warnings.count, 0);
}

static void a_gif_whose_pictures_come_early_and_late(void **state)
{
    struct take *take = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (int frame = 0; 3 * frame + 3 < take->game->tick_count; frame++)
        show(take, 3 * frame + g_rand_int_range(random, 0, 3), frame / 20.0);
    assert_near(recover(take, 0).tick_rate, 20, 0);
    for (int frame = 0; frame < take->track.count; frame++)
        assert_near(take->observations[frame].time_sigma_ticks, 0.27, 0.15);

    record(take, 60, 20, 0.01);
    recover(take, 0);
    assert_near(take->observations[10].time_sigma_ticks, 0, 0);
}

static void slow_motion_is_counted_by_its_pictures(void **state)
{
    struct take *take = *state;
    const int slowness[] = {2, 4};
    for (size_t i = 0; i < G_N_ELEMENTS(slowness); i++) {
        take->track.count = 0;
        for (int tick = 0; tick < take->game->tick_count; tick++)
            for (int n = 0; n < (tick > 100 && tick < 290 ? slowness[i] : 1); n++)
                show(take, tick, take->track.count / 60.0);
        assert_near(recover(take, 0).tick_rate, 60, 0);
        assert_ticks_in_flight(take);
        assert_non_null(strstr(message_of(take->notes.warnings, "speed-changes"), "slow motion"));
    }
}

static void a_game_drawn_at_half_rate_for_a_while_is_no_slow_motion(void **state)
{
    struct take *take = *state;
    for (int frame = 0; frame < take->game->tick_count; frame++)
        show(take, frame - (frame > 100 && frame < 290 ? frame % 2 : 0), frame / 60.0);
    assert_near(recover(take, 0).tick_rate, 60, 0);
    assert_ticks_in_flight(take);
    assert_int_equal(take->notes.warnings.count, 0);
}

static void a_menu_that_covers_the_player_is_a_pause(void **state)
{
    struct take *take = *state;
    int paused = take->game->jumps[1].takeoff + 8;
    record_with_pause(take, paused);
    for (int frame = paused + 1; frame < paused + 29; frame++)
        take->observations[frame].sighting = SIGHTING_LOST;
    take->observations[paused + 1].cut = take->observations[paused + 29].cut = true;
    recover(take, 0);
    assert_every_tick(take);
    assert_int_equal(take->observations[paused + 9].sighting, SIGHTING_INFERRED);
    assert_false(take->observations[paused + 1].cut || take->observations[paused + 29].cut);
    assert_int_equal(take->notes.warnings.count, 0);
}

// Nothing else moves, so the picture stands as still as behind a menu.
static void a_top_out_of_sight_is_no_pause(void **state)
{
    struct take *take = *state;
    record(take, 60, 60, 0.001);
    for (int frame = take->game->jumps[1].takeoff + 11; frame < take->game->jumps[1].takeoff + 34;
         frame++) {
        take->observations[frame].sighting = SIGHTING_LOST;
        take->observations[frame].change = 1;
    }
    recover(take, 0);
    assert_every_tick(take);
}

static void a_rest_between_two_jumps_is_no_pause(void **state)
{
    struct take *take = *state;
    const int steps_px[] = {-1, -7, -10, -6, -9, -6, -7, -5, -7, -5, -5, -3,
                            -1, 1,  3,   4,  8,  7,  12, 8,  12, 8,  9};
    enum { REST_FRAMES = 14, JUMP_FRAMES = REST_FRAMES + G_N_ELEMENTS(steps_px) };
    for (int frame = 0, y_px = 0; frame < 4 * JUMP_FRAMES; frame++) {
        int step = frame % JUMP_FRAMES - REST_FRAMES;
        show(take, 0, frame / 24.0);
        y_px += step < 0 ? 0 : steps_px[step];
        take->observations[frame].body_y = y_px;
        take->observations[frame].pose = y_px != 0;
    }
    recover(take, 0);
    assert_null(strstr(message_of(take->notes.remarks, "allowed-for"), "paused"));
}

static void short_rests_in_a_sparse_gif_are_no_repeats(void **state)
{
    struct take *take = *state;
    const int heights_px[] = {0, 0, 0, 0, 30, 49, 77, 94, 88, 75, 36};
    for (int frame = 0; frame < 66; frame++) {
        show(take, frame, frame / 10.0);
        take->observations[frame].body_y = -heights_px[frame % G_N_ELEMENTS(heights_px)];
    }
    assert_near(recover(take, 0).tick_rate, 10, 0);
    assert_every_tick(take);
}

static void a_video_that_was_converted_twice(void **state)
{
    struct take *take = *state;
    const double rates[][2] = {{25, 30}, {24, 60}};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        take->track.count = 0;
        for (int frame = 0; frame < (take->game->tick_count - 3) * rates[i][1] / 60; frame++) {
            int picture = (int)(frame * rates[i][0] / rates[i][1] + 0.3);
            show(take, (int)(picture * 60 / rates[i][0] + 0.3), frame / rates[i][1]);
        }
        assert_near(recover(take, 0).tick_rate, 60, 0);
        assert_ticks_in_flight(take);
        assert_int_equal(take->notes.warnings.count, 0);
    }
}

static void advice_that_was_followed_is_not_given_again(void **state)
{
    struct take *take = *state;
    record(take, 100.0 / 3, 100.0 / 3, 0.01);
    clock_recover(&take->track, (struct clock_options){.fps = 100.0 / 3}, &take->notes);
    assert_int_equal(take->notes.remarks.count, 0);

    record(take, 60, 60, 0.001);
    clock_recover(&take->track, (struct clock_options){.fps = 60, .tick_rate = 50}, &take->notes);
    assert_non_null(strstr(message_of(take->notes.warnings, "tick-rate-contradicted"),
                           "Leave --tick-rate out"));
}

static void a_given_tick_rate_is_honoured(void **state)
{
    struct take *take = *state;
    record(take, 60, 30, 0.001);
    assert_near(recover(take, 0).tick_rate, 30, 0);
    assert_near(recover(take, 60).tick_rate, 60, 0);
    assert_every_tick(take);
    assert_int_equal(take->notes.warnings.count, 0);

    record(take, 60, 60, 0.001);
    assert_near(recover(take, 60.0988).tick_rate, 60.0988, 0);
    assert_every_tick(take);
    assert_near(recover(take, 50).tick_rate, 50, 0);
    assert_string_not_equal(message_of(take->notes.warnings, "tick-rate-contradicted"), "");
}

static void a_given_rate_counts_two_ticks_for_a_picture_shown_twice(void **state)
{
    struct take *take = *state;
    for (int frame = 0; frame < take->game->tick_count; frame++)
        show(take, frame - frame % 2, frame / 60.0);
    assert_near(recover(take, 60).tick_rate, 60, 0);
    assert_ticks_in_flight(take);
    assert_int_equal(take->notes.warnings.count, 0);
}

static void an_enlarged_games_rest_at_the_top_is_no_repeat(void **state)
{
    struct take *take = *state;
    record(take, 60, 60, 0.001);
    for (int i = 0; i < take->track.count; i++)
        take->observations[i].body_y *= 7;
    assert_near(recover(take, 0).tick_rate, 60, 0);
    assert_every_tick(take);
}

static void a_gif_of_30_ms_delays_looks_mislabelled(void **state)
{
    struct take *take = *state;
    record(take, 100.0 / 3, 100.0 / 3, 0.01);
    assert_near(recover(take, 0).tick_rate, 33.333, 0.001);
    assert_non_null(strstr(message_of(take->notes.warnings, "rate-mislabelled"), "--fps 30"));
}

static void tracks_too_short_to_time(void **state)
{
    struct take *take = *state;
    for (int count = 0; count < 4; count++) {
        assert_near(recover(take, 0).tick_rate, 60, 0);
        assert_every_tick(take);
        show(take, count, count / 60.0);
    }
}

#define clock_test(name) cmocka_unit_test_setup_teardown(name, enter, leave)

int main(void)
{
    const struct CMUnitTest tests[] = {
        clock_test(rounded_timestamps_give_the_true_rate),
        clock_test(clean_captures_of_any_jump_are_left_alone),
        clock_test(missing_and_late_frames),
        clock_test(a_gif_that_stores_still_pictures_once),
        clock_test(a_stall_in_flight_draws_a_warning),
        clock_test(a_game_on_another_clock),
        clock_test(every_sixth_tick_missing_from_a_slow_jump),
        clock_test(a_repeat_then_a_drop),
        clock_test(a_lag_a_drop_and_a_pause),
        clock_test(a_pause_just_after_takeoff),
        clock_test(a_pause_anywhere_in_flight_is_not_counted),
        clock_test(a_pause_at_the_top_with_a_new_pose_draws_a_warning),
        clock_test(standing_still_between_two_changes_of_pose_is_no_pause),
        clock_test(a_rounded_camera_doubles_no_step),
        clock_test(frequent_stutters_lose_no_time),
        clock_test(a_game_that_often_lags_draws_a_warning),
        clock_test(a_game_a_little_off_the_recorders_rate),
        clock_test(a_game_that_is_drawn_unevenly),
        clock_test(a_game_that_keeps_to_wall_clock_time),
        clock_test(a_gif_whose_pictures_come_early_and_late),
        clock_test(slow_motion_is_counted_by_its_pictures),
        clock_test(a_game_drawn_at_half_rate_for_a_while_is_no_slow_motion),
        clock_test(a_menu_that_covers_the_player_is_a_pause),
        clock_test(a_top_out_of_sight_is_no_pause),
        clock_test(a_rest_between_two_jumps_is_no_pause),
        clock_test(short_rests_in_a_sparse_gif_are_no_repeats),
        clock_test(a_video_that_was_converted_twice),
        clock_test(advice_that_was_followed_is_not_given_again),
        clock_test(a_given_tick_rate_is_honoured),
        clock_test(a_given_rate_counts_two_ticks_for_a_picture_shown_twice),
        clock_test(an_enlarged_games_rest_at_the_top_is_no_repeat),
        clock_test(a_gif_of_30_ms_delays_looks_mislabelled),
        clock_test(tracks_too_short_to_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
