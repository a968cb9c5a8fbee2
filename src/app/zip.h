// A few small texts as one ZIP archive, uncompressed.
#pragma once

#include <glib.h>

// `files` has each text by its name.
GBytes *zip_of(GHashTable *files);
