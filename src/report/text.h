// The report as text: a summary for the terminal, and report.txt, which goes on from it.
#pragma once

#include "measure.h"

// Free these with g_free. `folder` holds the report.
char *report_text_screen(const struct measurement *measurement, const char *folder);
char *report_text(const struct measurement *measurement, const char *folder);

// The jump, the two numbers to use, and the article's count.
void report_text_answer(GString *text, const struct measurement *measurement);
// The command that writes the rule as code, if there is a rule. `report` is its file or folder.
void report_text_export(GString *text, const struct measurement *measurement, const char *report);
// The rest of the article's figures, and how they differ from the rule's.
void report_text_article(GString *text, const struct measurement *measurement);

// One fitted rule's constants, its fit, and what follows from them.
void report_text_model(GString *text, const struct measurement *measurement,
                       const struct model *model);
