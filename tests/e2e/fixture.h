// A scratch folder that holds the sample clips, and the games that drew them.
#pragma once

#include "e2e/result.h"

#define ARTICLE_BOX "--sprite 80,187,16,22"
#define MEADOW_BOX "--sprite 64,138,16,22"
#define X264 LIBX264 "-preset veryfast -pix_fmt yuv420p"
#define LOSSLESS_RGB "-c:v libx264rgb -qp 0 -preset ultrafast"

// Of article.avi, meadow.avi and cavern.avi. Set for as long as the group of tests runs.
extern struct game *article, *meadow, *cavern;

// Two jumps on the spot, under a camera that zooms by this share.
struct game *two_jumps_zoomed(double zoom);

int fixture_enter(void **state);
int fixture_leave(void **state);
