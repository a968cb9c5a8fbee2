#include "page/page.h"

#include "base/parallel.h"
#include "export/export.h"
#include "export/script.h"
#include "grade/warnings.h"
#include "page/bundle.h"
#include "page/crops.h"
#include "page/play_json.h"
#include "page/track_json.h"
#include "report/draw/png.h"
#include "report/json.h"
#include "report/lookup.h"
#include "report/movement_rows.h"

#include <string.h>

// With the passages' own limits, these keep the whole file under 10 MB.
enum {
    MOST_PNG_BYTES = 5500 * 1000, // base64 adds a third
    MOST_NOTES = 100,             // warnings, and remarks
    MOST_MODELS_WITH_CODE = 6,
};

struct page {
    const struct measurement *measurement;
    bool with_pictures;
    struct passages passages;
    struct crops crops;
};

struct page *page_new(const struct measurement *measurement, bool with_pictures)
{
    struct page *page = g_new0(struct page, 1);
    page->measurement = measurement;
    page->with_pictures = with_pictures;
    page->passages = passages_choose(&measurement->track, &measurement->analysis);
    if (with_pictures) {
        const struct grid *grid = &measurement->video.grid;
        struct box screen = {0, 0, grid->width, grid->height};
        page->crops = crops_plan(&measurement->track, &page->passages, screen);
    }
    return page;
}

void page_free(struct page *page)
{
    if (page)
        crops_free(&page->crops);
    g_free(page);
}

bool page_wants_frame(const struct page *page, int frame)
{
    return crops_want(&page->crops, frame);
}

void page_take_frame(struct page *page, int frame, const struct picture *picture)
{
    crops_take(&page->crops, frame, picture);
}

// The room that is left for pictures, and how many did not fit.
struct room {
    size_t bytes;
    int refused;
};

// null when there is no picture, or no room for it.
static json_t *picture_json(GBytes *png, struct room *room)
{
    size_t size = png ? g_bytes_get_size(png) : 0;
    if (size > room->bytes) {
        room->refused++;
        return json_null();
    }
    room->bytes -= size;
    return bundle_png(png);
}

// As report.json, but with only the passages' jumps, in the passages' order.
static json_t *shortened_report_json(const struct page *page)
{
    struct measurement shown = *page->measurement;
    shown.notes.warnings.count = MIN(shown.notes.warnings.count, MOST_NOTES);
    shown.notes.remarks.count = MIN(shown.notes.remarks.count, MOST_NOTES);
    json_t *report = report_json_in_px(&shown);
    json_t *jumps = json_array();
    for (int i = 0; i < page->passages.count; i++)
        if (page->passages.items[i].jump != NO_JUMP)
            json_array_append(jumps, json_array_get(json_object_get(report, "jumps"),
                                                    page->passages.items[i].jump));
    json_object_set_new(report, "jumps", jumps);
    return report;
}

static json_t *crops_json(const struct crops *crops, struct passage passage, struct room *room)
{
    json_t *list = json_array();
    for (int i = passage.first; i <= passage.last && i < crops->count; i++) {
        const struct crop *crop = &crops->items[i];
        json_array_append_new(list,
                              json_pack("{si si si si so}", "x", crop->box.x, "y", crop->box.y,
                                        "width", crop->box.width, "height", crop->box.height, "png",
                                        picture_json(crop->png, room)));
    }
    return list;
}

static json_t *passages_json(const struct page *page, struct room room)
{
    const struct measurement *measurement = page->measurement;
    json_t *list = json_array();
    for (int i = 0; i < page->passages.count; i++) {
        struct passage passage = page->passages.items[i];
        json_t *jump = passage.jump == NO_JUMP ? json_null() : json_integer(passage.jump);
        json_array_append_new(list, json_pack("{so si sb so so}", "jump", jump, "first_frame",
                                              measurement->track.observations[passage.first].frame,
                                              "shortened", passage.shortened, "columns",
                                              track_columns_json(measurement, passage), "crops",
                                              crops_json(&page->crops, passage, &room)));
    }
    return list;
}

static json_t *pose_json(const struct track *track, int index, struct room *room)
{
    const struct observation *observation = &track->observations[index];
    if (observation->sighting == SIGHTING_LOST || observation->pose == NO_POSE)
        return json_null();
    const struct sprite_image *pose = &track->poses[observation->pose];
    g_autoptr(GBytes) png = png_from_pixels(pose->rgba, pose->width, pose->height, 4);
    return json_pack("{so sb}", "png", picture_json(png, room), "mirrored", observation->mirrored);
}

