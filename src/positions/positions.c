#include "positions/positions.h"

#include "grid/tiles.h"
#include "positions/direction.h"
#include "positions/scale.h"
#include "positions/times.h"

#include <math.h>
#include <string.h>

// A jump of this height, in a unit without a name, is taken to be in pixels.
static const double LEAST_PIXEL_SWING = 10, MOST_PIXEL_SWING = 1000;
static const double TILES_IN_SWING = 4;
static const double FURTHEST_PX = 1e9;
enum { LEAST_REST_FRAMES = 8 };

static bool is_placed(const struct log_row *row)
{
    return isfinite(row->x + row->y);
}

static bool lies_before(const struct log_row *row, struct position position, double way)
{
    const double slack = 1e-6;
    double value = position.kind == POSITION_FRAME ? row->frame : row->time;
    return position.kind != POSITION_UNSET && way * (position.value - value) > slack;
}

static bool keep_range(struct log_table *table, const struct positions_options *options,
                       struct failure *failure)
{
    int first = 0;
    int end = (int)table->rows->len;
    const struct log_row start = *log_row_at(table, 0);
    const struct log_row last = *log_row_at(table, end - 1);
    while (first < end && lies_before(log_row_at(table, first), options->from, 1))
        first++;
    while (end > first && lies_before(log_row_at(table, end - 1), options->to, -1))
        end--;
    if (first == end)
        return fail_with(failure, STATUS_USAGE,
                         "has no row between --from and --to; it holds frames %.0f to %.0f, which "
                         "take %.4g s",
                         start.frame, last.frame, last.time);
    g_array_remove_range(g_array_set_size(table->rows, end), 0, first);
    if (table->tracked)
        g_array_remove_range(g_array_set_size(table->tracked, end), 0, first);
    return true;
}

// A table of every second frame has lost nothing, so it counts as one at half the rate.
static void close_up_frames(struct log_table *table, struct notes *notes)
{
    int stride = 0;
    for (int i = 1; i < (int)table->rows->len; i++) {
        // Euclid's greatest common divisor.
        for (int step = (int)(log_row_at(table, i)->frame - log_row_at(table, i - 1)->frame);
             step;) {
            int rest = stride % step;
            stride = step;
            step = rest;
        }
    }
    if (stride < 2 || table->tracked)
        return;
    for (int i = 0; i < (int)table->rows->len; i++)
        log_row_at(table, i)->frame = floor(log_row_at(table, i)->frame / stride);
    notes_remark(notes, "allowed-for",
                 "The file has one frame in %d. Multiply the report's frame numbers by that to "
                 "find them there.",
                 stride);
}

static struct height_path path_of(const struct log_table *table)
{
    struct height_path path = {g_new(struct height_sample, table->rows->len), 0};
    for (int i = 0; i < (int)table->rows->len; i++)
        if (is_placed(log_row_at(table, i)))
            path.samples[path.count++] =
                (struct height_sample){log_row_at(table, i)->time, log_row_at(table, i)->y};
    return path;
}

static void settle_direction(struct height_path path, struct position_scale scale,
                             struct positions_info *info, struct notes *notes)
{
    struct direction direction = direction_of(path, scale.swing);
    enum y_axis found = direction.y_grows_up ? Y_AXIS_UP : Y_AXIS_DOWN;
    bool plain = direction.is_plain;
    if (!info->y_axis_given)
        info->y_axis = found;
    if (!info->y_axis_given && !plain && scale.swing > 0)
        notes_warn(notes, "up-unsure",
                   "The positions do not show plainly which way is up, and y was taken to grow %s. "
                   "Say which is right with --y-axis up or --y-axis down.",
                   found == Y_AXIS_UP ? "upwards" : "downwards");
    else if (plain && found != info->y_axis)
        notes_warn(notes, "up-unsure",
                   "The player moves as if y grew %s, against --y-axis. Leave that option out, "
                   "unless gravity is reversed in this game.",
                   found == Y_AXIS_UP ? "upwards" : "downwards");
}

static void settle_unit(const struct log_columns *columns, struct position_scale scale,
                        struct positions_info *info)
{
    bool like_px = scale.swing == 0 ||
                   (scale.swing >= LEAST_PIXEL_SWING && scale.swing <= MOST_PIXEL_SWING) ||
                   (scale.is_whole && scale.px_per_unit == 1);
    info->px_per_unit = scale.px_per_unit;
    info->unit = columns->y.unit ? columns->y.unit : like_px ? "px" : "units";
    double tile = like_px ? ASSUMED_TILE_PX : exp2(round(log2(scale.swing / TILES_IN_SWING)));
    info->assumed_tile_px = tile * scale.px_per_unit;
}

// Whole pixels stay whole, wherever the file has its origin.
static double to_px(double value, double origin, struct position_scale scale)
{
    double px = (value - origin) * scale.px_per_unit;
    const double blur_px = 0.15;
    if (scale.is_whole && fabs(px - round(px)) < blur_px)
        px = round(px);
    return CLAMP(px + round(origin * scale.px_per_unit), -FURTHEST_PX, FURTHEST_PX);
}

static struct observation observation_of(const struct log_row *row, const struct log_row *origin,
                                         struct position_scale scale, enum y_axis y_axis)
{
    struct observation observation = {.pose = NO_POSE};
    if (!is_placed(row))
        return observation;
    double down = y_axis == Y_AXIS_UP ? -1 : 1;
    observation.sighting = SIGHTING_SEEN;
    observation.match = 1;
    observation.body_x = observation.foot_x = to_px(row->x, origin->x, scale);
    observation.body_y = observation.foot_y = to_px(down * row->y, down * origin->y, scale);
    return observation;
}

