// A game that is paused counts no ticks, and a player who merely halts does.
#include "support/check.h"
#include "timing/recording.h"

#include <string.h>

static void a_lag_a_drop_and_a_pause(void **state)
{
    struct recording *recording = *state;
    for (int tick = 0; tick < recording->game->tick_count; tick++) {
        int times = 1 + (tick == 25) - (tick == 118) + 90 * (tick == 215);
        for (int i = 0; i < times; i++)
            recording_show(recording, tick, recording->track.count / 60.0);
    }
    assert_near(recording_recover(recording, 0).tick_rate, 60, 0);
    assert_every_tick(recording);
    assert_non_null(strstr(message_of(recording->notes.remarks, "allowed-for"), "frames 216-305"));
}

static void record_with_pause(struct recording *recording, int paused_tick)
{
    for (int tick = 0; tick < recording->game->tick_count; tick++) {
        for (int i = 0; i < (tick == paused_tick ? 30 : 1); i++) {
            recording_show(recording, tick, recording->track.count / 60.0);
            recording->observations[recording->track.count - 1].pose =
                !recording->game->truth[tick].grounded;
        }
    }
}

static void a_pause_just_after_takeoff(void **state)
{
    struct recording *recording = *state;
    record_with_pause(recording, recording->game->jumps[0].takeoff + 1);
    recording_recover(recording, 0);
    assert_every_tick(recording);
}

static void a_pause_anywhere_in_flight_is_not_counted(void **state)
{
    struct recording *recording = *state;
    const int after_takeoff[] = {8, 20, 22, 30};
    for (size_t i = 0; i < G_N_ELEMENTS(after_takeoff); i++) {
        recording->track.count = 0;
        record_with_pause(recording, recording->game->jumps[0].takeoff + after_takeoff[i]);
        recording_recover(recording, 0);
        assert_near(recording->observations[recording->track.count - 1].tick,
                    recording->game->tick_count - 1, 1);
        assert_int_equal(recording->notes.warnings.count, 0);
    }
}

static void a_pause_at_the_top_with_a_new_pose_draws_a_warning(void **state)
{
    struct recording *recording = *state;
    record_with_pause(recording, recording->game->jumps[0].apex);
    recording->observations[recording->game->jumps[0].apex + 27].pose = 2;
    recording_recover(recording, 0);
    assert_string_not_equal(message_of(recording->notes.warnings, "timing-uneven"), "");
}

static void standing_still_between_two_changes_of_pose_is_no_pause(void **state)
{
    struct recording *recording = *state;
    recording_capture(recording, 60, 60, 0.001);
    for (int i = 1; i < recording->track.count; i++) {
        // The pose that the player stands in lies a pixel lower, and the next one lower again.
        bool stands = recording->game->truth[i - 1].grounded && recording->game->truth[i].grounded;
        recording->observations[i].pose = stands;
        recording->observations[i].body_y += stands;
    }
    int takeoff = recording->game->jumps[1].takeoff;
    recording->observations[takeoff].pose = 2;
    recording->observations[takeoff].body_y++;
    recording_recover(recording, 0);
    assert_every_tick(recording);
}

static void a_menu_that_covers_the_player_is_a_pause(void **state)
{
    struct recording *recording = *state;
    int paused = recording->game->jumps[1].takeoff + 8;
    record_with_pause(recording, paused);
    for (int frame = paused + 1; frame < paused + 29; frame++)
        recording->observations[frame].sighting = SIGHTING_LOST;
    recording->observations[paused + 1].cut = recording->observations[paused + 29].cut = true;
    recording_recover(recording, 0);
    assert_every_tick(recording);
    assert_int_equal(recording->observations[paused + 9].sighting, SIGHTING_INFERRED);
    assert_false(recording->observations[paused + 1].cut ||
                 recording->observations[paused + 29].cut);
    assert_int_equal(recording->notes.warnings.count, 0);
}

// Nothing else moves, so the picture stands as still as behind a menu.
static void a_top_out_of_sight_is_no_pause(void **state)
{
    struct recording *recording = *state;
    recording_capture(recording, 60, 60, 0.001);
    for (int frame = recording->game->jumps[1].takeoff + 11;
         frame < recording->game->jumps[1].takeoff + 34; frame++) {
        recording->observations[frame].sighting = SIGHTING_LOST;
        recording->observations[frame].change = 1;
    }
    recording_recover(recording, 0);
    assert_every_tick(recording);
}

static void a_rest_between_two_jumps_is_no_pause(void **state)
{
    struct recording *recording = *state;
    const int steps_px[] = {-1, -7, -10, -6, -9, -6, -7, -5, -7, -5, -5, -3,
                            -1, 1,  3,   4,  8,  7,  12, 8,  12, 8,  9};
    enum { REST_FRAMES = 14, JUMP_FRAMES = REST_FRAMES + G_N_ELEMENTS(steps_px) };
    for (int frame = 0, y_px = 0; frame < 4 * JUMP_FRAMES; frame++) {
        int step = frame % JUMP_FRAMES - REST_FRAMES;
        recording_show(recording, 0, frame / 24.0);
        y_px += step < 0 ? 0 : steps_px[step];
        recording->observations[frame].body_y = y_px;
        recording->observations[frame].pose = y_px != 0;
    }
    recording_recover(recording, 0);
    assert_null(strstr(message_of(recording->notes.remarks, "allowed-for"), "paused"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RECORDING_TEST(a_lag_a_drop_and_a_pause),
        RECORDING_TEST(a_pause_just_after_takeoff),
        RECORDING_TEST(a_pause_anywhere_in_flight_is_not_counted),
        RECORDING_TEST(a_pause_at_the_top_with_a_new_pose_draws_a_warning),
        RECORDING_TEST(standing_still_between_two_changes_of_pose_is_no_pause),
        RECORDING_TEST(a_menu_that_covers_the_player_is_a_pause),
        RECORDING_TEST(a_top_out_of_sight_is_no_pause),
        RECORDING_TEST(a_rest_between_two_jumps_is_no_pause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
