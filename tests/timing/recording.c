#include "timing/recording.h"

#include "support/check.h"

#include <math.h>
#include <string.h>

struct game *game_with(double launch, double gravity)
{
    struct game_options options = game_article();
    options.rule = (struct game_rule){
        .launch = launch, .gravity_rise = gravity, .gravity_fall = gravity, .release_speed = 1};
    options.script = "20 70J 23 70J 21 70J 24 9J 40 70J 20";
    return game_new(&options);
}

int recording_setup(void **state)
{
    struct recording *recording = *state = g_new0(struct recording, 1);
    recording->game = game_with(5.7, 0.26);
    recording->track.observations = recording->observations;
    return 0;
}

int recording_teardown(void **state)
{
    struct recording *recording = *state;
    game_free(recording->game);
    notes_free(&recording->notes);
    g_free(recording);
    return 0;
}

void recording_show(struct recording *recording, int tick, double time_s)
{
    int frame = recording->track.count++;
    struct point anchor = recording->game->truth[tick].anchor;
    bool moved = frame > 0 && anchor.y != recording->observations[frame - 1].body_y;
    recording->ticks[frame] = tick;
    recording->observations[frame] = (struct observation){.frame = frame,
                                                          .time_s = time_s,
                                                          .change = moved ? 40 : 1,
                                                          .sighting = SIGHTING_SEEN,
                                                          .body_x = anchor.x,
                                                          .body_y = anchor.y};
}

void recording_capture(struct recording *recording, double tick_rate, double fps, double unit_s)
{
    recording->track.count = 0;
    for (int frame = 0;; frame++) {
        int tick = (int)(frame * tick_rate / fps + 0.3);
        if (tick >= recording->game->tick_count)
            return;
        recording_show(recording, tick, round(frame / fps / unit_s) * unit_s);
    }
}

struct clock recording_recover(struct recording *recording, double tick_rate)
{
    notes_free(&recording->notes);
    return clock_recover(&recording->track, (struct clock_options){.tick_rate = tick_rate},
                         &recording->notes);
}

void assert_ticks_in_flight(const struct recording *recording)
{
    int checked = 0;
    for (int i = 1, before = -1; i < recording->track.count; i++) {
        if (recording->game->truth[recording->ticks[i]].grounded)
            before = -1;
        else if (fabs(recording->observations[i].body_y - recording->observations[i - 1].body_y) >=
                 3) {
            if (before >= 0)
                assert_int_equal(recording->observations[i].tick -
                                     recording->observations[before].tick,
                                 recording->ticks[i] - recording->ticks[before]);
            before = i;
            checked++;
        }
    }
    assert_true(checked > 10);
}

void assert_every_tick(const struct recording *recording)
{
    for (int i = 0; i < recording->track.count; i++)
        assert_int_equal(recording->observations[i].tick, recording->ticks[i]);
}

const char *message_of(struct note_list list, const char *code)
{
    for (int i = 0; i < list.count; i++)
        if (strcmp(list.items[i].code, code) == 0)
            return list.items[i].message;
    return "";
}
