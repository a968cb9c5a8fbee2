#include "base/system.h"
#include "base/words.h"
#include "cli/commands.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

static const struct command {
    const char *name;
    bool (*run)(int argc, char **argv, struct failure *failure);
    const char *summary;
} commands[] = {
    {"app", command_app, "measure in a browser window, and correct the track there"},
    {"measure", command_measure, "track the player, fit the jump and write the report"},
    {"fit", command_fit, "write the same report from a table of positions, with no video"},
    {"frame", command_frame, "write one enlarged frame with rulers, to read off a box"},
    {"pick", command_pick, "write a page on which to mark the player"},
    {"design", command_design, "work out gravity and velocity from a height and a time"},
    {"export", command_export, "write a measured jump as code for your engine"},
    {"compare", command_compare, "say whether measured jumps match, and show them side by side"},
    {"replay", command_replay, "press a table of keys on the fitted rules"},
    {0},
};

static void print_help(void)
{
    puts("Usage: jumpscope COMMAND [options]\n"
         "       jumpscope VIDEO [options]    (the same as `measure`)\n"
         "\n"
         "Measures how a platformer's jump works, from nothing but a recording.\n"
         "\n"
         "Commands:");
    for (const struct command *command = commands; command->name; command++)
        printf("  %-9s %s\n", command->name, command->summary);
    puts("\n"
         "Examples:\n"
         "  jumpscope app\n"
         "  jumpscope measure capture.avi\n"
         "  jumpscope measure capture.avi --sprite 44,186,16,23\n"
         "  jumpscope export capture.jumpscope/report.json --engine godot4\n"
         "  jumpscope design --height 4 --time 0.44\n"
         "\n"
         "`jumpscope COMMAND --help` lists its options, and --version gives the version.\n"
         "\n"
         "Exit status: 0 done, 1 a file could not be read or written, 2 wrong usage,\n"
         "3 nothing to measure, 4 `compare --check` found a difference.");
}

// Dropped files come with no terminal to read and no folder of the user's choosing.
static bool measure_files(int argc, char **argv, struct failure *failure)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_ptr_array_add(words, "measure");
    if (system_owns_console() && g_path_is_absolute(argv[0])) {
        g_autofree char *folder = g_path_get_dirname(argv[0]);
        if (g_chdir(folder) == 0)
            g_ptr_array_add(words, "--open");
    }
    for (int i = 0; i <= argc; i++)
        g_ptr_array_add(words, argv[i]);
    return command_measure((int)words->len - 1, (char **)words->pdata, failure);
}

static bool run_command(int argc, char **argv, struct failure *failure)
{
    for (const struct command *command = commands; command->name; command++)
        if (g_str_equal(argv[0], command->name))
            return command->run(argc, argv, failure);
    // No command has a dot, a folder or a star in it, so a mistyped file is still reported as a
    // file.
    if (g_file_test(argv[0], G_FILE_TEST_EXISTS) ||
        (argv[0][0] != '-' && strpbrk(argv[0], "./\\*")))
        return measure_files(argc, argv, failure);
    return fail_with(failure, STATUS_USAGE, "unknown command '%s'; see `jumpscope --help`",
                     argv[0]);
}

static bool run(int argc, char **argv, struct failure *failure)
{
    if (argc < 2 && system_owns_console())
        return command_app(1, (char *[]){"app", NULL}, failure);
    if (argc < 2)
        return fail_with(failure, STATUS_USAGE,
                         "no command: try `jumpscope measure VIDEO`, or see `jumpscope --help`");
    const char *first = argv[1];
    if (g_str_equal(first, "help") && argc > 2)
        return run_command(2, (char *[]){argv[2], "--help", NULL}, failure);
    if (g_str_equal(first, "--help") || g_str_equal(first, "-h") || g_str_equal(first, "help"))
        print_help();
    else if (g_str_equal(first, "--version"))
        puts("jumpscope " JUMPSCOPE_VERSION);
    else
        return run_command(argc - 1, argv + 1, failure);
    return true;
}

int main(int argc, char **argv)
{
    system_start();
    g_set_prgname(argv[0]);
    struct failure failure = {0};
    enum status status = run(argc, argv, &failure) ? STATUS_DONE : failure.status;
    errno = EIO; // for a write that failed before now, and whose cause is lost
    if (fflush(stdout) != 0 || ferror(stdout)) {
        status = STATUS_FILE;
        fail_with(&failure, status, "cannot write to standard output: %s", strerror(errno));
    }
    if (status != STATUS_DONE) {
        g_autofree char *message = words_printable(failure.message);
        fprintf(stderr, "jumpscope: %s\n", message);
    }
    if (status != STATUS_DONE && system_owns_console()) {
        fputs("Press Enter to close.\n", stderr);
        getchar();
    }
    return (int)status;
}