// A frame that has no row is lost, and of several rows for one frame the last counts.
static void fill_track(const struct log_table *table, struct position_scale scale,
                       enum y_axis y_axis, struct track *track)
{
    const struct log_row *origin = log_row_at(table, 0);
    int first_frame = (int)origin->frame;
    while (!is_placed(origin))
        origin++;
    track->count = (int)log_row_at(table, (int)table->rows->len - 1)->frame - first_frame + 1;
    track->observations = g_new0(struct observation, track->count);
    for (int i = 0, next = 0; i < (int)table->rows->len; i++) {
        const struct log_row *row = log_row_at(table, i);
        int index = (int)row->frame - first_frame;
        for (; next < index; next++) {
            const struct observation *before = &track->observations[next - 1];
            track->observations[next] = (struct observation){
                .frame = first_frame + next,
                .time_s = before->time_s + (row->time - before->time_s) / (index - next + 1),
                .camera_x = before->camera_x,
                .camera_y = before->camera_y,
                .pose = NO_POSE};
        }
        struct observation *observation = &track->observations[index];
        *observation = table->has_sprite ? g_array_index(table->tracked, struct observation, i)
                                         : observation_of(row, origin, scale, y_axis);
        observation->frame = (int)row->frame;
        observation->time_s = row->time;
        track->pose_count = MAX(track->pose_count, observation->pose + 1);
        next = index + 1;
    }
    // The poses keep their numbers, but their pictures are gone.
    track->poses = g_new0(struct sprite_image, track->pose_count);
    track->noisy = scale.noisy;
    track->deforms = table->deforms;
}

static double step_px(const struct observation *from, const struct observation *to)
{
    return hypot(to->body_x - from->body_x, to->body_y - from->body_y);
}

// Some games log the player only when it moves. A gap is such a rest if the player neither rises
// into it nor falls out of it, and goes on from where it was.
static void fill_rests(const struct log_table *table, struct track *track)
{
    int first_frame = track->observations[0].frame;
    for (int i = 1; i + 1 < (int)table->rows->len; i++) {
        struct observation *last =
            &track->observations[(int)log_row_at(table, i - 1)->frame - first_frame];
        struct observation *next =
            &track->observations[(int)log_row_at(table, i)->frame - first_frame];
        if (next - last < LEAST_REST_FRAMES || last->sighting != SIGHTING_SEEN ||
            next[0].sighting != SIGHTING_SEEN ||
            log_row_at(table, i + 1)->frame != next->frame + 1 || next[1].sighting != SIGHTING_SEEN)
            continue;
        bool rises_in = last > track->observations && last[-1].sighting == SIGHTING_SEEN &&
                        last->body_y < last[-1].body_y;
        if (rises_in || next[1].body_y > next->body_y ||
            step_px(last, next) > 2 * step_px(next, next + 1))
            continue;
        for (struct observation *rest = last + 1; rest < next; rest++) {
            struct observation held = *last;
            held.frame = rest->frame;
            held.time_s = rest->time_s;
            *rest = held;
        }
    }
}

static bool make_track(struct log_table *table, const struct log_columns *columns,
                       struct track *track, struct positions_info *info, struct notes *notes,
                       struct failure *failure)
{
    close_up_frames(table, notes);
    struct height_path path = path_of(table);
    G_GNUC_UNUSED g_autofree struct height_sample *samples = path.samples;
    if (path.count == 0)
        return fail_with(failure, STATUS_NOTHING, "has no row with both an x and a y");
    struct position_scale scale = {.px_per_unit = 1, .noisy = table->noisy};
    if (table->has_sprite && info->y_axis == Y_AXIS_UP)
        return fail_with(failure, STATUS_USAGE,
                         "comes from a video, in which y grows downwards; leave out --y-axis");
    if (table->has_sprite) {
        info->y_axis = Y_AXIS_DOWN;
        info->y_axis_given = true;
    } else {
        scale = position_scale_of(path);
        settle_direction(path, scale, info, notes);
    }
    settle_unit(columns, scale, info);
    info->tile_px = table->tile * scale.px_per_unit;
    fill_track(table, scale, info->y_axis, track);
    if (!table->has_sprite)
        fill_rests(table, track);
    return true;
}

static bool read_table(struct csv *csv, const struct positions_options *options,
                       struct log_columns *columns, struct log_table *table,
                       struct positions_info *info, struct failure *failure)
{
    if (!columns_find(csv->header, options, columns, failure) ||
        !log_read(csv, columns, table, failure))
        return false;
    g_strlcpy(info->x_name, csv->header->pdata[columns->x.place], sizeof info->x_name);
    g_strlcpy(info->y_name, csv->header->pdata[columns->y.place], sizeof info->y_name);
    if (table->rows->len == 0)
        return fail_with(
            failure, STATUS_NOTHING,
            "has no rows below its header; if a game writes it, close or flush the file");
    return times_settle(table, columns, options->fps, info, failure) &&
           keep_range(table, options, failure);
}

bool positions_parse(const char *bytes, size_t size, const struct positions_options *options,
                     struct track *track, struct positions_info *info, struct notes *notes,
                     struct failure *failure)
{
    *info = (struct positions_info){.y_axis = options->y_axis,
                                    .y_axis_given = options->y_axis != Y_AXIS_UNKNOWN};
    struct csv csv;
    struct log_columns columns;
    struct log_table table = {0};
    bool done = csv_open(&csv, bytes, size, columns_are_named, options, failure) &&
                read_table(&csv, options, &columns, &table, info, failure) &&
                make_track(&table, &columns, track, info, notes, failure);
    log_free(&table);
    csv_close(&csv);
    return done;
}
