// The report as text. The terminal shows its first screen, and report.txt all of it.
#pragma once

#include "measure.h"

// Free these with g_free.
char *report_text_screen(const struct measurement *measurement);
char *report_text(const struct measurement *measurement);

// The jump, and which figures to use.
void report_text_answer(GString *text, const struct measurement *measurement);
// The rest of the article's figures, and how they differ from the rule's.
void report_text_article(GString *text, const struct measurement *measurement);

// One fitted rule's constants and fit.
void report_text_model(GString *text, const struct measurement *measurement,
                       const struct model *model);
// What follows from them.
void report_text_flight(GString *text, const struct measurement *measurement,
                        const struct model *model);
