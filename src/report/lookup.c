#include "report/lookup.h"

#include "base/words.h"
#include "report/numeral.h"

#include <math.h>

const struct observation *observation_at(const struct measurement *measurement, int frame)
{
    const struct track *track = &measurement->track;
    int index = track->count > 0 ? frame - track->observations[0].frame : -1;
    return index >= 0 && index < track->count ? &track->observations[index] : NULL;
}

struct heights observation_heights(const struct measurement *measurement,
                                   const struct observation *observation)
{
    if (!measurement->analysis.heights || observation->sighting == SIGHTING_LOST)
        return (struct heights){.foot_px = NAN, .body_px = NAN, .model_px = NAN};
    return measurement->analysis.heights[observation - measurement->track.observations];
}

const char *observation_status(const struct observation *observation)
{
    static const char *const names[] = {
        [SIGHTING_LOST] = "lost", [SIGHTING_INFERRED] = "inferred", [SIGHTING_SEEN] = "seen"};
    return names[observation->sighting];
}

bool observation_covers(const struct track *track, const struct observation *observation, int x,
                        int y)
{
    if (observation->pose == NO_POSE)
        return box_holds(observation->box, observation->box.x + x, observation->box.y + y);
    const struct sprite_image *pose = &track->poses[observation->pose];
    if (!box_holds((struct box){0, 0, pose->width, pose->height}, x, y))
        return false;
    int column = observation->mirrored ? pose->width - 1 - x : x;
    return pose->rgba[4 * (y * pose->width + column) + 3] != 0;
}

const char *jump_kind_name(const struct jump *jump)
{
    static const char *const names[] = {
        [JUMP_FULL] = "full",     [JUMP_SHORT] = "short",   [JUMP_BUMP] = "bump",
        [JUMP_DOUBLE] = "double", [JUMP_BOUNCE] = "bounce", [JUMP_FALL] = "fall"};
    return names[jump->kind];
}

int jump_last_frame(const struct jump *jump)
{
    return MAX(jump->takeoff_frame, MAX(jump->apex_frame, jump->landing_frame));
}

const struct jump *jump_at(const struct analysis *analysis, int frame)
{
    int started = 0; // how many have taken off by then
    for (int end = analysis->jump_count; started < end;) {
        int middle = (started + end) / 2;
        if (analysis->jumps[middle].takeoff_frame <= frame)
            started = middle + 1;
        else
            end = middle;
    }
    const struct jump *jump = started > 0 ? &analysis->jumps[started - 1] : NULL;
    return jump && frame <= jump_last_frame(jump) ? jump : NULL;
}

double jump_takeoff_row(const struct analysis *analysis, const struct jump *jump)
{
    return analysis->ground_y_px - jump->takeoff_height_px;
}

// How far from its takeoff level it came down.
static double landing_offset_px(const struct jump *jump)
{
    return jump->landing_frame == NO_FRAME ? INFINITY : fabs(jump->drop_px - jump->height_px);
}

static const struct jump *most_level_twin(const struct analysis *analysis, const struct jump *jump)
{
    const struct jump *best = jump;
    for (int i = 0; i < analysis->jump_count; i++) {
        const struct jump *other = &analysis->jumps[i];
        if (other->kind == jump->kind && other->model == jump->model &&
            other->height_px == jump->height_px && other->ticks_to_apex == jump->ticks_to_apex &&
            landing_offset_px(other) < landing_offset_px(best))
            best = other;
    }
    return best;
}

const struct jump *jump_typical(const struct analysis *analysis)
{
    if (analysis->has_article)
        return most_level_twin(analysis, &analysis->jumps[analysis->article.jump]);
    const struct jump *highest = NULL;
    for (int i = 0; i < analysis->jump_count; i++)
        if (analysis->jumps[i].height_px > (highest ? highest->height_px : 0))
            highest = &analysis->jumps[i];
    return highest;
}

char *jump_headline(const struct measurement *measurement, const struct jump *jump)
{
    double tiles = jump->height_px / measurement->tiles.size_px;
    return g_strdup_printf("%s tile%s high in %s seconds", numeral(tiles, 2).text, plural(tiles),
                           numeral(jump->ticks_to_apex / measurement->clock.tick_rate, 3).text);
}

char *length_label(const struct measurement *measurement, double px)
{
    double tiles = px / measurement->tiles.size_px;
    return g_strdup_printf("%s px · %s tile%s", numeral(px, 1).text, numeral(tiles, 2).text,
                           plural(tiles));
}

char *candidate_options(const struct measurement *measurement, const struct candidate *candidate)
{
    return candidate_as_options(candidate, &measurement->video.grid);
}
