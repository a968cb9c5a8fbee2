// A small project that runs at once: a controller, a test level and a plain figure.
#pragma once

#include "export/controller.h"

bool project_has_engine(enum engine engine);

// The text of each file by its name.
GHashTable *project_files(const struct export_character *character, struct export_target target);
