// What a saved report gives to export.
#pragma once

#include "export/controller.h"
#include "report/json_read.h"

// The report must outlive it.
struct export_character saved_character(const struct saved_report *report);
struct export_target saved_project_target(const struct saved_report *report,
                                          struct export_target target);
