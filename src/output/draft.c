#include "output/draft.h"

#include "base/system.h"
#include "output/file.h"
#include "output/ledger.h"
#include "output/seal.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define DRAFT_FOLDER ".jumpscope-draft"

enum { FOLDER_MODE = 0777, PROBE_BYTES = 4096 };

// One name in the folder. Its files in the draft go by numbers, which keeps paths short.
struct change {
    char *name, *path;
    char *new_path;     // NULL for a removal
    char *earlier_path; // where the file that was there waits until the commit is through
    uint32_t checksum;
    bool earlier_is_aside, new_is_in_place;
};

struct draft {
    struct destination destination;
    char *path;
    char *existing_place; // the folder, or the nearest above it that was there before
    struct folder_lock *lock;
    struct ledger *ledger;

    pthread_mutex_t mutex; // for those below
    GPtrArray *changes;
    GHashTable *names; // of the changes
};

static bool is_ours(struct destination destination, const struct ledger *ledger, const char *name)
{
    return ledger_is_empty(ledger)
               ? destination.recognise && destination.recognise(destination.folder, name)
               : ledger_matches(ledger, name);
}

static bool may_write(struct destination destination, const struct ledger *ledger, const char *name,
                      struct failure *failure)
{
    g_autofree char *path = g_build_filename(destination.folder, name, NULL);
    return guard_check(destination.guard, path,
                       file_exists(path) && is_ours(destination, ledger, name), failure);
}

static char *nearest_that_exists(const char *path)
{
    char *place = g_canonicalize_filename(path, NULL);
    // On Windows, a drive may be missing too.
    while (g_access(place, F_OK) != 0 && errno == ENOENT && *g_path_skip_root(place)) {
        g_autofree char *missing = place;
        place = g_path_get_dirname(missing);
    }
    return place;
}

// Writes in a folder of its own, as a draft does: in C:\, people may make folders but no files.
// Returns 0 or an errno.
static int probe(const char *place)
{
    g_autofree char *folder = g_build_filename(place, ".jumpscope-XXXXXX", NULL);
    if (!g_mkdtemp(folder))
        return errno;
    g_autofree char *path = g_build_filename(folder, "0", NULL);
    g_autoptr(GBytes) block = g_bytes_new_take(g_malloc0(PROBE_BYTES), PROBE_BYTES);
    int error = file_write(path, block);
    g_unlink(path);
    g_rmdir(folder);
    return error;
}

bool destination_check(struct destination destination, const char *const *names,
                       struct failure *failure)
{
    g_autofree char *place = nearest_that_exists(destination.folder);
    int error = probe(place);
    if (error)
        return file_fail(destination.folder, error, failure);
    // Another run's commit would look like a change by the user.
    struct folder_lock *lock = system_lock_folder(destination.folder);
    struct ledger *ledger = ledger_read(destination.folder);
    while (*names && may_write(destination, ledger, *names, failure))
        names++;
    ledger_free(ledger);
    system_unlock_folder(lock);
    return !*names;
}

static void remove_file(const char *name, void *folder)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_unlink(path);
}

// With the files in it. Follows no link.
static void remove_folder(char *path)
{
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return;
    system_list_folder(path, remove_file, path);
    g_rmdir(path);
}

static void free_change(void *data)
{
    struct change *change = data;
    g_free(change->name);
    g_free(change->path);
    g_free(change->new_path);
    g_free(change->earlier_path);
    g_free(change);
}

static bool start(struct draft *draft)
{
    const char *folder = draft->destination.folder;
    if (g_mkdir_with_parents(folder, FOLDER_MODE) != 0)
        return false;
    draft->lock = system_lock_folder(folder);
    if (!draft->lock)
        return false;
    draft->ledger = ledger_read(folder);
    remove_folder(draft->path); // of a run that was killed
    return g_mkdir(draft->path, FOLDER_MODE) == 0 ||
           (errno == EEXIST && !g_file_test(draft->path, G_FILE_TEST_IS_SYMLINK));
}

struct draft *draft_open(struct destination destination, struct failure *failure)
{
    struct draft *draft = g_new(struct draft, 1);
    *draft = (struct draft){.destination = destination,
                            .path = g_build_filename(destination.folder, DRAFT_FOLDER, NULL),
                            .existing_place = nearest_that_exists(destination.folder),
                            .mutex = PTHREAD_MUTEX_INITIALIZER,
                            .changes = g_ptr_array_new_with_free_func(free_change),
                            .names = g_hash_table_new(g_str_hash, g_str_equal)};
    if (start(draft))
        return draft;
    file_fail(destination.folder, errno, failure);
    draft_close(draft);
    return NULL;
}

// They go only if they are empty, so only if nothing came of the run.
static void remove_folders_made(const struct draft *draft)
{
    g_autofree char *place = g_canonicalize_filename(draft->destination.folder, NULL);
    while (!g_str_equal(place, draft->existing_place) && g_rmdir(place) == 0) {
        g_autofree char *removed = place;
        place = g_path_get_dirname(removed);
    }
}

