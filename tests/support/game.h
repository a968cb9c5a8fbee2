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
    double acceleration, friction; // sideways, with and without a direction held
    double wall_slide;             // the fastest fall while pushing against a wall
    double wall_launch;            // of a jump off it, which leaves at the running speed
    int grace_ticks;               // for which a jump still works after a ledge
    double thrust;                 // added to the second tick's rise while the button is held
    int thrust_ticks;              // over which that fades to nothing, in equal steps
    double drag; // the share of the vertical speed that each tick takes away, before gravity
    // In place of all the above: the height after each tick of a jump. Past the table's end, and
    // off a ledge, the player falls by its last step.
    const int *heights;
    int height_count;
};

enum game_camera {
    GAME_CAMERA_FIXED,
    GAME_CAMERA_FOLLOWS, // scrolls either way when the player leaves the middle of the screen
    GAME_CAMERA_LOCKED,  // the player never moves on screen
    GAME_CAMERA_EASED,   // closes in on the player by fractions of a pixel, and never rests
    GAME_CAMERA_ROOMS,   // flips by a whole picture when the player walks out of it
};

enum game_look {
    GAME_FOX,        // rigid pixel art
    GAME_SQUASHING,  // the fox, stretched by its speed and squashed on landing, about its soles
    GAME_SOMERSAULT, // the fox, turning once about its middle in each jump
    GAME_SKELETAL,   // a robot whose limbs swing by angles
    GAME_PIECES,     // its head, trunk, hands and boots, with nothing between them
    GAME_LINE_ART,   // its bones, a pixel thick
    GAME_RECTANGLE,  // of one colour
    GAME_TWEENED,    // the fox, stretched at takeoff and squashed on landing, each for a moment
};

enum game_theme { GAME_LIGHT, GAME_DARK };

enum game_pose { GAME_STAND, GAME_STRIDE, GAME_STEP, GAME_CROUCH, GAME_RISE, GAME_FALL };

struct game_options {
    int width, height, fps;
    struct game_rule rule;
    // Steps, each a number of ticks and the keys held: Left, Right, Jump. "20 30RJ" waits for 20
    // ticks, then runs and holds jump for 30. Dash goes straight ahead in mid-air, Pause stops the
    // game under a menu, Shake shakes the picture, and Cut puts the player back at the start.
    const char *script;
    // Rows of tiles of equal length, then NULL. The last row is at the bottom of the first picture,
    // and the level repeats sideways.
    //   solid:   # earth   = brick   X crate
    //   behind:  f flowers   b bush   o a pumpkin in the player's colours
    //            O and K walls in the plain colours of its fur and its outline
    //   ahead:   | a pillar that covers the player   w a bush that covers its legs
    //   starts:  P the player   E a beetle   L a look-alike in another scarf, which hops
    //   events:  S a spring   T a lift, two tiles wide, that rises by three
    //            B a beetle that can be stomped on, and otherwise knocks the player back
    const char *const *level;
    double zoom; // the view swells by up to this share of its size and back, every four seconds
    enum game_camera camera;
    enum game_theme theme;
    enum game_look look;
    int sunk_px;                  // everyone is drawn this far into the ground
    int flicker_from, flicker_to; // from the one up to the other, odd ticks lack the player
    int hurt_from, hurt_to;       // likewise, rigid art is of one other colour within its outline
    int grow_tick;   // from this one on, unless it is 0, the player is half as large again
    bool parallax;   // otherwise the backdrop scrolls with the level
    bool status_bar; // with a running clock and a small portrait of the player
    // Draws at fractions of a pixel, with soft edges. An eased camera and a zoom imply it.
    bool smooth;
    bool dust;   // puffs at takeoff, on landing and on the run
    bool shadow; // on the ground under the player
};

// Ready-made games, to use as they are or to change.
struct game_options game_article(void); // 50 fps, still; jumps of 22 ticks and 64 pixels
struct game_options game_meadow(void);  // 60 fps, running and scrolling; full and short jumps
struct game_options game_cavern(void);  // dark; ledges, a ceiling, cover, flicker, a look-alike

struct game_options game_modern(void); // a squashing player, dust and an eased camera

// The meadow's jump, and a run that starts, stops and turns gradually, on the ground and in the
// air.
struct game_options game_with_steering(void);

enum game_event {
    GAME_EVENT_STOMP,
    GAME_EVENT_SPRING,
    GAME_EVENT_LIFT,
    GAME_EVENT_CEILING,
    GAME_EVENT_KNOCK,
    GAME_EVENT_DASH,
    GAME_EVENT_LEDGE,       // a jump in the tick after landing on one
    GAME_EVENT_OUT_OF_VIEW, // a jump through the top of the picture
    GAME_EVENT_PAUSE,       // in mid-air
    GAME_EVENT_ROOMS,       // a flip in mid-air, and a cut back to the start
    GAME_EVENT_COUNT,
};

// The meadow's rule: two full jumps and a short one on the spot, then the event.
struct game_options game_with_event(enum game_event event);

enum game_law { GAME_LAW_THRUST, GAME_LAW_DRAG, GAME_LAW_STEADY, GAME_LAW_TABLE, GAME_LAW_COUNT };

// Three full jumps and a tap on the spot, by a rule that is no parabola.
struct game_options game_with_law(enum game_law law);

// world = screen / scale + (x, y), for the corners of pixels.
struct game_view {
    double x, y, scale;
};

// How the player is bent. Each look takes what it needs.
struct game_stance {
    double x, y; // on screen: the middle of the lower edge of the soles
    double size;
    double stretch; // of the height; the width shrinks by as much
    double tween;   // what GAME_TWEENED adds to a stretch of 1
    double turn_rad, stride_rad;
    double tuck; // from 0 to 1: how far the knees are drawn up
};

// y points down. Without a zoom, world = screen + camera.
struct game_truth {
    struct point camera; // the view to the nearest pixel; (0, 0) in the first tick
    struct game_view view;
    double body_x, body_y; // in the world, with fractions: the middle of the soles
    struct point anchor;   // on screen: the same, rounded as it is drawn
    struct box box;        // on screen: the bounds of the pose
    struct point foot;     // on screen: the leftmost pixel of the pose's lowest row
    enum game_pose pose;
    bool mirrored, grounded, button;
    bool visible; // false while flicker leaves the player out
    struct game_stance stance;
    bool on_lift, dashing, paused;
    bool cut;         // the view is unrelated to that of the tick before
    int clock;        // ticks played, which leaves out pauses
    uint64_t stomped; // a bit for each column of the level whose beetle is gone
};

enum game_jump_kind {
    GAME_FULL,
    GAME_SHORT,
    GAME_BUMP,
    GAME_DOUBLE,
    GAME_DROP,
    GAME_STOMP,
    GAME_SPRING,
    GAME_KNOCK,
};

struct game_jump {
    enum game_jump_kind kind;
    int takeoff, apex, landing; // ticks; the landing is -1 if a cut or the end comes first
    int height_px;              // of the foot
    bool from_lift, dashed;
    bool left_view; // all of the player was outside the picture at some time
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
