// Where the player was in each frame. Lengths are game pixels, y down; world = screen + camera.
#pragma once

#include "base/geometry.h"

enum sighting { SIGHTING_LOST, SIGHTING_INFERRED, SIGHTING_SEEN };

enum { NO_POSE = -1 };

// The headroom lies just beyond what is over the player.
enum side { SIDE_UNDER, SIDE_OVER, SIDE_LEFT, SIDE_RIGHT, SIDE_HEADROOM, SIDE_COUNT };
// What is just outside the player on one side: open space, something fixed, or something that
// moves.
enum contact { CONTACT_UNKNOWN, CONTACT_NOTHING, CONTACT_LEVEL, CONTACT_THING };

static inline bool contact_is_solid(enum contact contact)
{
    return contact == CONTACT_LEVEL || contact == CONTACT_THING;
}

struct observation {
    int frame;
    int tick; // from the first observation: a repeated picture keeps it, a missing one skips it
    // From -0.5 to 0.5: how much later than `tick` the picture's moment lies. It is 0 unless the
    // game keeps to wall-clock time, or the picture is a blend of two.
    double phase_ticks;
    float time_sigma_ticks; // the doubt in that moment; 0 for a capture that is locked to the ticks
    double time_s;

    double camera_x, camera_y; // scroll since the first observation
    double log_zoom, turn_rad; // of the scenery on screen, against the frame where tracking began
    float change;              // struct flow's measure of difference from the frame before
    bool cut;                  // a new scene: the world is unrelated to that of the frame before
    bool camera_in_doubt;
    bool scenery_leaps; // see flips.h

    enum sighting sighting; // the fields below are unknown when it is lost
    double foot_x, foot_y;  // on screen
    // On screen: a point that is fixed in each pose. Poses are lined up by their looks, so it may
    // step by a pixel or two when the pose changes. Fractional for smooth art and noisy video.
    double body_x, body_y;
    // The standard deviation of body_y beyond whole-pixel rounding: 0 for an exact match of rigid
    // pixel art, and more with noise, cover and changes of shape.
    float sigma_px;
    struct box box;                     // on screen: the bounds of the pose as drawn
    int pose;                           // index into the track's poses, or NO_POSE
    bool mirrored;                      // the pose is flipped left to right within `box`
    bool fixed;                         // the user gave this foot
    bool left_out;                      // lost only because the user wants it so
    bool in_full_jump;                  // by the user's word
    float match;                        // 0 to 1: how much of the pose was found in the picture
    unsigned char contacts[SIDE_COUNT]; // of enum contact
};

// One drawing of the player, cut out.
struct sprite_image {
    int width, height;
    unsigned char *rgba; // alpha is 0 or 255
};

struct track {
    struct observation *observations; // one for each frame measured, in order and without gaps
    int count;
    struct sprite_image *poses;
    int pose_count;
    // False when the sprite repeats pixel for pixel, so that positions are the game's own rounding.
    // True for lossy video and smooth art, where they carry noise as well.
    bool noisy;
    // The sprite squashes, turns or is posed by a skeleton. A pose then says little of the body's
    // offset, and each foot comes from its own frame's outline.
    bool deforms;
};

void track_free(struct track *track);
