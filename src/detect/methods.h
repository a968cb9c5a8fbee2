// The ways of choosing that have to look at the pictures.
#pragma once

#include "detect/detect.h"
#include "detect/watch.h"

// Each step is as detector_step, once the watch has taken the frame.
struct automatic *automatic_new(const struct grid *grid, bool wary);
void automatic_free(struct automatic *search);
bool automatic_step(struct automatic *search, const struct watch *watch,
                    const struct viewed_frame *viewed, struct box *player);
bool automatic_saw_jump(const struct automatic *search);
bool automatic_choose(struct automatic *search, struct watch *watch, struct choice *choice,
                      struct failure *failure);

// `point` is in game pixels, inside the picture.
struct point_search *point_search_new(int at_frame, struct point point);
void point_search_free(struct point_search *search);
bool point_search_step(struct point_search *search, const struct watch *watch, struct box *player);
bool point_search_choose(const struct point_search *search, struct watch *watch,
                         struct choice *choice, struct failure *failure);

bool detect_by_file(const struct detect_context *context, const char *path, struct choice *choice,
                    struct failure *failure);
