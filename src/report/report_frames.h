// The second reading of the video: one ascending pass, which serves every picture that needs it.
#pragma once

#include "page/page.h"
#include "report/folder.h"
#include "report/report.h"

// Adds the annotated frames to the draft and hands the page its own. Sets those of `pictures`
// that there are; the caller frees them, also after a failure.
bool report_frames(struct measurement *measurement, const struct report_options *options,
                   struct draft *draft, struct page *page, struct page_pictures *pictures,
                   struct failure *failure);
