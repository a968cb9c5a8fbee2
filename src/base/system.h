// What Windows and the other systems do differently. Paths and text are UTF-8 on Windows.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Once, before any other work.
void system_start(void);

// Before blocks of this size come and go all through a run, so that the heap does not grow by them.
void system_expect_blocks(size_t bytes);

// Ends the program as that signal does when nothing handles it.
void system_end_by_signal(int number);

// Whether the program has a window of its own that closes with it, as when a file is dropped on it.
bool system_owns_console(void);

// With the program that the user has for its kind. Does not wait for it.
bool system_open(const char *path);
// The same for an address, in the user's browser.
bool system_open_address(const char *address);

// Bytes that nobody can guess; at most 256.
bool system_random(unsigned char *bytes, size_t size);

// Where a symbolic link leads; otherwise the same place. Free with g_free.
char *system_follow_link(const char *path);

// The same text for every name of one file or folder; NULL if there is none. Free with g_free.
char *system_file_id(const char *path);

// Calls `visit` with each name in a folder, if it can be read. GLib's listing stops at paths of 260
// characters on Windows.
void system_list_folder(const char *path, void (*visit)(const char *name, void *context),
                        void *context);

// Waits until no other run holds the folder. NULL, with errno set, if it cannot be opened.
struct folder_lock *system_lock_folder(const char *path);
// Accepts NULL.
void system_unlock_folder(struct folder_lock *lock);
