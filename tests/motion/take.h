// Writes a track tick by tick, as a perfect tracker would see a player who does these things.
#pragma once

#include "grade/grade.h"
#include "movement/movement.h"

enum { TAKE_RATE = 60, TAKE_TILE_PX = 16, TAKE_POSES = 400, ALL_THE_WAY = 0 };

struct take {
    GArray *observations;
    GRand *random;
    double x_px, height_px;
    double speed_x_px_tick;
    // Unless it is 1, a picture shows the player part of the way from one tick to the next.
    double ticks_per_frame;
    double undrawn_ticks, drawn_height_px;
    double noise_px;
    int pose;
    // For each pose: how far the foot, and the tracker's body, are drawn above their usual place.
    int foot_lift_px[TAKE_POSES], body_lift_px[TAKE_POSES];
    int squat_px; // by how much the sprite is shorter than usual
    int air_pose; // shown from takeoff to landing
    bool flying, knows_contacts;
    bool deforms; // as in struct track
    struct notes notes;
    struct analysis analysis;
    struct grade grade;
};

// Starts with half a second of standing.
struct take take_new(void);
void take_free(struct take *take);

// A cmocka test whose state is a new take.
#define TAKE_TEST(test) cmocka_unit_test_setup_teardown(test, take_setup, take_teardown)
int take_setup(void **state);
int take_teardown(void **state);

// The frame that was written last.
int take_frame(const struct take *take);
struct observation *take_observation(const struct take *take, int frame);

void take_move(struct take *take, double rise_px_tick, int ticks);
void take_stand(struct take *take, int ticks);

// Flies on from `flight` for this many ticks, or until it comes down to `floor_px`.
void take_fly(struct take *take, const struct rule *rule, struct flight *flight, int held_ticks,
              int ticks, double floor_px);
// A jump that lands `landing_px` higher than it began, and half a second of standing. Returns the
// frame of its takeoff.
int take_jump(struct take *take, const struct rule *rule, int held_ticks, double landing_px);
// Two full jumps and two short ones.
void take_all_lengths(struct take *take, const struct rule *rule);
// Down from rest, and half a second of standing.
void take_fall(struct take *take, const struct rule *rule, double drop_px);

// Says what was beside the player in the last so many frames, and sets `knows_contacts`. With that,
// every frame tells: ground while the player is not flying, and open space on all other sides.
void take_touch(struct take *take, enum side side, enum contact contact, int frames);
// Rises for this many ticks, stops dead under a ceiling, and falls back.
int take_bump(struct take *take, const struct rule *rule, int ticks);
// Comes down on an enemy of this height and is thrown up by `launch`. Returns the bounce's takeoff.
int take_stomp(struct take *take, const struct rule *rule, double enemy_px, double launch);

// Keeps only every so many frames from `first` on, as a recording at a lower rate does.
void take_thin_out(struct take *take, int first, int stride);
// The track lasts as long as the take.
struct track take_track(struct take *take);
const struct analysis *take_analyse(struct take *take, double tick_rate);
struct steering take_steering(struct take *take);

// The interval holds the truth, and is no wider than this share of it.
void expect_within(struct estimate estimate, double truth, double share);
