// The options of `jumpscope measure`.
#pragma once

#include "cli/options.h"
#include "report/report.h"

struct measure_request {
    struct measure_options measure; // all but the video's path
    struct presentation presentation;
    struct operands videos;
    GArray *fixes; // of struct fix_option
    GArray *marks; // of struct mark
    const char *marks_path;
    GArray *given; // of struct given_option
    enum frames frames;
    enum clip_format animation;
    const char *folder, *debug_folder;
    struct guard guard;
    bool marks_only, join, json, quiet, open;
};

// Free it whatever the outcome.
bool measure_request_read(int argc, char **argv, struct measure_request *request,
                          struct failure *failure);
void measure_request_free(struct measure_request *request);

// The command that measures these videos in the same way, for report.html to add its fixes and
// its folder to. Free with g_free.
char *measure_request_command(const struct measure_request *request, struct operands videos);
