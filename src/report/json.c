#include "report/json.h"

#include "grade/warnings.h"
#include "output/file.h"
#include "report/advice.h"
#include "report/json_lengths.h"
#include "report/lookup.h"

#include <math.h>
#include <stdlib.h>

// Enough to write every 16.16 fixed-point speed to a thousandth of its last bit.
enum { SIGNIFICANT_DIGITS = 10 };

static const double MOST_WHOLE = 1e15;

struct units {
    double tick_rate, tile_px;
};

json_t *report_json_number(double value)
{
    if (!isfinite(value))
        return json_null();
    bool whole = fabs(value) <= MOST_WHOLE && value == trunc(value);
    return whole ? json_integer((json_int_t)value) : json_real(value);
}

static void set_number(json_t *object, const char *key, double value)
{
    json_object_set_new(object, key, report_json_number(value));
}

// For frames, indices and counts, which are negative when there is none.
static void set_count(json_t *object, const char *key, int value)
{
    set_number(object, key, value < 0 ? NAN : (double)value);
}

// For figures that are 0 where they are unknown or do not apply.
static void set_known(json_t *object, const char *key, double value)
{
    set_number(object, key, value > 0 ? value : NAN);
}

static void set_text(json_t *object, const char *key, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    json_object_set_new(object, key, json_string(valid));
}

json_t *report_json_box(struct box box)
{
    return json_pack("{si si si si}", "x", box.x, "y", box.y, "width", box.width, "height",
                     box.height);
}

static json_t *video_json(const struct measurement *measurement)
{
    const struct track *track = &measurement->track;
    g_autofree char *name =
        g_path_get_basename(measurement->video_path ? measurement->video_path : "");
    json_t *json = json_object();
    set_text(json, "name", name);
    set_known(json, "bytes", file_size(measurement->video_path));
    set_text(json, "codec", measurement->video.codec);
    set_known(json, "width", measurement->video.video_width);
    set_known(json, "height", measurement->video.video_height);
    set_count(json, "frames", track->count);
    set_count(json, "first_frame", track->count ? track->observations[0].frame : NO_FRAME);
    set_number(json, "fps", measurement->clock.fps);
    return json;
}

static json_t *positions_json(const struct measurement *measurement)
{
    const struct positions_info *info = &measurement->positions;
    if (!is_from_positions(measurement))
        return json_null();
    json_t *json = json_object();
    set_text(json, "unit", measurement_source_ruler(measurement).symbol);
    set_number(json, "resolution", 1 / info->px_per_unit);
    set_text(json, "x_column", info->x_name);
    set_text(json, "y_column", info->y_name);
    set_text(json, "y_axis", info->y_axis == Y_AXIS_UP ? "up" : "down");
    set_text(json, "y_axis_source", info->y_axis_given ? "given" : "detected");
    set_text(json, "time_unit", info->time_unit);
    return json;
}

static json_t *game_json(const struct measurement *measurement)
{
    static const char *const grid_sources[] = {[GRID_NATIVE] = "native",
                                               [GRID_DETECTED] = "detected",
                                               [GRID_GIVEN] = "given",
                                               [GRID_UNKNOWN] = "unknown"};
    static const char *const tile_sources[] = {
        [TILE_GIVEN] = "given", [TILE_DETECTED] = "detected", [TILE_ASSUMED] = "assumed"};
    const struct grid *grid = &measurement->video.grid;
    json_t *json = json_object();
    set_known(json, "width", grid->width);
    set_known(json, "height", grid->height);
    set_number(json, "origin_x", grid->origin_x);
    set_number(json, "origin_y", grid->origin_y);
    set_number(json, "scale_x", grid->scale_x);
    set_number(json, "scale_y", grid->scale_y);
    set_text(json, "scale_source", grid_sources[grid->source]);
    set_number(json, "tick_rate", measurement->clock.tick_rate);
    set_number(json, "tile_px", measurement->tiles.size_px);
    set_text(json, "tile_source", tile_sources[measurement->tiles.source]);
    set_number(json, "tile_offset_x", measurement->tiles.offset_x_px);
    set_number(json, "tile_offset_y", measurement->tiles.offset_y_px);
    return json;
}

