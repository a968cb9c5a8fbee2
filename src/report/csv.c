#include "report/csv.h"

#include "report/lookup.h"
#include "report/numeral.h"

#include <math.h>

enum { PIXEL_DECIMALS = 3, TIME_DECIMALS = 6, MATCH_DECIMALS = 2 };

static void add_cell(GString *csv, double value, int decimals)
{
    g_string_append_c(csv, ',');
    if (isfinite(value))
        g_string_append(csv, numeral(value, decimals).text);
}

static void add_row(GString *csv, const struct measurement *measurement, int index)
{
    const struct observation *observation = &measurement->track.observations[index];
    double complex foot = grid_point_to_video(&measurement->video.grid, observation->frame,
                                              observation->foot_x + I * observation->foot_y);
    struct heights heights = observation_heights(measurement, observation);
    bool found = observation->sighting != SIGHTING_LOST;

    g_string_append(csv, numeral(observation->frame, 0).text);
    add_cell(csv, observation->time_s, TIME_DECIMALS);
    add_cell(csv, observation->tick, 0);
    g_string_append_c(csv, ',');
    g_string_append(csv, observation_status(observation));
    add_cell(csv, found ? creal(foot) : NAN, PIXEL_DECIMALS);
    add_cell(csv, found ? cimag(foot) : NAN, PIXEL_DECIMALS);
    add_cell(csv, observation->camera_x, PIXEL_DECIMALS);
    add_cell(csv, observation->camera_y, PIXEL_DECIMALS);
    add_cell(csv, heights.foot_px, PIXEL_DECIMALS);
    add_cell(csv, heights.body_px, PIXEL_DECIMALS);
    add_cell(csv, heights.model_px, PIXEL_DECIMALS);
    add_cell(csv, found && observation->pose != NO_POSE ? (double)observation->pose : NAN, 0);
    add_cell(csv, found ? observation->match : NAN, MATCH_DECIMALS);
    g_string_append_c(csv, '\n');
}

char *report_csv(const struct measurement *measurement)
{
    GString *csv = g_string_new("frame,time_s,tick,status,foot_x,foot_y,camera_x,camera_y,"
                                "height_px,body_px,model_px,pose,match\n");
    for (int i = 0; i < measurement->track.count; i++)
        add_row(csv, measurement, i);
    return g_string_free(csv, FALSE);
}
