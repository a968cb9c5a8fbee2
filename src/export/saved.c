#include "export/saved.h"

struct export_character saved_character(const struct saved_report *report)
{
    return (struct export_character){
        report->name ? report->name : "the recording",
        report->tick_rate,
        report->yardsticks.tile_px,
        report->yardsticks.player_height_px,
        report->models,
        character_of(report->models, report->model_count, &report->steering),
        report->moves,
        report->move_count,
        report->warnings,
        &report->grade,
        report->yardsticks.tile_assumed,
        report->doubles_seen};
}

// A project is a world of its own, which an engine's physics needs to be of pixels.
struct export_target saved_project_target(const struct saved_report *report,
                                          struct export_target target)
{
    bool in_px = g_str_equal(source_ruler(report->yardsticks).symbol, "px");
    return in_px ? export_target_for(target, report->yardsticks) : target;
}