// The player as drawn in the most telling jump.
static json_t *poses_json(const struct page *page, struct room *room)
{
    const struct passage *passage = &page->passages.items[0];
    if (!page->with_pictures || page->passages.count == 0 || passage->jump == NO_JUMP)
        return json_null();
    const struct track *track = &page->measurement->track;
    int quarter = (passage->last - passage->first) / 4;
    json_t *poses = json_object();
    json_object_set_new(poses, "standing", pose_json(track, passage->first, room));
    json_object_set_new(poses, "rising", pose_json(track, passage->first + quarter, room));
    json_object_set_new(poses, "falling", pose_json(track, passage->last - quarter, room));
    return poses;
}

// The code before and after the digits of a tile size that the user gives. Two sizes that differ in
// their first digit show where it stands, whatever else the text holds.
static json_t *around_tile_json(const struct export_jump *jump, enum engine engine)
{
    g_autofree char *code = export_code(jump, (struct export_target){engine, .tile_size = 1.5});
    g_autofree char *other = export_code(jump, (struct export_target){engine, .tile_size = 2.5});
    size_t start = 0;
    while (code[start] == other[start])
        start++;
    return json_pack("[s%s]", code, start, code + start + strlen("1.5"));
}

static json_t *engine_code_json(const struct export_jump *jump, enum engine engine,
                                struct yardsticks yardsticks)
{
    const struct engine_info *info = engine_info(engine);
    struct export_target target =
        export_target_for((struct export_target){.engine = engine}, yardsticks);
    struct failure refusal = {0};
    g_autofree char *code = export_check(jump, target, &refusal) ? export_code(jump, target) : NULL;
    return json_pack("{ss sf sf ss ss ss? so ss}", "name", info->name, "tile",
                     script_tile_size(target, jump->tile_px), "rate", info->default_rate, "title",
                     info->title, "file_name", info->file_name, "code", code, "around_tile",
                     code ? around_tile_json(jump, engine) : json_null(), "refusal",
                     refusal.message);
}

struct engine_codes {
    const struct export_jump *jump;
    struct yardsticks yardsticks;
    json_t *items[ENGINE_COUNT];
};

static void write_engine_code(void *context, int engine)
{
    struct engine_codes *codes = context;
    codes->items[engine] = engine_code_json(codes->jump, engine, codes->yardsticks);
}

static json_t *model_code_json(const struct measurement *measurement, int model)
{
    const struct analysis *analysis = &measurement->analysis;
    g_autofree char *source = measurement_name(measurement);
    struct export_jump jump =
        export_jump_of(source, analysis->models, analysis->model_count, model,
                       measurement->clock.tick_rate, measurement->tiles.size_px);
    jump.grade = &measurement->grade;
    jump.tile_assumed = measurement->tiles.source == TILE_ASSUMED;
    for (int i = 0; i < analysis->jump_count; i++)
        jump.doubles_seen += analysis->jumps[i].kind == JUMP_DOUBLE;
    struct engine_codes codes = {&jump, measurement_yardsticks(measurement), {0}};
    parallel_for(ENGINE_COUNT, write_engine_code, &codes);
    json_t *list = json_array();
    for (enum engine engine = 0; engine < ENGINE_COUNT; engine++)
        json_array_append_new(list, codes.items[engine]);
    return list;
}

static json_t *code_json(const struct measurement *measurement)
{
    json_t *list = json_array();
    for (int i = 0; i < MIN(measurement->analysis.model_count, MOST_MODELS_WITH_CODE); i++)
        json_array_append_new(list, model_code_json(measurement, i));
    return list;
}

static json_t *left_out_json(const struct page *page, const struct room *room)
{
    const struct notes *notes = &page->measurement->notes;
    int note_count =
        MAX(notes->warnings.count - MOST_NOTES, 0) + MAX(notes->remarks.count - MOST_NOTES, 0);
    return json_pack("{si si si si}", "jumps", page->passages.jumps_left_out, "doubts",
                     page->passages.doubts_left_out, "notes", note_count, "large_pictures",
                     room->refused);
}

