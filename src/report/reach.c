#include "report/reach.h"

#include <glib.h>

const struct reach_info reach_infos[REACH_COUNT] = {
    [REACH_ALL] = {"all", "every figure"},
    [REACH_LENGTHS] = {"lengths", "heights, speeds and gravity, not times"},
    [REACH_TIMES] = {"times", "times, speeds and gravity, not heights"},
    [REACH_FOOT] = {"foot", "the foot's height and the article's figures"},
    [REACH_RULE] = {"rule", "the rule and its code"},
    [REACH_JUMPS] = {"jumps", "the jumps in those frames"},
};

enum reach warning_reach(const char *code)
{
    static const char *const codes[REACH_COUNT][8] = {
        [REACH_LENGTHS] = {"grid-unclear", "grid-stretched", "grid-changed", "scale-contradicted",
                           "video-reshaped", "zoom-across-cut"},
        [REACH_TIMES] = {"recording-stalled", "timing-uneven", "rate-unknown",
                         "tick-rate-contradicted"},
        [REACH_FOOT] = {"foot-unsure", "foot-not-pinned"},
        [REACH_RULE] = {"rule-misfit", "rule-loose", "jumps-unexplained"},
        [REACH_JUMPS] = {"video-truncated", "video-damaged", "camera-unsure", "paused-at-top",
                         "sprite-lost", "sprite-hidden", "jump-hidden"},
    };
    for (enum reach reach = 0; reach < REACH_COUNT; reach++)
        if (code && g_strv_contains(codes[reach], code))
            return reach;
    return REACH_ALL;
}
