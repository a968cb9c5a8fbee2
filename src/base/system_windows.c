// The manifest makes UTF-8 the program's code page, so the narrow calls take any name.
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>
// It needs the types above.
#include <ntsecapi.h>

enum { LAST_SHELL_ERROR = 32 };

static UINT code_page_before;

static void restore_console(void)
{
    fflush(stdout);
    SetConsoleOutputCP(code_page_before);
}

void system_start(void)
{
    code_page_before = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
    // The progress line is redrawn with escape sequences.
    DWORD mode = 0;
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    if (GetConsoleMode(errors, &mode))
        SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    // Unbuffered, the bytes of one character would reach the console one by one.
    setvbuf(stdout, NULL, _IOFBF, BUFSIZ);
}

// raise() would exit with 3, which here means that there is nothing to measure.
void system_expect_blocks(size_t bytes)
{
    (void)bytes; // only glibc needs to know
}

void system_end_by_signal(int number)
{
    (void)number;
    exit((int)STATUS_CONTROL_C_EXIT);
}

bool system_owns_console(void)
{
    DWORD processes[2];
    return _isatty(_fileno(stdout)) && GetConsoleProcessList(processes, 2) == 1;
}

static char *whole_path(const char *path)
{
    char *whole = _fullpath(NULL, path, 0);
    return whole ? whole : _strdup(path);
}

bool system_open(const char *path)
{
    char *whole = whole_path(path);
    bool opened = system_open_address(whole);
    free(whole);
    return opened;
}

bool system_open_address(const char *address)
{
    // The shell may hand the file to an extension, which needs COM.
    HRESULT com = CoInitializeEx(NULL, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
    bool opened =
        (INT_PTR)ShellExecuteA(NULL, NULL, address, NULL, NULL, SW_SHOWNORMAL) > LAST_SHELL_ERROR;
    if (SUCCEEDED(com))
        CoUninitialize();
    return opened;
}

bool system_random(unsigned char *bytes, size_t size)
{
    return RtlGenRandom(bytes, (ULONG)size);
}

char *system_follow_link(const char *path)
{
    return _strdup(path); // only an administrator can make one
}

// Only the wide calls take a path of over 260 characters.
static wchar_t *wide_path(const char *path, const wchar_t *ending)
{
    int length = MultiByteToWideChar(CP_UTF8, 0, path, -1, NULL, 0);
    wchar_t *wide = calloc(length + wcslen(ending) + 1, sizeof *wide);
    if (!wide)
        abort();
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, length);
    return wcscat(wide, ending);
}

void system_list_folder(const char *path, void (*visit)(const char *name, void *context),
                        void *context)
{
    wchar_t *pattern = wide_path(path, L"\\*");
    WIN32_FIND_DATAW found;
    HANDLE listing = FindFirstFileW(pattern, &found);
    free(pattern);
    if (listing == INVALID_HANDLE_VALUE)
        return;
    do {
        char name[3 * MAX_PATH];
        if (WideCharToMultiByte(CP_UTF8, 0, found.cFileName, -1, name, sizeof name, NULL, NULL) &&
            strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            visit(name, context);
    } while (FindNextFileW(listing, &found));
    FindClose(listing);
}

char *system_file_id(const char *path)
{
    wchar_t *wide = wide_path(path, L"");
    HANDLE file = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    free(wide);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    BY_HANDLE_FILE_INFORMATION identity;
    bool known = GetFileInformationByHandle(file, &identity);
    CloseHandle(file);
    if (!known)
        return NULL;
    char id[MAX_PATH];
    snprintf(id, sizeof id, "%lx-%lx-%lx", identity.dwVolumeSerialNumber, identity.nFileIndexHigh,
             identity.nFileIndexLow);
    return _strdup(id);
}

// A folder cannot be locked, so a mutex is named after it.
struct folder_lock *system_lock_folder(const char *path)
{
    char *id = system_file_id(path);
    HANDLE mutex = NULL;
    if (id) {
        char name[MAX_PATH];
        snprintf(name, sizeof name, "jumpscope-%s", id);
        mutex = CreateMutexA(NULL, FALSE, name);
    }
    free(id);
    if (mutex)
        WaitForSingleObject(mutex, INFINITE);
    else
        errno = EACCES;
    return mutex;
}

void system_unlock_folder(struct folder_lock *lock)
{
    if (lock && ReleaseMutex(lock))
        CloseHandle(lock);
}