static json_t *candidate_json(const struct measurement *measurement, int index)
{
    const struct candidate *candidate = &measurement->choice.candidates[index];
    bool scored = measurement->choice.method == CHOICE_AUTOMATIC;
    json_t *json = json_object();
    set_count(json, "frame", candidate->frame);
    json_object_set_new(json, "box",
                        report_json_box(grid_box_to_video(&measurement->video.grid,
                                                          candidate->frame, candidate->box)));
    set_number(json, "score", scored ? candidate->score : NAN);
    set_count(json, "jumps_seen", scored ? candidate->jumps_seen : -1);
    return json;
}

static json_t *player_json(const struct measurement *measurement)
{
    static const char *const methods[] = {[CHOICE_BOX] = "box",
                                          [CHOICE_POINT] = "point",
                                          [CHOICE_IMAGE] = "image",
                                          [CHOICE_AUTOMATIC] = "automatic"};
    if (measurement->choice.count == 0)
        return json_null();
    json_t *runners_up = json_array();
    for (int i = 1; i < measurement->choice.count; i++)
        json_array_append_new(runners_up, candidate_json(measurement, i));
    json_t *json = candidate_json(measurement, 0);
    set_text(json, "method", methods[measurement->choice.method]);
    struct yardsticks yardsticks = measurement_yardsticks(measurement);
    set_known(json, "height_px", yardsticks.player_height_px);
    set_known(json, "height_m", yardsticks.player_height_m);
    json_object_set_new(json, "runners_up", runners_up);
    return json;
}

static json_t *track_json(const struct track *track)
{
    int frames[SIGHTING_SEEN + 1] = {0};
    for (int i = 0; i < track->count; i++)
        frames[track->observations[i].sighting]++;
    return json_pack("{si si si si}", "seen", frames[SIGHTING_SEEN], "inferred",
                     frames[SIGHTING_INFERRED], "lost", frames[SIGHTING_LOST], "poses",
                     track->pose_count);
}

static json_t *article_json(const struct analysis *analysis)
{
    if (!analysis->has_article)
        return json_null();
    const struct article *article = &analysis->article;
    json_t *json = json_object();
    set_count(json, "jump", article->jump);
    set_count(json, "frames_to_apex", MAX((int)lround(article->ticks_to_apex), 1));
    set_number(json, "seconds_to_apex", article->seconds_to_apex);
    set_number(json, "air_seconds", article->air_seconds > 0 ? article->air_seconds : NAN);
    set_number(json, "height_px", article->height_px);
    set_number(json, "height_tiles", article->height_tiles);
    set_number(json, "gravity_tiles_s2", article->gravity_tiles_s2);
    set_number(json, "velocity_tiles_s", article->velocity_tiles_s);
    set_number(json, "min_height_tiles", article->min_height_tiles);
    set_number(json, "termination_velocity_tiles_s", article->termination_velocity_tiles_s);
    set_number(json, "termination_time_s", article->termination_time_s);
    return json;
}

// Sets NAME_px and NAME_tiles.
static void set_length(json_t *object, const char *name, double px, struct units units)
{
    g_autofree char *px_key = g_strconcat(name, "_px", NULL);
    g_autofree char *tiles_key = g_strconcat(name, "_tiles", NULL);
    set_number(object, px_key, px);
    set_number(object, tiles_key, px / units.tile_px);
}

static void set_duration(json_t *object, const char *ticks_key, const char *seconds_key,
                         double ticks, struct units units)
{
    set_count(object, ticks_key, ticks > 0 ? MAX((int)lround(ticks), 1) : (int)ticks);
    set_number(object, seconds_key, ticks < 0 ? NAN : ticks / units.tick_rate);
}

static void set_speed_x(json_t *object, double px_tick, struct units units)
{
    set_number(object, "speed_x_px_tick", px_tick);
    set_number(object, "speed_x_tiles_s", px_tick * units.tick_rate / units.tile_px);
}

static json_t *recommended_json(const struct analysis *analysis, struct units units)
{
    static const char *const sources[] = {
        [ADVICE_GAME] = "game", [ADVICE_RULE] = "rule", [ADVICE_ARTICLE] = "article"};
    struct advice advice = advice_of(analysis);
    if (advice.source == ADVICE_NONE)
        return json_null();
    double gravity_px_s2 = advice.gravity_px_tick2 * units.tick_rate * units.tick_rate;
    double velocity_px_s = advice.velocity_px_tick * units.tick_rate;
    json_t *json = json_pack("{ss}", "source", sources[advice.source]);
    set_count(json, "model", advice.model ? (int)(advice.model - analysis->models) : NO_MODEL);
    set_number(json, "gravity_px_s2", gravity_px_s2);
    set_number(json, "gravity_tiles_s2", gravity_px_s2 / units.tile_px);
    set_number(json, "velocity_px_s", velocity_px_s);
    set_number(json, "velocity_tiles_s", velocity_px_s / units.tile_px);
    set_length(json, "height", advice.rise.height_px, units);
    set_number(json, "seconds_to_apex", advice.rise.ticks_to_apex / units.tick_rate);
    return json;
}

