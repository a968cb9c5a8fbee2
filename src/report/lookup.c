#include "report/lookup.h"

#include "base/quantile.h"
#include "base/words.h"
#include "export/export.h"
#include "report/numeral.h"

#include <math.h>

enum { STILL_FRAMES = 4 };
static const double OWN_DOUBT_SHARE = 0.03;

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
        [JUMP_FULL] = "full",     [JUMP_SHORT] = "short", [JUMP_BUMP] = "bump",
        [JUMP_DOUBLE] = "double", [JUMP_WALL] = "wall",   [JUMP_BOUNCE] = "bounce",
        [JUMP_OTHER] = "other",   [JUMP_FALL] = "fall"};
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

const struct jump *jump_typical(const struct analysis *analysis)
{
    if (analysis->has_article)
        return &analysis->jumps[analysis->article.jump];
    const struct jump *highest = NULL;
    for (int i = 0; i < analysis->jump_count; i++)
        if (analysis->jumps[i].height_px > (highest ? highest->height_px : 0))
            highest = &analysis->jumps[i];
    return highest;
}

const struct model *model_leading(const struct analysis *analysis)
{
    if (analysis->model_count == 0)
        return NULL;
    int model = analysis->has_article ? analysis->jumps[analysis->article.jump].model : NO_MODEL;
    return &analysis->models[model == NO_MODEL
                                 ? export_default_model(analysis->models, analysis->model_count)
                                 : model];
}

struct rise rise_leading(const struct analysis *analysis)
{
    const struct jump *jump = jump_typical(analysis);
    const struct model *model = model_leading(analysis);
    if (model && !analysis->has_article)
        return (struct rise){model->height_px, model->ticks_to_apex};
    return (struct rise){jump->height_px, jump->ticks_to_apex};
}

bool model_shows(const struct model *model, enum part part)
{
    const struct rule *rule = &model->rule;
    const struct estimate *estimates = model->estimates;
    if (part == PART_GRAVITY_FALL && !rule_is_steady(rule) &&
        estimate_share(estimates[part]) >
            estimate_share(estimates[PART_GRAVITY_RISE]) + OWN_DOUBT_SHARE)
        return true;
    return rule_has_value(rule, part) && !(part == PART_GRAVITY_RISE && rule_is_steady(rule));
}

enum stance { STANCE_STILL, STANCE_GROUNDED, STANCE_ANY };

static enum stance stance_at(const struct measurement *measurement, int index)
{
    const struct observation *now = &measurement->track.observations[index];
    const struct observation *before =
        &measurement->track.observations[MAX(index - STILL_FRAMES, 0)];
    if (jump_at(&measurement->analysis, now->frame))
        return STANCE_ANY;
    double moved_px = now->body_x + now->camera_x - before->body_x - before->camera_x;
    return fabs(moved_px) < 1 ? STANCE_STILL : STANCE_GROUNDED;
}

// A run may stoop and a jump may stretch, so those count only where the clip has nothing better.
double player_height_px(const struct measurement *measurement)
{
    const struct track *track = &measurement->track;
    g_autofree double *heights_px = g_new(double, track->count);
    int count = 0;
    for (enum stance stance = 0; stance <= STANCE_ANY && count < 2 * STILL_FRAMES; stance++)
        for (int i = 0; i < track->count; i++)
            if (track->observations[i].sighting == SIGHTING_SEEN &&
                stance_at(measurement, i) == stance)
                heights_px[count++] = track->observations[i].box.height;
    return count > 0 ? round(quantile(heights_px, count, 0.5)) : 0;
}

struct yardsticks measurement_yardsticks(const struct measurement *measurement)
{
    return (struct yardsticks){measurement->tiles.size_px,
                               measurement->tiles.source == TILE_ASSUMED,
                               measurement->presentation.player_height_px,
                               measurement->presentation.player_height_m,
                               measurement->positions.px_per_unit,
                               measurement->positions.unit};
}

struct ruler measurement_ruler(const struct measurement *measurement)
{
    return ruler_of(measurement->presentation.unit, measurement_yardsticks(measurement));
}

struct ruler measurement_source_ruler(const struct measurement *measurement)
{
    return source_ruler(measurement_yardsticks(measurement));
}

struct numeral source_length(const struct measurement *measurement, double px)
{
    return ruler_length(measurement_source_ruler(measurement), px);
}

char *grade_explanation(const struct grade *grade)
{
    return g_strjoin(" ", grade->reason ? grade->reason : "", grade->advice, NULL);
}

char *positions_summary(const struct positions_info *info)
{
    g_autofree char *x_name = words_printable(info->x_name);
    g_autofree char *y_name = words_printable(info->y_name);
    return g_strdup_printf("columns %s and %s, with time in %s; y grows %s (%s)", x_name, y_name,
                           info->time_unit, info->y_axis == Y_AXIS_UP ? "upwards" : "downwards",
                           info->y_axis_given ? "as given" : "by the movement; --y-axis sets it");
}

char *measurement_name(const struct measurement *measurement)
{
    if (measurement->presentation.name)
        return g_strdup(measurement->presentation.name);
    return g_path_get_basename(measurement->video_path ? measurement->video_path : "");
}

char *jump_headline(const struct measurement *measurement, const struct jump *jump)
{
    return g_strdup_printf("%s high in %s seconds%s",
                           ruler_length(measurement_ruler(measurement), jump->height_px).text,
                           numeral(jump->ticks_to_apex / measurement->clock.tick_rate, 3).text,
                           measurement->analysis.has_article ? "" : " (no full jump seen clearly)");
}

char *length_label(const struct measurement *measurement, double px)
{
    struct ruler ruler = measurement_ruler(measurement);
    if (ruler.unit == LENGTH_PX)
        return g_strdup(ruler_length(ruler, px).text);
    return g_strdup_printf("%s · %s", source_length(measurement, px).text,
                           ruler_length(ruler, px).text);
}

char *candidate_options(const struct measurement *measurement, const struct candidate *candidate)
{
    return candidate_as_options(candidate, &measurement->video.grid);
}

struct character measurement_character(const struct measurement *measurement)
{
    return character_of(measurement->analysis.models, measurement->analysis.model_count,
                        &measurement->steering);
}

GArray *track_segments(const struct track *track)
{
    GArray *segments = g_array_new(FALSE, FALSE, sizeof(struct segment));
    for (int i = 0; i < track->count; i++) {
        struct segment segment = {.first_frame = track->observations[i].frame};
        if (i == 0 || track->observations[i].cut)
            g_array_append_val(segments, segment);
        g_array_index(segments, struct segment, segments->len - 1).last_frame = segment.first_frame;
    }
    return segments;
}
