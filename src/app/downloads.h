// What the app hands over from the reports that it has saved. Each is NULL on failure.
#pragma once

#include "export/export.h"

GBytes *download_report(const char *folder, struct failure *failure);
// A ZIP archive.
GBytes *download_project(const char *folder, enum engine engine, struct failure *failure);
// The page of `jumpscope compare`.
GBytes *download_comparison(char *first_folder, char *second_folder, struct failure *failure);