// For each rule, the rows of its table.
static json_t *parts_json(const struct analysis *analysis)
{
    json_t *list = json_array();
    for (int i = 0; i < analysis->model_count; i++) {
        const struct rule *rule = &analysis->models[i].rule;
        json_t *rows = json_array();
        for (enum part part = 0; part < PART_COUNT; part++)
            if (model_shows(&analysis->models[i], part))
                json_array_append_new(rows, json_pack("{ss ss ss?}", "key", part_key(part), "label",
                                                      rule_label(rule, part), "remark",
                                                      parameter_of(part, rule->release)->remark));
        json_array_append_new(list, rows);
    }
    return list;
}

static json_t *movement_json(const struct measurement *measurement)
{
    g_autoptr(GPtrArray) rows = movement_rows(measurement);
    json_t *list = json_array();
    for (guint i = 0; i < rows->len; i++) {
        char **row = rows->pdata[i];
        json_array_append_new(list, json_pack("[sss]", row[0], row[1], row[2]));
    }
    return list;
}

static json_t *reaches_json(void)
{
    json_t *json = json_object();
    for (enum reach reach = 0; reach < REACH_COUNT; reach++)
        json_object_set_new(json, reach_infos[reach].key, json_string(reach_infos[reach].words));
    return json;
}

static json_t *rerun_json(const struct presentation *presentation)
{
    json_t *fixes = json_array();
    for (int i = 0; i < presentation->fix_count; i++) {
        const struct fix_option *fix = &presentation->fixes[i];
        json_array_append_new(
            fixes, json_pack("{si sf sf}", "frame", (int)fix->at.value, "x", fix->x, "y", fix->y));
    }
    g_autofree char *folder =
        g_utf8_make_valid(presentation->default_folder ? presentation->default_folder : "", -1);
    return json_pack("{ss ss so}", "command", presentation->command ? presentation->command : "",
                     "default_folder", folder, "fixes", fixes);
}

static json_t *ruler_json(struct ruler ruler)
{
    return json_pack("{ss sf si}", "symbol", ruler.symbol, "px", ruler.px, "decimals",
                     ruler_decimals(ruler));
}

static json_t *grade_json(const struct grade *grade)
{
    g_autofree char *reason = g_utf8_make_valid(grade->reason ? grade->reason : "", -1);
    g_autofree char *advice = g_utf8_make_valid(grade->advice ? grade->advice : "", -1);
    return json_pack("{ss ss ss}", "level", grade_names[grade->level], "reason", reason, "advice",
                     advice);
}

json_t *page_data(const struct page *page, const struct page_pictures *pictures)
{
    const struct measurement *measurement = page->measurement;
    json_t *data = json_pack("{so sb so so}", "report", shortened_report_json(page),
                             "with_pictures", page->with_pictures, "overview",
                             track_overview_json(measurement), "code", code_json(measurement));
    json_object_set_new(data, "parts", parts_json(&measurement->analysis));
    json_object_set_new(data, "ruler", ruler_json(measurement_ruler(measurement)));
    json_object_set_new(data, "source_ruler", ruler_json(measurement_source_ruler(measurement)));
    json_object_set_new(data, "grade", grade_json(&measurement->grade));
    g_autofree char *reading =
        is_from_positions(measurement) ? positions_summary(&measurement->positions) : NULL;
    json_object_set_new(data, "positions", reading ? json_string(reading) : json_null());
    json_object_set_new(data, "movement", movement_json(measurement));
    json_object_set_new(data, "play", play_json(measurement));
    json_object_set_new(data, "reaches", reaches_json());
    json_object_set_new(data, "rerun", rerun_json(&measurement->presentation));
    // Pictures take their room in this order.
    struct room room = {.bytes = MOST_PNG_BYTES};
    json_object_set_new(data, "poses", poses_json(page, &room));
    json_object_set_new(data, "strobe", picture_json(pictures->strobe, &room));
    json_object_set_new(data, "player", picture_json(pictures->player, &room));
    json_object_set_new(data, "clearance", picture_json(pictures->clearance, &room));
    json_object_set_new(data, "left_out", left_out_json(page, &room));
    json_object_set_new(data, "passages", passages_json(page, room));
    return data;
}

char *page_html(const struct page *page, const struct page_pictures *pictures)
{
    json_auto_t *data = page_data(page, pictures);
    return bundle_page("report", data);
}
