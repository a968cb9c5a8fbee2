#include "export/scale.h"

#include "base/words.h"

#include <math.h>

// How far down Godot 3 looks for the floor that a body was on.
static const double SNAP_TILES = 0.5;

struct scale scale_of(struct export_target target, double tile_px)
{
    const struct dialect *dialect = dialect_of(target.engine);
    double tile_size = target.tile_size > 0 ? target.tile_size : dialect->world_units ? 1 : tile_px;
    return (struct scale){dialect, target.rate > 0 ? target.rate : dialect->info.default_rate,
                          tile_size, tile_size / tile_px, target.unit};
}

double scale_value(const struct scale *scale, const struct rule *rule, enum part part)
{
    if (part == PART_HOLD)
        return fmax(rule->hold_ticks - 1, 0) / scale->rate;
    if (part == PART_THRUST_TICKS)
        return rule->thrust_ticks / scale->rate;
    if (part == PART_DRAG)
        return rule->drag * scale->rate;
    return rule->values[part] *
           unit_factor(parameter_of(part, rule->release)->unit, scale->units_per_px, scale->rate);
}

GHashTable *scale_new_values(const struct scale *scale)
{
    GHashTable *values = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_hash_table_insert(values, "rate", dialect_number(scale->dialect, scale->rate));
    g_hash_table_insert(values, "snap", g_strdup_printf("%g", scale->tile_size * SNAP_TILES));
    g_hash_table_insert(values, (char *)scale->dialect->info.name, g_strdup(""));
    return values;
}

void scale_set_table(const struct scale *scale, const struct rule *rule, GHashTable *values)
{
    g_autofree double *speeds = g_new(double, rule->table_ticks);
    for (int row = 0; row < rule->table_ticks; row++)
        speeds[row] = (rule->table_px[row] - (row ? rule->table_px[row - 1] : 0)) *
                      scale->units_per_px * scale->rate;
    g_hash_table_insert(values, "table", dialect_rows(scale->dialect, speeds, rule->table_ticks));
    g_hash_table_insert(values, "rows", g_strdup_printf("%d", rule->table_ticks));
}

void scale_append_arc(GString *text, const struct scale *scale, const struct stepped_rule *stepped)
{
    struct summary arc = retime_arc(stepped, MOST_AIR_TICKS);
    double height = arc.height_px * scale->units_per_px;
    if (scale->unit)
        g_string_append_printf(text, "%.4g %s", height, scale->unit);
    else
        g_string_append_printf(text, "%.2f tiles", height / scale->tile_size);
    if (!scale->unit && !scale->dialect->world_units)
        g_string_append_printf(text, " (%.1f px)", height);
    g_string_append_printf(text, " in %.2f s", arc.ticks_to_apex / scale->rate);
}

void scale_append_units(GString *text, const struct scale *scale)
{
    const struct dialect *dialect = scale->dialect;
    if (scale->unit)
        g_string_append_printf(text, "\n%s Lengths in %s, as in the positions, and seconds, y %s.",
                               dialect->comment, scale->unit, dialect->world_units ? "up" : "down");
    else if (dialect->world_units)
        g_string_append_printf(text, "\n%s Units and seconds, y up, %g unit%s to a tile.",
                               dialect->comment, scale->tile_size, plural(scale->tile_size));
    else
        g_string_append_printf(text, "\n%s Pixels and seconds, y down, %g px to a tile.",
                               dialect->comment, scale->tile_size);
    if (dialect->rate_setting)
        g_string_append_printf(text, "\n%s For %g physics steps a second (%s).", dialect->comment,
                               scale->rate, dialect->rate_setting);
}
