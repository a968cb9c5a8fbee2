#include "cli/engine_options.h"

#include "cli/parse.h"
#include "report/file.h"

#include <stdio.h>
#include <string.h>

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
    if (options->output)
        return file_replace(options->output, code, strlen(code), failure);
    fputs(code, stdout);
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
