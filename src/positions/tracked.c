#include "positions/tracked.h"

#include <math.h>
#include <string.h>

enum { MOST_POSES = 1 << 16, MOST_PX = 1 << 24 };

const char *const tracked_column_names[TRACKED_COLUMN_COUNT] = {
    "foot_dx", "foot_dy",  "box_x", "box_y",  "box_width", "box_height", "sigma_px", "change",
    "tile_px", "contacts", "flags", "status", "camera_x",  "camera_y",   "pose",     "match"};
const char *const tracked_flag_names[FLAG_COUNT] = {"cut",   "camera-unsure", "mirrored",
                                                    "fixed", "noisy",         "deforms"};

bool tracked_columns_find(const GPtrArray *header, struct tracked_columns *columns)
{
    for (enum tracked_column column = 0; column < TRACKED_COLUMN_COUNT; column++) {
        int *place = &columns->places[column];
        for (*place = (int)header->len - 1; *place >= 0; --*place)
            if (g_ascii_strcasecmp(header->pdata[*place], tracked_column_names[column]) == 0)
                break;
        if (*place < 0)
            return false;
    }
    return true;
}

static void read_words(const struct csv *csv, const int *places, struct observation *observation,
                       struct log_table *table)
{
    const char *letters = csv_cell(csv, places[TRACKED_CONTACTS]);
    for (enum side side = 0; side < SIDE_COUNT && letters[side]; side++)
        for (enum contact contact = 0; contact <= CONTACT_THING; contact++)
            if (g_ascii_tolower(letters[side]) == TRACKED_CONTACT_LETTERS[contact])
                observation->contacts[side] = contact;
    g_autofree char *flags = g_ascii_strdown(csv_cell(csv, places[TRACKED_FLAGS]), -1);
    observation->cut = strstr(flags, tracked_flag_names[FLAG_CUT]);
    observation->camera_in_doubt = strstr(flags, tracked_flag_names[FLAG_CAMERA_UNSURE]);
    observation->mirrored = strstr(flags, tracked_flag_names[FLAG_MIRRORED]);
    observation->fixed = strstr(flags, tracked_flag_names[FLAG_FIXED]);
    table->noisy |= strstr(flags, tracked_flag_names[FLAG_NOISY]) != NULL;
    table->deforms |= strstr(flags, tracked_flag_names[FLAG_DEFORMS]) != NULL;
}

bool tracked_read_row(const struct csv *csv, const struct tracked_columns *columns,
                      const struct log_row *row, struct log_table *table, struct failure *failure)
{
    const int *places = columns->places;
    double values[TRACKED_COLUMN_COUNT] = {0};
    for (enum tracked_column column = 0; column < TRACKED_COLUMN_COUNT; column++) {
        if (column == TRACKED_CONTACTS || column == TRACKED_FLAGS || column == TRACKED_STATUS)
            continue;
        if (!log_read_number(csv, places[column], &values[column], failure))
            return false;
        double unknown = column == TRACKED_POSE ? NO_POSE : 0;
        values[column] = isnan(values[column]) ? unknown : CLAMP(values[column], -MOST_PX, MOST_PX);
    }
    struct observation observation = {
        .camera_x = values[TRACKED_CAMERA_X],
        .camera_y = values[TRACKED_CAMERA_Y],
        .change = (float)values[TRACKED_CHANGE],
        .pose = NO_POSE,
    };
    const char *status = csv_cell(csv, places[TRACKED_STATUS]);
    if (isfinite(row->x + row->y) && g_ascii_strcasecmp(status, "lost") != 0) {
        observation.sighting =
            g_ascii_strcasecmp(status, "inferred") == 0 ? SIGHTING_INFERRED : SIGHTING_SEEN;
        observation.body_x = CLAMP(row->x, -MOST_PX, MOST_PX) - observation.camera_x;
        observation.body_y = CLAMP(row->y, -MOST_PX, MOST_PX) - observation.camera_y;
        observation.foot_x = observation.body_x + values[TRACKED_FOOT_DX];
        observation.foot_y = observation.body_y + values[TRACKED_FOOT_DY];
        observation.box = (struct box){(int)values[TRACKED_BOX_X], (int)values[TRACKED_BOX_Y],
                                       (int)fmax(values[TRACKED_BOX_WIDTH], 0),
                                       (int)fmax(values[TRACKED_BOX_HEIGHT], 0)};
        observation.sigma_px = (float)fmax(values[TRACKED_SIGMA], 0);
        observation.pose = (int)CLAMP(values[TRACKED_POSE], NO_POSE, MOST_POSES);
        observation.match = (float)values[TRACKED_MATCH];
    }
    read_words(csv, places, &observation, table);
    table->tile = values[TRACKED_TILE] > 0 ? values[TRACKED_TILE] : table->tile;
    table->has_sprite |= !box_is_empty(observation.box);
    g_array_append_val(table->tracked, observation);
    return true;
}
