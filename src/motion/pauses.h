// A game can stand still in mid-air and then carry on: the pause button, a hit, a slow frame.
#pragma once

#include "motion/trace.h"

// Drops the spots of such freezes and closes up the ticks.
void pauses_take_out(struct trace *trace);
