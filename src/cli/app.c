// jumpscope app: measure in a browser window.
#include "app/server.h"
#include "base/system.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/terminal.h"

#include <stdio.h>

enum { CHECK_EVERY_US = 100000 };

static bool serve(struct app *app, bool opens, const atomic_int *interrupted,
                  struct failure *failure)
{
    struct server *server = server_start(app, failure);
    if (!server)
        return false;
    puts(server_address(server));
    fflush(stdout);
    if (!opens || !system_open_address(server_address(server)))
        fputs("Open that address in a browser.\n", stderr);
    fputs("jumpscope stops when you close the page, or press Ctrl-C.\n", stderr);
    while (!*interrupted && !server_is_deserted(server))
        g_usleep(CHECK_EVERY_US);
    server_stop(server);
    return true;
}

bool command_app(int argc, char **argv, struct failure *failure)
{
    bool no_open = false;
    g_auto(Guard) guard = {0};
    const struct option_row rows[] = {
        {"no-open", NULL, option_flag, &no_open, "only print the page's address", 0},
        {0},
    };
    const struct usage usage = {
        .operands = "[VIDEO]",
        .most_operands = 1,
        .about = "Measures in a browser window, where you can watch the track and correct it.\n"
                 "The results and your marks are saved in VIDEO-NAME.jumpscope as they change.\n"
                 "Only this machine can reach the page.",
        .examples = "  jumpscope app\n"
                    "  jumpscope app capture.avi\n",
        .options = rows,
        .guard = &guard,
    };
    struct operands operands;
    if (!options_parse(&usage, argc, argv, &operands, failure))
        return false;
    static struct app app;
    app.force = guard.force;
    const atomic_int *interrupted = terminal_hold_signals();
    bool done = (operands.count == 0 || app_open_file(&app, operands.words[0], failure)) &&
                serve(&app, !no_open, interrupted, failure);
    app_close(&app);
    terminal_release_signals();
    return done;
}
