#include "report/compare/comparison.h"

#include "base/words.h"
#include "export/export.h"
#include "report/sprite.h"

#include <math.h>

// Jumps whose heights in pixels are this close are taken to be drawn at one size.
static const double SAME_SIZE_SHARE = 0.2;

static char *label_of(const struct saved_report *reports, char *const *paths, int count, int index)
{
    const char *name = reports[index].name;
    for (int i = 0; i < count && name; i++)
        if (i != index && g_strcmp0(reports[i].name, name) == 0)
            name = NULL;
    return words_printable(name && *name ? name : paths[index]);
}

// In the report's own unit, as is the next.
static double main_height(const struct saved_report *report)
{
    int model = export_default_model(report->models, report->model_count);
    return (report->has_article ? report->height_px : report->models[model].height_px) /
           source_ruler(report->yardsticks).px;
}

static double tile_of(const struct saved_report *report)
{
    return report->yardsticks.tile_px / source_ruler(report->yardsticks).px;
}

static enum length_unit unit_without_tiles(const struct saved_report *reports, int count)
{
    bool all_alike = true;
    bool all_in_metres = true;
    for (int i = 0; i < count; i++) {
        all_alike &= g_str_equal(source_ruler(reports[i].yardsticks).symbol,
                                 source_ruler(reports[0].yardsticks).symbol);
        all_in_metres &= unit_is_known(LENGTH_METRES, reports[i].yardsticks);
    }
    return !all_alike && all_in_metres ? LENGTH_METRES : LENGTH_PX;
}

// Tiles serve when each report's tile is known. Two detections that differ over the same jump have
// only settled on different parts of the scenery.
static enum length_unit common_unit(const struct saved_report *reports, int count)
{
    for (int i = 0; i < count; i++) {
        bool other_tile = tile_of(&reports[i]) != tile_of(&reports[0]) &&
                          !(reports[i].tile_given && reports[0].tile_given);
        bool same_size =
            fabs(main_height(&reports[i]) / main_height(&reports[0]) - 1) < SAME_SIZE_SHARE;
        if (reports[i].yardsticks.tile_assumed || (count == 2 && other_tile && same_size))
            return unit_without_tiles(reports, count);
    }
    return LENGTH_TILES;
}

// As with tiles, two grids that differ over the same jump have only been read from different art.
bool compared_grids_disagree(const struct compared_report *a, const struct compared_report *b)
{
    double scale_ratio = b->saved->scale_y / a->saved->scale_y;
    return a->ruler.unit == LENGTH_PX && fabs(scale_ratio - 1) > SAME_SIZE_SHARE &&
           fabs(scale_ratio * main_height(b->saved) / main_height(a->saved) - 1) <
               SAME_SIZE_SHARE / 2;
}

// Video pixels that stand in for the game's may be of any size, as may the unit of a log.
bool compared_lengths_match(const struct compared_report *a, const struct compared_report *b)
{
    return a->ruler.unit != LENGTH_PX ||
           (a->saved->in_video_px == b->saved->in_video_px && !compared_grids_disagree(a, b) &&
            g_str_equal(a->ruler.symbol, b->ruler.symbol));
}

bool compared_tiles_are_unused(const struct compared_report *a, const struct compared_report *b)
{
    return a->ruler.unit == LENGTH_PX && tile_of(a->saved) != tile_of(b->saved) &&
           (a->saved->yardsticks.tile_assumed || b->saved->yardsticks.tile_assumed);
}

bool comparison_mixes_units(const struct comparison *comparison)
{
    bool mixed = false;
    for (int i = 1; i < comparison->report_count; i++)
        mixed |=
            !g_str_equal(comparison->reports[i].ruler.symbol, comparison->reports[0].ruler.symbol);
    return mixed;
}

struct compared_jump compared_jump_of(const struct compared_report *report, int index)
{
    const struct saved_report *saved = report->saved;
    int lead = export_default_model(saved->models, saved->model_count);
    index = index == NO_MODEL ? lead : index;
    bool lands = index < saved->model_count && saved->models[index].air_ticks < MOST_AIR_TICKS;
    return (struct compared_jump){NULL, report, lands ? &saved->models[index] : NULL,
                                  index == lead};
}

// Rules of one kind are told apart by the number that `export --model` takes.
static char *model_label(const struct compared_report *report, int index)
{
    const struct saved_report *saved = report->saved;
    const char *kind = model_kind_names[saved->models[index].kind];
    for (int i = 0; i < saved->model_count; i++)
        if (i != index && saved->models[i].kind == saved->models[index].kind)
            return g_strdup_printf("%s, %s (model %d)", report->label, kind, index);
    return g_strdup_printf("%s, %s", report->label, kind);
}

static void add_columns(GArray *jumps, const struct compared_report *report, bool all_models)
{
    const struct saved_report *saved = report->saved;
    bool several = all_models && saved->model_count > 1;
    for (int index = 0; index < (several ? saved->model_count : 1); index++) {
        struct compared_jump jump = compared_jump_of(report, several ? index : NO_MODEL);
        jump.label = several ? model_label(report, index) : g_strdup(report->label);
        g_array_append_val(jumps, jump);
    }
}

struct comparison comparison_new(const struct saved_report *reports, char *const *paths, int count,
                                 enum length_unit unit, bool all_models)
{
    if (unit == LENGTH_AUTOMATIC)
        unit = common_unit(reports, count);
    struct compared_report *compared = g_new(struct compared_report, count);
    GArray *jumps = g_array_new(FALSE, FALSE, sizeof(struct compared_jump));
    for (int i = 0; i < count; i++) {
        compared[i] =
            (struct compared_report){label_of(reports, paths, count, i), &reports[i],
                                     ruler_of(unit, reports[i].yardsticks), sprite_read(paths[i])};
        add_columns(jumps, &compared[i], all_models);
    }
    int length = (int)jumps->len;
    return (struct comparison){compared, count, (void *)g_array_free(jumps, FALSE), length, NULL};
}

void comparison_free(struct comparison *comparison)
{
    for (int i = 0; i < comparison->count; i++)
        g_free(comparison->jumps[i].label);
    for (int i = 0; i < comparison->report_count; i++) {
        g_free(comparison->reports[i].label);
        cairo_surface_destroy(comparison->reports[i].sprite);
    }
    g_free(comparison->jumps);
    g_free(comparison->reports);
    *comparison = (struct comparison){0};
}