static json_t *jump_json(const struct jump *jump, struct units units)
{
    static const char *const causes[] = {
        [CAUSE_GROUND] = "ground", [CAUSE_LIFT] = "lift",     [CAUSE_AIR] = "air",
        [CAUSE_WALL] = "wall",     [CAUSE_BOUNCE] = "bounce", [CAUSE_KNOCK] = "knock",
        [CAUSE_LEDGE] = "ledge"};
    static const char *const endings[] = {[ENDING_LANDING] = "landing",
                                          [ENDING_CEILING] = "ceiling",
                                          [ENDING_DASH] = "dash",
                                          [ENDING_LAUNCH] = "launch",
                                          [ENDING_UNSEEN] = "unseen"};
    json_t *json = json_object();
    set_text(json, "kind", jump_kind_name(jump));
    set_text(json, "cause", causes[jump->cause]);
    set_text(json, "end", endings[jump->ending]);
    set_count(json, "takeoff_frame", jump->takeoff_frame);
    set_number(json, "takeoff_delay_ticks", jump->takeoff_delay_ticks);
    set_count(json, "apex_frame", jump->apex_frame);
    set_count(json, "landing_frame", jump->landing_frame);
    set_duration(json, "frames_to_apex", "seconds_to_apex", jump->ticks_to_apex, units);
    set_duration(json, "air_ticks", "air_seconds", jump->air_ticks > 0 ? jump->air_ticks : -1,
                 units);
    set_duration(json, "apex_ticks", "apex_seconds", jump->apex_ticks, units);
    set_duration(json, "crouch_ticks", "crouch_seconds", jump->crouch_ticks, units);
    set_length(json, "height", jump->height_px, units);
    set_length(json, "drop", jump->drop_px, units);
    set_length(json, "distance", jump->distance_px, units);
    set_speed_x(json, jump->speed_x_px_tick, units);
    set_number(json, "takeoff_height_px", jump->takeoff_height_px);
    set_count(json, "model", jump->model);
    set_known(json, "release_tick", jump->release_tick);
    set_number(json, "replay_max_error_px", jump->replay_max_error_px);
    return json;
}

static json_t *interval_json(const struct estimate *estimate, double factor)
{
    json_t *json = json_object();
    set_number(json, "value", estimate->value * factor);
    set_number(json, "low", estimate->low * factor);
    set_number(json, "high", estimate->high * factor);
    return json;
}

static json_t *fixed_point_json(const struct estimate *estimate)
{
    int numerator = estimate->candidate_numerator;
    int denominator = estimate->candidate_denominator;
    if (denominator == 0)
        return json_null();
    return json_pack("{si si so}", "numerator", numerator, "denominator", denominator, "value",
                     report_json_number((double)numerator / denominator));
}

static json_t *estimate_json(const struct estimate *estimate, enum unit unit, struct units units)
{
    json_t *json = interval_json(estimate, 1);
    if (unit == UNIT_SPEED || unit == UNIT_GRAVITY) {
        double per_second = unit_factor(unit, 1, units.tick_rate);
        json_object_set_new(json, unit == UNIT_SPEED ? "px_s" : "px_s2",
                            interval_json(estimate, per_second));
        json_object_set_new(json, unit == UNIT_SPEED ? "tiles_s" : "tiles_s2",
                            interval_json(estimate, per_second / units.tile_px));
    }
    json_object_set_new(json, "candidate", fixed_point_json(estimate));
    return json;
}

static json_t *part_json(const struct model *model, enum part part, struct units units)
{
    const struct parameter *parameter = parameter_of(part, model->rule.release);
    if (part == PART_RELEASE ? !parameter->kind : model->rule.values[part] == 0)
        return json_null();
    if (parameter->unit == UNIT_TICKS)
        return report_json_number(model->rule.values[part]);
    json_t *json = parameter->kind
                       ? json_pack("{ss ss}", "kind", parameter->kind, "variant", parameter->key)
                       : json_object();
    if (parameter->label)
        json_object_update_new(json,
                               estimate_json(&model->estimates[part], parameter->unit, units));
    return json;
}

