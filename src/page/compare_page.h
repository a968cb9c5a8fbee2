// The page of `jumpscope compare`: the verdict, the arcs and the table.
#pragma once

#include "report/compare/verdict.h"

// Free with g_free.
char *compare_page_html(const struct comparison *comparison, const struct judgement *judgement);