void draft_close(struct draft *draft)
{
    if (!draft)
        return;
    if (draft->lock)
        remove_folder(draft->path);
    remove_folders_made(draft);
    system_unlock_folder(draft->lock);
    ledger_free(draft->ledger);
    pthread_mutex_destroy(&draft->mutex);
    g_hash_table_unref(draft->names);
    g_ptr_array_unref(draft->changes);
    g_free(draft->path);
    g_free(draft->existing_place);
    g_free(draft);
}

static struct change *add_change(struct draft *draft, const char *name, bool writes)
{
    struct change *change = g_new(struct change, 1);
    pthread_mutex_lock(&draft->mutex);
    guint number = draft->changes->len;
    *change = (struct change){
        .name = g_strdup(name),
        .path = g_build_filename(draft->destination.folder, name, NULL),
        .new_path = writes ? g_strdup_printf("%s/%u", draft->path, number) : NULL,
        .earlier_path = g_strdup_printf("%s/%u.old", draft->path, number),
    };
    g_ptr_array_add(draft->changes, change);
    g_hash_table_add(draft->names, change->name);
    pthread_mutex_unlock(&draft->mutex);
    return change;
}

bool draft_add(struct draft *draft, const char *name, GBytes *bytes, struct failure *failure)
{
    struct change *change = add_change(draft, name, true);
    change->checksum = seal_checksum(bytes);
    int error = file_write(change->new_path, bytes);
    return !error || file_fail(change->path, error, failure);
}

bool draft_add_text(struct draft *draft, const char *name, const char *text,
                    struct failure *failure)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return draft_add(draft, name, bytes, failure);
}

void draft_remove(struct draft *draft, const char *name)
{
    g_autofree char *path = g_build_filename(draft->destination.folder, name, NULL);
    if (!g_hash_table_contains(draft->names, name) &&
        is_ours(draft->destination, draft->ledger, name) &&
        !guard_is_input(draft->destination.guard, path))
        add_change(draft, name, false);
}

// Makes the ledger the last of the changes.
static bool add_ledger(struct draft *draft, struct failure *failure)
{
    for (guint i = 0; i < draft->changes->len; i++) {
        const struct change *change = draft->changes->pdata[i];
        if (change->new_path)
            ledger_set(draft->ledger, change->name, change->checksum);
        else
            ledger_remove(draft->ledger, change->name);
    }
    if (ledger_is_empty(draft->ledger))
        return add_change(draft, LEDGER_FILE, false) != NULL;
    g_autoptr(GBytes) bytes = ledger_bytes(draft->ledger);
    return draft_add(draft, LEDGER_FILE, bytes, failure);
}

static bool move_earlier_aside(struct change *change, struct failure *failure)
{
    change->earlier_is_aside = g_rename(change->path, change->earlier_path) == 0;
    return change->earlier_is_aside || errno == ENOENT || file_fail(change->path, errno, failure);
}

static bool move_new_into_place(struct change *change, struct failure *failure)
{
    if (!change->new_path)
        return true;
    g_autofree char *parent = g_path_get_dirname(change->path);
    change->new_is_in_place = g_mkdir_with_parents(parent, FOLDER_MODE) == 0 &&
                              g_rename(change->new_path, change->path) == 0;
    return change->new_is_in_place || file_fail(change->path, errno, failure);
}

// All go out before any comes in, and the ledger goes out last and comes in first. So even a run
// that is killed here leaves the files of only one run, which the next one knows for its own.
static bool swap(GPtrArray *changes, struct failure *failure)
{
    for (guint i = 0; i < changes->len; i++)
        if (!move_earlier_aside(changes->pdata[i], failure))
            return false;
    guint ledger = changes->len - 1;
    for (guint i = 0; i < changes->len; i++)
        if (!move_new_into_place(changes->pdata[(ledger + i) % changes->len], failure))
            return false;
    return true;
}

static void swap_back(GPtrArray *changes)
{
    for (guint i = 0; i < changes->len; i++) {
        const struct change *change = changes->pdata[i];
        if (change->new_is_in_place)
            g_unlink(change->path);
    }
    for (guint i = changes->len; i-- > 0;) {
        const struct change *change = changes->pdata[i];
        if (change->earlier_is_aside)
            g_rename(change->earlier_path, change->path);
    }
}

static void remove_emptied_folders(const GPtrArray *changes)
{
    for (guint i = 0; i < changes->len; i++) {
        const struct change *change = changes->pdata[i];
        g_autofree char *parent = g_path_get_dirname(change->path);
        if (strchr(change->name, '/') && (change->earlier_is_aside || change->new_is_in_place))
            g_rmdir(parent);
    }
}

bool draft_commit(struct draft *draft, struct failure *failure)
{
    for (guint i = 0; i < draft->changes->len; i++) {
        const struct change *change = draft->changes->pdata[i];
        if (change->new_path &&
            !may_write(draft->destination, draft->ledger, change->name, failure))
            return false;
    }
    bool swapped = add_ledger(draft, failure) && swap(draft->changes, failure);
    if (!swapped)
        swap_back(draft->changes);
    remove_emptied_folders(draft->changes);
    return swapped;
}
