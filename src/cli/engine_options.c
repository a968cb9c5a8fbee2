#include "cli/engine_options.h"

#include "cli/parse.h"
#include "export/dialect.h"
#include "output/seal.h"

#include <stdio.h>

static const double SMALLEST_TILE = 0.001; // in Unity a tile may be a small part of a unit

bool option_engine(const char *text, void *target, struct failure *failure)
{
    struct engine_options *options = target;
    for (int engine = 0; engine < ENGINE_COUNT; engine++) {
        if (g_ascii_strcasecmp(text, engine_info(engine)->name) == 0) {
            options->has_engine = true;
            options->target.engine = engine;
            return true;
        }
    }
    return fail_with(failure, STATUS_USAGE, "expected " ENGINE_NAMES);
}

bool option_tile_size(const char *text, void *target, struct failure *failure)
{
    return parse_number(text, SMALLEST_TILE, PARSE_MOST_PX, target, failure);
}

bool engine_options_put(const struct engine_options *options, const char *code,
                        struct failure *failure)
{
    // Also on standard output, which may be going to a file.
    g_autoptr(GBytes) sealed = seal_code(code, dialect_of(options->target.engine)->comment);
    if (options->output)
        return guard_write(options->guard, options->output, sealed, failure);
    fwrite(g_bytes_get_data(sealed, NULL), 1, g_bytes_get_size(sealed), stdout);
    return true;
}

bool engine_options_write(const struct engine_options *options, const struct export_jump *jump,
                          struct failure *failure)
{
    if (!export_check(jump, options->target, failure))
        return false;
    g_autofree char *code = export_code(jump, options->target);
    return engine_options_put(options, code, failure);
}
