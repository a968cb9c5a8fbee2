// A small platformer that plays a script, draws any tick, and knows where its player was.
//
//     struct game_options options = game_meadow();
//     options.script = "20 50J 30 40R 8RJ 50R";
//     struct game *game = game_new(&options);
//     game_draw(game, tick, &picture);    // or game_write_clip(game, "clip.avi", NULL)
//     game->truth[tick].foot.y ...
//     game_free(game);
//
// Its physics shares nothing with src/motion, so that a mistake cannot hide in both.
#pragma once

#include "image/picture.h"

enum { GAME_TILE_PX = 16 };

// Pixels and ticks, as magnitudes. Zero leaves a part out.
struct game_rule {
    double launch; // the rise in the first tick
    double gravity_rise, gravity_fall;
    double terminal;
    double release_speed;   // without the button, upward speed is capped to this
    double release_gravity; // without the button, this is the gravity of the rise
    int hold_ticks;         // how many ticks rise at `launch` while the button is held
    double double_launch;   // of a second jump in the air
    int crouch_ticks;       // between the press and the takeoff
    double run_speed;
};

enum game_camera {
    GAME_CAMERA_FIXED,
    GAME_CAMERA_FOLLOWS, // scrolls either way when the player leaves the middle of the screen
    GAME_CAMERA_LOCKED,  // the player never moves on screen
};

enum game_theme { GAME_LIGHT, GAME_DARK };

enum game_pose { GAME_STAND, GAME_STRIDE, GAME_STEP, GAME_CROUCH, GAME_RISE, GAME_FALL };

struct game_options {
    int width, height, fps;
    struct game_rule rule;
    // Steps, each a number of ticks and the keys held: Left, Right, Jump. "20 30RJ" waits for 20
    // ticks, then runs and holds jump for 30.
    const char *script;
    // Rows of tiles of equal length, then NULL. The last row is at the bottom of the first picture,
    // and the level repeats sideways.
    //   solid:   # earth   = brick   X crate
    //   behind:  f flowers   b bush   o a pumpkin in the player's colours
    //   ahead:   | a pillar that covers the player
    //   starts:  P the player   E a beetle   L a look-alike in another scarf, which hops
    const char *const *level;
    enum game_camera camera;
    enum game_theme theme;
    bool parallax;                // otherwise the backdrop scrolls with the level
    bool status_bar;              // with a running clock and a small portrait of the player
    int sunk_px;                  // everyone is drawn this far into the ground
    int flicker_from, flicker_to; // from the one up to the other, odd ticks lack the player
};

// Ready-made games, to use as they are or to change.
struct game_options game_article(void); // 50 fps, still; jumps of 22 ticks and 64 pixels
struct game_options game_meadow(void);  // 60 fps, running and scrolling; full and short jumps
struct game_options game_cavern(void);  // dark; ledges, a ceiling, cover, flicker, a look-alike

// y points down, and world = screen + camera.
struct game_truth {
    struct point camera;   // (0, 0) in the first tick
    double body_x, body_y; // in the world, with fractions: the middle of the soles
    struct point anchor;   // on screen: the same, rounded as it is drawn
    struct box box;        // on screen: the bounds of the pose
    struct point foot;     // on screen: the leftmost pixel of the pose's lowest row
    enum game_pose pose;
    bool mirrored, grounded, button;
    bool visible; // false while flicker leaves the player out
};

enum game_jump_kind { GAME_FULL, GAME_SHORT, GAME_BUMP, GAME_DOUBLE, GAME_DROP };

struct game_jump {
    enum game_jump_kind kind;
    int takeoff, apex, landing; // ticks; the landing is -1 if the script ends first
    int height_px;              // of the foot
};

struct game {
    struct game_options options;
    struct game_truth *truth; // one for each tick
    int tick_count;
    struct game_jump *jumps;
    int jump_count;
};

// The level must outlive the game.
struct game *game_new(const struct game_options *options);
void game_free(struct game *game);

// The level's character at this pixel of the world.
char game_tile_at(const struct game_options *options, int x, int y);

// `picture` has the game's size; `rgb` has three bytes for each pixel, and no padding.
void game_draw(const struct game *game, int tick, struct picture *picture);
void game_draw_rgb(const struct game *game, int tick, uint8_t *rgb);

// `encoding` is ffmpeg's output options, such as "-c:v ffv1", or NULL for a quick lossless codec.
void game_write_clip(const struct game *game, const char *path, const char *encoding);
