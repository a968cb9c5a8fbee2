#include "page/track_json.h"

#include "report/json.h"

#include <math.h>

enum { MOST_OVERVIEW_STEPS = 900 };

// No screen shows more than hundredths of a pixel, and short numbers keep the page small.
static json_t *length_json(double px)
{
    return report_json_number(round(px * 100) / 100);
}

static void append_to_column(json_t *columns, const char *name, json_t *value)
{
    json_t *column = json_object_get(columns, name);
    if (!column) {
        column = json_array();
        json_object_set_new(columns, name, column);
    }
    json_array_append_new(column, value);
}

static const char *status_of(const struct observation *observation)
{
    if (observation->sighting == SIGHTING_LOST)
        return "lost";
    if (observation->camera_in_doubt)
        return "camera";
    if (observation->fixed)
        return "fixed";
    return observation->sighting == SIGHTING_SEEN ? "seen" : "inferred";
}

static struct heights heights_at(const struct measurement *measurement, int index)
{
    const struct heights *heights = measurement->analysis.heights;
    return heights ? heights[index] : (struct heights){NAN, NAN, NAN};
}

json_t *track_columns_json(const struct measurement *measurement, struct passage passage)
{
    json_t *columns = json_object();
    for (int i = passage.first; i <= passage.last; i++) {
        const struct observation *observation = &measurement->track.observations[i];
        struct heights heights = heights_at(measurement, i);
        bool lost = observation->sighting == SIGHTING_LOST;
        append_to_column(columns, "tick", json_integer(observation->tick));
        append_to_column(columns, "time_ms", report_json_number(round(observation->time_s * 1000)));
        append_to_column(columns, "status", json_string(status_of(observation)));
        append_to_column(columns, "foot_x", length_json(lost ? NAN : observation->foot_x));
        append_to_column(columns, "foot_y", length_json(lost ? NAN : observation->foot_y));
        append_to_column(columns, "height_px", length_json(heights.foot_px));
        append_to_column(columns, "body_px", length_json(heights.body_px));
        append_to_column(columns, "model_px", length_json(heights.model_px));
    }
    return columns;
}

json_t *track_overview_json(const struct measurement *measurement)
{
    const struct track *track = &measurement->track;
    int step_frames = track->count / MOST_OVERVIEW_STEPS + 1;
    json_t *heights = json_array();
    json_t *doubtful_steps = json_array();
    for (int first = 0; first < track->count; first += step_frames) {
        double highest_px = NAN;
        bool doubtful = false;
        for (int i = first; i < MIN(first + step_frames, track->count); i++) {
            highest_px = fmax(highest_px, heights_at(measurement, i).foot_px);
            doubtful |= observation_is_doubtful(&track->observations[i]);
        }
        json_array_append_new(heights, report_json_number(round(highest_px)));
        if (doubtful)
            json_array_append_new(doubtful_steps, json_integer(first / step_frames));
    }
    return json_pack("{si so so}", "step_frames", step_frames, "height_px", heights,
                     "doubtful_steps", doubtful_steps);
}
