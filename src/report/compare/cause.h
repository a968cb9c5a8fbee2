// One cause for several differences: a game that is drawn at another size, or runs at another
// speed.
#pragma once

#include "report/compare/findings.h"

// Such as "it runs 6% fast (...)", or NULL where there is none. Marks the findings that it
// explains. Free with g_free.
char *cause_of(GArray *findings);
