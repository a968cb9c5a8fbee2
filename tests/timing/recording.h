// Writes the track that a recorder would give of a game, and keeps the true tick of each frame.
#pragma once

#include "support/game.h"
#include "timing/clock.h"

enum { MOST_FRAMES = 2000 };

// A recording in the making: which tick each frame shows, and when.
struct recording {
    struct game *game;
    int ticks[MOST_FRAMES];
    struct observation observations[MOST_FRAMES];
    struct track track;
    struct notes notes;
};

// A cmocka test whose state is a new recording.
#define RECORDING_TEST(name)                                                                       \
    cmocka_unit_test_setup_teardown(name, recording_setup, recording_teardown)
struct game *game_with(double launch, double gravity);
int recording_setup(void **state);
int recording_teardown(void **state);
void recording_show(struct recording *recording, int tick, double time_s);

// A recorder on a steady clock of its own, whose timestamps come in steps of `unit_s`.
void recording_capture(struct recording *recording, double tick_rate, double fps, double unit_s);
struct clock recording_recover(struct recording *recording, double tick_rate);

// Frames that move three pixels or more must be as many ticks apart as they truly are.
void assert_ticks_in_flight(const struct recording *recording);
void assert_every_tick(const struct recording *recording);

// Empty when there is no such note.
const char *message_of(struct note_list list, const char *code);
