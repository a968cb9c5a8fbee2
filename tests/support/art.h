// The test game's pixel art. Each character of a drawing is an ink, which a theme gives a colour.
#pragma once

#include "support/game.h"

enum { ART_WIDTH_PX = 16, INK_COUNT = 128 };

enum ink {
    INK_CLEAR = '.',
    INK_OUTLINE = 'k',
    INK_WHITE = 'w',
    INK_GOLD = 'y',
    INK_BOOT = 'b',
    INK_DUST = 'p',
    INK_SHADOW = 'G',
    INK_SCARF = 't',
    INK_OTHER_SCARF = 'v',
    INK_SKY = '0', // and the next few, from the top down
    INK_SUN = 's',
    INK_STAR = '*',
    INK_CLOUD = 'u',
    INK_CLOUD_SHADE = 'U',
    INK_MOUNTAIN = 'm',
    INK_MOUNTAIN_SHADE = 'M',
    INK_HILL = 'h',
    INK_HILL_SHADE = 'H',
};

enum { SKY_BANDS = 5 };

// Rows of ART_WIDTH_PX inks.
struct drawing {
    const char *const *rows;
    int height;
};

// One drawing above another, placed on screen. Either may be empty.
struct figure {
    struct drawing top, bottom;
    struct point anchor; // the middle of the lowest row
    bool mirrored;
};

struct box figure_bounds(const struct figure *figure);
char figure_ink(const struct figure *figure, int x, int y); // within its bounds

struct figure art_player(enum game_pose pose, struct point anchor, bool mirrored);
struct figure art_portrait(struct point anchor);
struct figure art_beetle(bool steps, struct point anchor, bool mirrored);

// Empty for a character that is not scenery. Earth grows grass where it is `exposed` to the sky.
struct drawing art_tile(char tile, bool exposed);

struct rgb art_colour(enum game_theme theme, int ink);
