// The camera's table for --debug.
#pragma once

#include "base/debug_log.h"
#include "camera/view.h"

#define CAMERA_DEBUG_HEADER "frame,x,y,step_x,step_y,change,cut,in_doubt,world_layer,layers\n"

// Adds a row, unless the log is NULL. Each layer is listed as x:y:cells.
void camera_debug(struct debug_log *log, const struct viewed_frame *viewed);