static const char *shape_name(const struct rule *rule)
{
    return rule->table_ticks ? "table" : rule_is_steady(rule) ? "steady" : "formula";
}

static json_t *model_json(const struct model *model, struct units units)
{
    json_t *json = json_object();
    set_text(json, "kind", model_kind_names[model->kind]);
    set_count(json, "jump_count", model->jump_count);
    for (enum part part = 0; part < PART_COUNT; part++)
        json_object_set_new(json, part_key(part), part_json(model, part, units));
    const struct rule *rule = &model->rule;
    json_object_set_new(json, "thrust_fades",
                        rule->thrust > 0 ? json_boolean(!rule->thrust_lasts) : json_null());
    set_count(json, "steps_per_tick", rule_steps_per_tick(rule));
    set_text(json, "shape", shape_name(rule));
    json_t *table = rule->table_ticks ? json_array() : json_null();
    for (int tick = 0; tick < rule->table_ticks; tick++)
        json_array_append_new(table, report_json_number(rule->table_px[tick]));
    json_object_set_new(json, "table_px", table);
    json_object_set_new(json, "takeoff_speed",
                        estimate_json(&model->takeoff_speed, UNIT_SPEED, units));
    set_length(json, "height", model->height_px, units);
    set_length(json, "shortest_height", model->shortest_height_px, units);
    set_duration(json, "frames_to_apex", "seconds_to_apex", model->ticks_to_apex, units);
    set_duration(json, "air_ticks", "air_seconds", model->air_ticks, units);
    set_duration(json, "longest_hold_ticks", "longest_hold_seconds",
                 model->longest_hold_ticks > 0 ? model->longest_hold_ticks : -1, units);
    set_speed_x(json, model->speed_x_px_tick, units);
    set_length(json, "distance", fabs(model->speed_x_px_tick) * model->air_ticks, units);
    set_number(json, "replay_max_error_px", model->replay_max_error_px);
    set_number(json, "replay_rms_px", model->replay_rms_px);
    return json;
}

static json_t *speed_json(const struct estimate *speed, struct units units)
{
    return speed->value > 0 ? estimate_json(speed, UNIT_SPEED, units) : json_null();
}

static json_t *easing_json(const struct easing *easing, struct units units)
{
    if (easing->law == LAW_UNKNOWN)
        return json_null();
    json_t *json = json_pack("{ss}", "law", law_names[easing->law]);
    if (easing->law != LAW_INSTANT)
        json_object_update_new(
            json, estimate_json(&easing->estimate,
                                easing->law == LAW_LINEAR ? UNIT_GRAVITY : UNIT_FACTOR, units));
    else if (easing->longest_ticks > 0)
        json_object_set_new(json, "longest_ticks", report_json_number(easing->longest_ticks));
    return json;
}

static json_t *clearance_json(const struct character *character, bool running, struct units units)
{
    if (character->jump_count == 0)
        return json_null();
    struct clearance clearance = character_clearance(character, running, NULL);
    json_t *json = json_object();
    set_length(json, "gap", clearance_is_shown(character, running) ? clearance.gap_px : NAN, units);
    set_length(json, "ledge", clearance.ledge_px, units);
    return json;
}

static json_t *movement_json(const struct measurement *measurement, struct units units)
{
    const struct steering *steering = &measurement->steering;
    if (steering->top_speed.value == 0)
        return json_null();
    json_t *json = json_pack("{so so}", "top_speed", speed_json(&steering->top_speed, units),
                             "run_speed", speed_json(&steering->run_speed, units));
    for (enum handling handling = 0; handling < HANDLING_COUNT; handling++) {
        struct estimate estimate = steering_handling(steering, handling);
        json_object_set_new(json, handling_keys[handling],
                            isnan(estimate.value) ? json_null() : interval_json(&estimate, 1));
    }
    for (enum phase phase = 0; phase < PHASE_COUNT; phase++)
        json_object_set_new(json, phase_infos[phase].key,
                            easing_json(&steering->easings[phase], units));
    struct character character = measurement_character(measurement);
    json_t *jumps = json_array();
    for (int i = 0; i < character.jump_count; i++)
        json_array_append_new(jumps,
                              json_pack("{si so}", "model", character.jumps[i].model, "from_speed",
                                        report_json_number(character.jumps[i].from_speed)));
    json_object_set_new(json, "jumps_by_speed", jumps);
    json_object_set_new(json, "standing_jump", clearance_json(&character, false, units));
    json_object_set_new(json, "running_jump", clearance_json(&character, true, units));
    return json;
}

