#include "report/csv.h"

#include "positions/tracked.h"
#include "report/lookup.h"
#include "report/numeral.h"

#include <math.h>

// What `fit` reads back has all the digits that could change its answer.
enum { PIXEL_DECIMALS = 3, FULL_DECIMALS = 6, MATCH_DECIMALS = 2 };

static void add_cell(GString *csv, double value, int decimals)
{
    g_string_append_c(csv, ',');
    if (isfinite(value))
        g_string_append(csv, numeral(value, decimals).text);
}

static void add_length(GString *csv, double px, struct ruler ruler)
{
    add_cell(csv, px / ruler.px, ruler.px == 1 ? PIXEL_DECIMALS : FULL_DECIMALS);
}

static void add_words(GString *csv, const struct track *track,
                      const struct observation *observation)
{
    g_string_append_c(csv, ',');
    for (enum side side = 0; side < SIDE_COUNT && !box_is_empty(observation->box); side++)
        g_string_append_c(csv, TRACKED_CONTACT_LETTERS[observation->contacts[side]]);
    const bool flags[FLAG_COUNT] = {[FLAG_CUT] = observation->cut,
                                    [FLAG_CAMERA_UNSURE] = observation->camera_in_doubt,
                                    [FLAG_MIRRORED] = observation->mirrored,
                                    [FLAG_FIXED] = observation->fixed,
                                    [FLAG_NOISY] = track->noisy,
                                    [FLAG_DEFORMS] = track->deforms};
    g_string_append_c(csv, ',');
    gsize start = csv->len;
    for (enum tracked_flag flag = 0; flag < FLAG_COUNT; flag++)
        if (flags[flag])
            g_string_append_printf(csv, "%s%s", csv->len > start ? " " : "",
                                   tracked_flag_names[flag]);
}

// In the order of enum tracked_column.
static void add_tracked(GString *csv, const struct measurement *measurement,
                        const struct observation *observation, struct ruler ruler)
{
    bool found = observation->sighting != SIGHTING_LOST;
    struct box box = observation->box;
    add_cell(csv, found ? (observation->body_x + observation->camera_x) / ruler.px : NAN,
             FULL_DECIMALS);
    add_cell(csv, found ? (observation->body_y + observation->camera_y) / ruler.px : NAN,
             FULL_DECIMALS);
    const double sprite[] = {observation->foot_x - observation->body_x,
                             observation->foot_y - observation->body_y,
                             box.x,
                             box.y,
                             box.width,
                             box.height,
                             observation->sigma_px};
    for (size_t i = 0; i < G_N_ELEMENTS(sprite); i++)
        add_cell(csv, found && !box_is_empty(box) ? sprite[i] : NAN, FULL_DECIMALS);
    add_cell(csv, observation->change, FULL_DECIMALS);
    const struct tiles *tiles = &measurement->tiles;
    add_length(csv, tiles->source == TILE_ASSUMED ? NAN : tiles->size_px, ruler);
    add_words(csv, &measurement->track, observation);
}

static void add_row(GString *csv, const struct measurement *measurement, int index,
                    struct ruler ruler)
{
    const struct observation *observation = &measurement->track.observations[index];
    double complex foot = grid_point_to_video(&measurement->video.grid, observation->frame,
                                              observation->foot_x + I * observation->foot_y);
    struct heights heights = observation_heights(measurement, observation);
    bool found = observation->sighting != SIGHTING_LOST;

    g_string_append(csv, numeral(observation->frame, 0).text);
    add_cell(csv, observation->time_s, FULL_DECIMALS);
    add_cell(csv, observation->tick, 0);
    g_string_append_c(csv, ',');
    g_string_append(csv, observation_status(observation));
    add_length(csv, found ? creal(foot) : NAN, ruler);
    add_length(csv, found ? cimag(foot) : NAN, ruler);
    add_length(csv, observation->camera_x, ruler);
    add_length(csv, observation->camera_y, ruler);
    add_length(csv, heights.foot_px, ruler);
    add_length(csv, heights.body_px, ruler);
    add_length(csv, heights.model_px, ruler);
    add_cell(csv, found && observation->pose != NO_POSE ? (double)observation->pose : NAN, 0);
    add_cell(csv, found ? observation->match : NAN, MATCH_DECIMALS);
    add_tracked(csv, measurement, observation, ruler);
    g_string_append_c(csv, '\n');
}

char *report_csv(const struct measurement *measurement)
{
    GString *csv = g_string_new("frame,time_s,tick,status,foot_x,foot_y,camera_x,camera_y,"
                                "height_px,body_px,model_px,pose,match,x,y");
    for (enum tracked_column column = 0; column <= TRACKED_FLAGS; column++)
        g_string_append_printf(csv, ",%s", tracked_column_names[column]);
    g_string_append_c(csv, '\n');
    struct ruler ruler = measurement_source_ruler(measurement);
    for (int i = 0; i < measurement->track.count; i++)
        add_row(csv, measurement, i, ruler);
    return g_string_free(csv, FALSE);
}
