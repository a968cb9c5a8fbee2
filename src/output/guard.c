#include "output/guard.h"

#include "base/system.h"
#include "output/file.h"
#include "output/seal.h"
#include "video/sequence.h"

void guard_clear(struct guard *guard)
{
    if (guard->inputs)
        g_hash_table_unref(g_steal_pointer(&guard->inputs));
}

static void add_file(struct guard *guard, const char *path)
{
    if (!guard->inputs)
        guard->inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    char *id = system_file_id(path);
    if (id)
        g_hash_table_add(guard->inputs, id);
}

void guard_add_input(struct guard *guard, const char *path)
{
    if (!sequence_is_named_by(path)) {
        add_file(guard, path);
        return;
    }
    struct failure left_to_the_reader;
    struct sequence sequence = {0};
    sequence_find(path, &sequence, &left_to_the_reader);
    g_autoptr(GArray) stills = sequence.stills;
    for (guint i = 0; stills && i < stills->len; i++)
        add_file(guard, g_array_index(stills, struct still, i).path);
}

bool guard_is_input(const struct guard *guard, const char *path)
{
    g_autofree char *id = guard->inputs ? system_file_id(path) : NULL;
    return id && g_hash_table_contains(guard->inputs, id);
}

// An empty file, as mktemp makes, holds nothing to lose.
static bool is_sealed_or_empty(const char *path)
{
    g_autoptr(GBytes) bytes = file_contents(path);
    return bytes && (g_bytes_get_size(bytes) == 0 || seal_is_intact(bytes));
}

bool guard_check(const struct guard *guard, const char *path, bool is_ours, struct failure *failure)
{
    if (!file_exists(path))
        return true;
    if (guard_is_input(guard, path))
        return fail_with(failure, STATUS_USAGE,
                         "writing %.400s would replace the input; choose another place", path);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return fail_with(failure, STATUS_FILE,
                         "cannot write %.400s: a folder has that name; move it, or choose another "
                         "place",
                         path);
    return is_ours || guard->force || is_sealed_or_empty(path) ||
           fail_with(failure, STATUS_FILE,
                     "%.400s is there already, and may hold your own work; move it, choose another "
                     "place, or add --force to replace it",
                     path);
}

bool guard_check_single(const struct guard *guard, const char *path, struct failure *failure)
{
    return guard_check(guard, path, file_is_stream(path), failure);
}

bool guard_write(const struct guard *guard, const char *path, GBytes *sealed,
                 struct failure *failure)
{
    return guard_check_single(guard, path, failure) && file_replace(path, sealed, failure);
}
