// A report from positions has its lengths in the file's own unit, but the program works in lengths
// like a game's pixels. This turns a whole report from the one into the other.
#pragma once

#include <jansson.h>

// Multiplies every length, and every speed and gravity that holds one. Tiles are left alone.
void json_scale_lengths(json_t *report, double factor);
