// A table of positions is either refused, or gives a track of finite places with a row for each
// frame.
#include "fuzz/fuzz.h"
#include "positions/positions.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct failure failure = {0};
    struct track track = {0};
    struct notes notes = {0};
    struct positions_info info;
    struct positions_options options = {.fps = size % 2 ? 60 : 0};
    bool read = positions_parse(size ? (const char *)data : "", size, &options, &track, &info,
                                &notes, &failure);
    g_assert_true(read ? info.px_per_unit > 0 && isfinite(info.px_per_unit)
                       : failure.message[0] != '\0');
    for (int i = 0; i < track.count; i++) {
        const struct observation *observation = &track.observations[i];
        g_assert_true(observation->frame == track.observations[0].frame + i);
        g_assert_true(isfinite(observation->time_s + observation->body_x + observation->body_y));
    }
    track_free(&track);
    notes_free(&notes);
    return 0;
}
