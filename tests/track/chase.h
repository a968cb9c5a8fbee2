// Runs the tracker on a clip of the test game, and holds the track to the game's truth.
#pragma once

#include "support/game.h"
#include "track/pass.h"

struct chase {
    struct game *game;
    struct game_frames *game_frames;
    struct track_request request;
    struct track track;
    struct notes notes;
    struct failure failure;
};

// Small and still, with a jump of 34 pixels that is over 33 ticks after the press.
struct game_options chase_stage(const char *const *level, const char *script);

// Writes the clip into the current folder. `encoding` is as for game_write_clip.
struct chase chase_record(struct game_options options, const char *encoding);
void chase_free(struct chase *chase);

// For the whole clip, with a box that is `loose_px` wider than the player on every side.
struct track_request chase_request(const struct chase *chase, int seed_frame, int loose_px);

// Each replaces the track. The second fails the test if the tracker fails.
bool chase_try(struct chase *chase, struct track_request request);
void chase_run(struct chase *chase, struct track_request request);

const struct observation *chase_observation(const struct chase *chase, int frame);

// The player is seen, with its foot on the true row and within its true width, and the camera is
// right to the pixel.
void expect_foot(const struct chase *chase, int frame);
// The same for every frame of the track.
void expect_feet(const struct chase *chase);

// In every frame, the pose is the player's drawing in its place, and takes in nothing else.
void expect_poses(const struct chase *chase);

// How many columns of the player show on screen, in front of no pillar.
int columns_in_view(const struct game *game, int frame);