static json_t *kick_json(const struct kick *kick, struct units units)
{
    if (kick->speed == 0)
        return json_null();
    return json_pack("{so si so so}", "speed", report_json_number(kick->speed), "hold_ticks",
                     kick->hold_ticks, "stop", easing_json(&kick->stop, units), "turn",
                     easing_json(&kick->turn, units));
}

static json_t *moves_json(const struct analysis *analysis)
{
    json_t *list = json_array();
    for (int i = 0; i < analysis->move_count; i++) {
        const struct move *move = &analysis->moves[i];
        json_t *json = json_pack("{ss si si}", "kind", move_kind_names[move->kind], "start_frame",
                                 move->start_frame, "end_frame", move->end_frame);
        for (enum move_figure figure = 0; figure < MOVE_FIGURE_COUNT; figure++)
            if (isfinite(move->figures[figure]))
                set_number(json, move_figure_names[figure], move->figures[figure]);
        json_array_append_new(list, json);
    }
    return list;
}

static json_t *segments_json(const struct track *track)
{
    g_autoptr(GArray) segments = track_segments(track);
    json_t *list = json_array();
    for (guint i = 0; i < segments->len; i++) {
        struct segment segment = g_array_index(segments, struct segment, i);
        json_array_append_new(list, json_pack("{si si}", "first_frame", segment.first_frame,
                                              "last_frame", segment.last_frame));
    }
    return list;
}

static json_t *notes_json(const struct note_list *notes, bool warnings)
{
    json_t *list = json_array();
    for (int i = 0; i < notes->count; i++) {
        json_t *note = json_object();
        set_text(note, "code", notes->items[i].code);
        set_text(note, "message", notes->items[i].message);
        if (warnings)
            set_text(note, "affects", reach_infos[warning_reach(notes->items[i].code)].key);
        json_array_append_new(list, note);
    }
    return list;
}

json_t *report_json_in_px(const struct measurement *measurement)
{
    const struct analysis *analysis = &measurement->analysis;
    struct units units = {measurement->clock.tick_rate, measurement->tiles.size_px};
    json_t *jumps = json_array();
    for (int i = 0; i < analysis->jump_count; i++)
        json_array_append_new(jumps, jump_json(&analysis->jumps[i], units));
    json_t *models = json_array();
    for (int i = 0; i < analysis->model_count; i++)
        json_array_append_new(models, model_json(&analysis->models[i], units));

    json_t *json = json_pack("{si ss}", "format", REPORT_FORMAT, "jumpscope", JUMPSCOPE_VERSION);
    g_autofree char *name = measurement_name(measurement);
    set_text(json, "name", name);
    g_autofree char *explanation = grade_explanation(&measurement->grade);
    set_text(json, "grade", grade_names[measurement->grade.level]);
    set_text(json, "grade_reason", explanation);
    json_object_set_new(json, "video", video_json(measurement));
    json_object_set_new(json, "positions", positions_json(measurement));
    json_object_set_new(json, "game", game_json(measurement));
    json_object_set_new(json, "player", player_json(measurement));
    json_object_set_new(json, "track", track_json(&measurement->track));
    json_object_set_new(json, "segments", segments_json(&measurement->track));
    json_object_set_new(json, "recommended", recommended_json(analysis, units));
    json_object_set_new(json, "article", article_json(analysis));
    json_object_set_new(json, "jumps", jumps);
    json_object_set_new(json, "models", models);
    json_object_set_new(json, "movement", movement_json(measurement, units));
    json_object_set_new(json, "moves", moves_json(analysis));
    json_object_set_new(json, "wall_kick", kick_json(&measurement->steering.kick, units));
    json_object_set_new(json, "warnings", notes_json(&measurement->notes.warnings, true));
    json_object_set_new(json, "remarks", notes_json(&measurement->notes.remarks, false));
    return json;
}

json_t *report_json(const struct measurement *measurement)
{
    json_t *json = report_json_in_px(measurement);
    json_scale_lengths(json, 1 / measurement_source_ruler(measurement).px);
    return json;
}

char *report_json_text(const json_t *json)
{
    char *bare = json_dumps(json, JSON_INDENT(2) | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
    char *text = g_strconcat(bare, "\n", NULL);
    free(bare);
    return text;
}
