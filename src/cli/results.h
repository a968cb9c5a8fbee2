// Saving a measurement in its report's folder, and telling the user: for any command that makes
// one.
#pragma once

#include "report/report.h"

struct results_request {
    const char *folder; // folder_check it before the long work
    const struct guard *guard;
    enum frames frames;
    enum clip_format animation;
    bool quiet, open;
};

// A measurement that has not `found` a jump replaces no report that has one, and goes into a folder
// inside that report's. Leaves `failure` alone unless it fails.
bool results_save(const struct results_request *request, struct measurement *measurement,
                  bool found, struct failure *failure);

// The summary of the report, or all of it as JSON.
void results_print(const struct measurement *measurement, const char *folder, bool as_json);
// Names the page on standard error.
void results_tell_folder(const char *folder);

bool results_tracked_anything(const struct measurement *measurement);
