// The layers of the test game's picture, drawn as inks at whole pixels.
#pragma once

#include "support/art.h"

struct canvas {
    const struct game *game;
    const struct game_truth *truth;
    int width, height;
    char *inks;
};

struct layer {
    void (*draw)(struct canvas *canvas, struct point scroll);
    double distance; // as a multiple of the level's, under parallax
};

// From back to front. The player goes behind the last.
enum { LAYER_COUNT = 6 };
extern const struct layer layers[LAYER_COUNT];

void layers_draw_player(struct canvas *canvas);
// The status bar and the pause menu.
void layers_draw_overlay(struct canvas *canvas);
