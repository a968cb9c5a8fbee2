#include "page/play_json.h"

#include "movement/level.h"
#include "report/json.h"
#include "report/lookup.h"

#include <math.h>

// The height of each column above the floor on which the player starts.
static json_t *ground_json(const struct character *character, double tile_px, double tick_rate)
{
    struct level level = level_for(character, tile_px, tick_rate);
    json_t *heights = json_array();
    for (int column = 0; level.rows[0][column]; column++) {
        int row = 0;
        while (level.rows[row][column] != '#')
            row++;
        json_array_append_new(heights, json_real((level.floor_row - row) * tile_px));
    }
    g_strfreev(level.rows);
    return heights;
}

static json_t *easing_json(struct easing easing)
{
    return json_pack("{ss so}", "law", law_names[easing.law], "value",
                     report_json_number(easing.estimate.value));
}

static json_t *easings_json(const struct steering *steering)
{
    json_t *json = json_object();
    for (enum phase phase = 0; phase < PHASE_COUNT; phase++)
        json_object_set_new(json, phase_infos[phase].key,
                            easing_json(steering_easing(steering, phase)));
    return json;
}

static json_t *kick_json(struct kick kick)
{
    return json_pack("{so si so so}", "speed", report_json_number(kick.speed), "hold_ticks",
                     kick.hold_ticks, "stop", easing_json(kick.stop), "turn",
                     easing_json(kick.turn));
}

static json_t *moves_json(const struct analysis *analysis)
{
    json_t *json = json_object();
    for (enum move_kind kind = 0; kind < MOVE_KIND_COUNT; kind++) {
        json_t *figures = json_object();
        for (enum move_figure figure = 0; figure < MOVE_FIGURE_COUNT; figure++)
            json_object_set_new(figures, move_figure_names[figure],
                                report_json_number(character_move(
                                    analysis->moves, analysis->move_count, kind, figure)));
        json_object_set_new(json, move_kind_names[kind], figures);
    }
    return json;
}

// Of that rule's full jumps that land, the one that goes furthest.
static const struct jump *jump_to_show(const struct analysis *analysis, int model)
{
    const struct jump *best = NULL;
    for (int i = 0; i < analysis->jump_count; i++) {
        const struct jump *jump = &analysis->jumps[i];
        if (jump->model == model && jump->kind == JUMP_FULL && jump->landing_frame != NO_FRAME &&
            (!best || fabs(jump->distance_px) > fabs(best->distance_px)))
            best = jump;
    }
    return best;
}

// Ticks, and pixels away and up, from the takeoff.
static json_t *path_json(const struct measurement *measurement, const struct jump *jump)
{
    json_t *path = json_array();
    const struct observation *start =
        jump ? observation_at(measurement, jump->takeoff_frame) : NULL;
    if (!start || start->sighting == SIGHTING_LOST)
        return path;
    double start_px = observation_heights(measurement, start).body_px;
    for (int frame = jump->takeoff_frame; frame <= jump->landing_frame; frame++) {
        const struct observation *seen = observation_at(measurement, frame);
        if (!seen || seen->sighting == SIGHTING_LOST)
            continue;
        double x_px = seen->body_x + seen->camera_x - start->body_x - start->camera_x;
        double height_px = observation_heights(measurement, seen).body_px - start_px;
        if (isfinite(height_px))
            json_array_append_new(path,
                                  json_pack("{si sf sf}", "tick", seen->tick - start->tick, "x",
                                            round(fabs(x_px)), "height", round(height_px)));
    }
    return path;
}

json_t *play_json(const struct measurement *measurement)
{
    const struct analysis *analysis = &measurement->analysis;
    struct character character = measurement_character(measurement);
    if (character.jump_count == 0)
        return json_null();
    double tile_px = measurement->tiles.size_px;
    double tick_rate = measurement->clock.tick_rate;
    json_t *jumps = json_array();
    for (int i = 0; i < character.jump_count; i++)
        json_array_append_new(jumps, json_pack("{si sf}", "model", character.jumps[i].model,
                                               "from_speed", character.jumps[i].from_speed));
    json_t *paths = json_array();
    for (int model = 0; model < analysis->model_count; model++)
        json_array_append_new(paths, path_json(measurement, jump_to_show(analysis, model)));
    return json_pack(
        "{so sf sf sf so so so so so}", "ground_px", ground_json(&character, tile_px, tick_rate),
        "start_x", (LEVEL_START_COLUMN + 0.5) * tile_px, "top_speed",
        character_top_speed(&character, tile_px, tick_rate), "run_speed",
        character.steering.run_speed.value, "easings", easings_json(&character.steering), "jumps",
        jumps, "moves", moves_json(analysis), "paths", paths, "kick",
        kick_json(character_kick(&character, analysis->moves, analysis->move_count, tick_rate)));
}
