// The article's method: one parabola from a height and a time.
#pragma once

#include "motion/analysis.h"

// From the typical one of the full jumps that are marked as `whole`. False if there is none.
bool article_find(struct analysis *analysis, const bool *whole, double tick_rate, double tile_px);
