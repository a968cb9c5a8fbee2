#include "base/system.h"

#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#ifdef __APPLE__
#define OPENER "open"
#else
#define OPENER "xdg-open"
#endif

struct folder_lock {
    int descriptor;
};

void system_start(void)
{
#ifdef __GLIBC__
    // Left alone, glibc would hand memory back to the system and fault it in again for each frame.
    enum { KEPT_BYTES = 8 << 20, LARGEST_KEPT_BLOCK_BYTES = 3 << 20 };
    mallopt(M_MMAP_THRESHOLD, LARGEST_KEPT_BLOCK_BYTES);
    mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
#endif
    // A limit on file size then fails the write, which is reported and cleaned up after.
    signal(SIGXFSZ, SIG_IGN);
}

// glibc cannot reuse the aligned block of an uncompressed frame once a small one has settled beside
// it, so such blocks must go back to the system.
void system_expect_blocks(size_t bytes G_GNUC_UNUSED)
{
#ifdef __GLIBC__
    enum { LARGE_BYTES = 1 << 20 };
    if (bytes >= LARGE_BYTES)
        mallopt(M_MMAP_THRESHOLD, LARGE_BYTES);
#endif
}

void system_end_by_signal(int number)
{
    raise(number);
}

bool system_owns_console(void)
{
    return false;
}

bool system_open(const char *path)
{
    // From the root, so that no name is taken for an option or an address.
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    return system_open_address(whole);
}

bool system_open_address(const char *address)
{
    return g_spawn_async(NULL, (char *[]){OPENER, (char *)address, NULL}, NULL,
                         G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL |
                             G_SPAWN_STDERR_TO_DEV_NULL,
                         NULL, NULL, NULL, NULL);
}

bool system_random(unsigned char *bytes, size_t size)
{
    return getentropy(bytes, size) == 0;
}

char *system_follow_link(const char *path)
{
    char *target = realpath(path, NULL);
    return target ? target : g_strdup(path);
}

char *system_file_id(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return NULL;
    return g_strdup_printf("%jx-%jx", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

void system_list_folder(const char *path, void (*visit)(const char *name, void *context),
                        void *context)
{
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        visit(name, context);
}

struct folder_lock *system_lock_folder(const char *path)
{
    struct folder_lock lock = {open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (lock.descriptor < 0)
        return NULL;
    // Some network file systems have no locks, and are still worth writing to.
    flock(lock.descriptor, LOCK_EX);
    return g_memdup2(&lock, sizeof lock);
}

void system_unlock_folder(struct folder_lock *lock)
{
    if (lock)
        close(lock->descriptor);
    g_free(lock);
}
