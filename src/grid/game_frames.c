#include "grid/game_frames.h"

#include "grid/display.h"
#include "grid/distortion.h"
#include "grid/survey.h"

// A time typed by the user may be rounded, and so may a timestamp.
static const double TIME_SLACK_S = 0.001;

enum {
    // The grid is sought in frames that lie ever further apart, until one settles it. Blank frames
    // at the start are waited out for longer than frames that show something without a grid.
    FIRST_SEARCH_STEP = 4,
    LONGEST_SEARCH_STEP = 65,
    SEARCH_FRAMES = 190,
    LARGE_SEARCH_FRAMES = 30, // a large picture says more, and costs more
    LARGE_ROWS = 900,
    BLANK_SEARCH_FRAMES = 3600,
    // Afterwards, one frame in this many is held against it.
    CHECK_EVERY_FRAMES = 240,
    BACKWARD_BYTES = 104 << 20,
};

struct game_frames {
    const atomic_int *cancelled;
    struct video *video;
    struct game_frames_info info;
    struct grid_finder *finder;
    struct display *display; // reads on the grid; NULL until it is needed
    double ghost_share;
    struct picture whole; // in video pixels
    struct lens lens;
    struct picture bent;                // in game pixels; empty without a lens
    int first_searched, searched_frame; // the first and the last in which the grid was sought
    int first_read, last_read;
    GHashTable *kept;  // pictures by frame, or NULL
    size_t room_bytes; // for more of them
};

static enum read_result read_whole(struct game_frames *frames, int frame, struct failure *failure)
{
    struct picture *whole = &frames->whole;
    struct lattice every_pixel = lattice_of_pixels(whole->width, whole->height);
    return video_read(frames->video, frame, &every_pixel, whole, failure);
}

static bool search_grid(struct game_frames *frames, struct failure *failure)
{
    int first = frames->first_searched;
    int step = FIRST_SEARCH_STEP;
    for (int frame = first, end = first + BLANK_SEARCH_FRAMES; frame < end;) {
        enum read_result result = read_whole(frames, frame, failure);
        if (result != READ_PICTURE)
            return result == READ_END;
        frames->searched_frame = frame;
        enum grid_state state = grid_finder_offer(frames->finder, &frames->whole);
        if (state == GRID_SETTLED)
            break;
        if (state == GRID_OPEN)
            end = MIN(end, frame + (frames->whole.height < LARGE_ROWS ? SEARCH_FRAMES
                                                                      : LARGE_SEARCH_FRAMES));
        frame += step;
        step = MIN(2 * step - 1, LONGEST_SEARCH_STEP); // odd, since every other frame may be black
    }
    return true;
}

static bool find_grid(struct game_frames *frames, const struct game_frames_options *options,
                      struct failure *failure)
{
    struct grid_request request = {options->scale_x,
                                   options->scale_y > 0 ? options->scale_y : options->scale_x,
                                   options->crop};
    frames->finder =
        grid_finder_new(frames->info.video_width, frames->info.video_height, request, failure);
    if (!frames->finder ||
        !game_frames_find_frame(frames, options->look_at, &frames->first_searched, failure) ||
        !search_grid(frames, failure))
        return false;
    frames->info.grid = grid_finder_result(frames->finder);
    return true;
}

struct game_frames *game_frames_open(const struct game_frames_options *options,
                                     struct failure *failure)
{
    struct video *video =
        video_open_joined(options->path, options->more_paths, options->fps, failure);
    if (!video)
        return NULL;
    const struct video_info *about = video_info(video);
    struct game_frames *frames = g_new0(struct game_frames, 1);
    frames->video = video;
    frames->whole = picture_new(about->width, about->height);
    frames->first_read = G_MAXINT;
    frames->info.video_width = about->width;
    frames->info.video_height = about->height;
    frames->info.frames_expected = about->frames_expected;
    g_strlcpy(frames->info.codec, about->codec, sizeof frames->info.codec);
    frames->cancelled = options->cancelled;
    if (find_grid(frames, options, failure))
        return frames;
    game_frames_close(frames);
    return NULL;
}

void game_frames_close(struct game_frames *frames)
{
    if (!frames)
        return;
    g_clear_pointer(&frames->kept, g_hash_table_unref);
    display_free(frames->display);
    picture_free(&frames->whole);
    picture_free(&frames->bent);
    g_clear_pointer(&frames->lens.factors, g_array_unref);
    grid_finder_free(frames->finder);
    video_close(frames->video);
    g_free(frames);
}

const struct game_frames_info *game_frames_info(const struct game_frames *frames)
{
    return &frames->info;
}

static void free_kept(void *picture)
{
    picture_free(picture);
    g_free(picture);
}

void game_frames_keep(struct game_frames *frames, size_t bytes)
{
    if (!frames->kept)
        frames->kept = g_hash_table_new_full(NULL, NULL, NULL, free_kept);
    frames->room_bytes = bytes;
}

static void forget_pictures(struct game_frames *frames)
{
    g_clear_pointer(&frames->kept, g_hash_table_unref);
    frames->room_bytes = 0;
    g_clear_pointer(&frames->display, display_free);
}

static size_t bytes_of(const struct picture *picture)
{
    return (size_t)PLANE_COUNT * picture->stride * picture->height;
}

static void keep_if_room(struct game_frames *frames, int frame, const struct picture *picture)
{
    size_t bytes = bytes_of(picture);
    if (bytes > frames->room_bytes)
        return;
    frames->room_bytes -= bytes;
    struct picture copy = picture_new(picture->width, picture->height);
    picture_crop(picture, (struct point){0, 0}, &copy);
    g_hash_table_insert(frames->kept, GINT_TO_POINTER(frame), g_memdup2(&copy, sizeof copy));
}

static enum read_result read_on_grid(struct game_frames *frames, int frame, struct picture *picture,
                                     struct failure *failure)
{
    const struct grid *grid = &frames->info.grid;
    struct lattice lattice = {{grid->origin_x, grid->scale_x, grid->width},
                              {grid->origin_y, grid->scale_y, grid->height},
                              grid_finder_is_unstretched(frames->finder)};
    if (!frames->display)
        frames->display = display_new(frames->video, lattice, frames->ghost_share);
    return display_read(frames->display, frame, picture, failure);
}

enum read_result game_frames_read(struct game_frames *frames, int frame, struct picture *picture,
                                  double *time_s, struct failure *failure)
{
    if (frames->cancelled && *frames->cancelled) {
        fail_with(failure, STATUS_FILE, "cancelled");
        return READ_FAILED;
    }
    const struct picture *kept =
        frames->kept ? g_hash_table_lookup(frames->kept, GINT_TO_POINTER(frame)) : NULL;
    if (kept) {
        picture_crop(kept, (struct point){0, 0}, picture);
        *time_s = video_time_s(frames->video, frame);
        return READ_PICTURE;
    }
    const struct grid *grid = &frames->info.grid;
    enum read_result result =
        read_on_grid(frames, frame, grid->lens ? &frames->bent : picture, failure);
    if (result != READ_PICTURE)
        return result;
    if (grid->lens)
        lens_straighten(grid->lens, frame, &frames->bent, picture);
    keep_if_room(frames, frame, picture);
    frames->first_read = MIN(frames->first_read, frame);
    frames->last_read = MAX(frames->last_read, frame);
    *time_s = video_time_s(frames->video, frame);
    if (frame % CHECK_EVERY_FRAMES == CHECK_EVERY_FRAMES / 2 &&
        grid_finder_wants_check(frames->finder) &&
        read_whole(frames, frame, failure) == READ_PICTURE)
        grid_finder_check(frames->finder, &frames->whole, frame);
    return READ_PICTURE;
}

// The first key frame from `earliest` to `latest`, or else `earliest`. What is decoded before the
// first picture that is kept has to be decoded again.
static int first_entry(const struct video *video, int earliest, int latest)
{
    int found = earliest;
    for (int entry; latest >= earliest && (entry = video_entry_frame(video, latest)) >= earliest;
         latest = entry - 1)
        found = entry;
    return found;
}

static gboolean is_outside(void *frame, void *picture G_GNUC_UNUSED, void *range)
{
    return GPOINTER_TO_INT(frame) < ((int *)range)[0] ||
           GPOINTER_TO_INT(frame) >= ((int *)range)[1];
}

bool game_frames_keep_before(struct game_frames *frames, int first, int start, int end,
                             struct failure *failure)
{
    int held = end;
    while (frames->kept && held > start &&
           g_hash_table_contains(frames->kept, GINT_TO_POINTER(held - 1)))
        held--;
    if (held <= start)
        return true;
    struct picture picture = picture_new(frames->info.grid.width, frames->info.grid.height);
    int earliest = end - (int)(BACKWARD_BYTES / bytes_of(&picture));
    int from = earliest <= first ? first : first_entry(frames->video, earliest, start);
    enum read_result result = READ_PICTURE;
    if (from <= start) {
        game_frames_keep(frames, BACKWARD_BYTES);
        g_hash_table_foreach_remove(frames->kept, is_outside, (int[]){held, end});
        double time_s = 0;
        for (int frame = from; frame < held && result == READ_PICTURE; frame++)
            result = game_frames_read(frames, frame, &picture, &time_s, failure);
        game_frames_keep(frames, 0);
    }
    picture_free(&picture);
    return result != READ_FAILED;
}

static enum read_result find_time(struct video *video, double time_s, int *frame,
                                  struct failure *failure)
{
    for (*frame = 0;; ++*frame) {
        enum read_result next = video_reach(video, *frame + 1, failure);
        if (next == READ_FAILED)
            return next;
        double end_s = video_time_s(video, *frame + 1);
        if (next == READ_END)
            return time_s <= end_s + TIME_SLACK_S ? READ_PICTURE : READ_END;
        if (end_s > time_s + TIME_SLACK_S)
            return READ_PICTURE;
    }
}

bool game_frames_find_frame(struct game_frames *frames, struct position position, int *frame,
                            struct failure *failure)
{
    *frame = position.kind == POSITION_FRAME ? (int)CLAMP(position.value, 0, G_MAXINT) : 0;
    enum read_result result = position.kind == POSITION_SECONDS
                                  ? find_time(frames->video, position.value, frame, failure)
                                  : video_reach(frames->video, *frame, failure);
    if (result != READ_END)
        return result == READ_PICTURE;
    int last = video_frames_known(frames->video) - 1;
    return fail_with(failure, STATUS_USAGE,
                     "%s%.10g%s is past the end of the video, whose last frame is %d (%.2f s)",
                     position.kind == POSITION_FRAME ? "frame " : "", position.value,
                     position.kind == POSITION_FRAME ? "" : " s", last,
                     video_time_s(frames->video, last));
}

void game_frames_shrink(struct game_frames *frames, int factor)
{
    forget_pictures(frames);
    struct grid *grid = &frames->info.grid;
    *grid = grid_finder_result(frames->finder);
    grid->scale_x *= factor;
    grid->scale_y *= factor;
    grid->width /= factor;
    grid->height /= factor;
}

static void use_lens(struct game_frames *frames)
{
    forget_pictures(frames);
    struct grid *grid = &frames->info.grid;
    picture_free(&frames->bent);
    grid->lens = lens_is_plain(&frames->lens) ? NULL : &frames->lens;
    if (grid->lens)
        frames->bent = picture_new(grid->width, grid->height);
}

void game_frames_settle(struct game_frames *frames, bool shows_game)
{
    forget_pictures(frames);
    struct survey survey;
    frames->finder = survey_grid(frames->video, frames->finder, shows_game, &survey);
    struct failure later; // whoever reads that frame next will meet it again
    if (!box_is_empty(survey.window)) {
        grid_finder_narrow(frames->finder, survey.window);
        search_grid(frames, &later);
        frames->finder = survey_grid(frames->video, frames->finder, shows_game, &survey);
    }
    frames->ghost_share = survey.ghost_share;
    if (read_whole(frames, frames->searched_frame, &later) == READ_PICTURE)
        grid_finder_unstretch(frames->finder, &frames->whole);
    frames->info.grid = grid_finder_result(frames->finder);
    const struct grid *grid = &frames->info.grid;
    if (grid->source == GRID_DETECTED)
        return;
    struct picture picture = picture_new(grid->width, grid->height);
    if (read_on_grid(frames, frames->searched_frame, &picture, &later) == READ_PICTURE)
        frames->lens.distortion = distortion_find(&picture);
    picture_free(&picture);
    use_lens(frames);
}

void game_frames_steady(struct game_frames *frames, GArray *factors)
{
    frames->lens.factors = factors;
    grid_finder_allow_zoom(frames->finder);
    use_lens(frames);
}

void game_frames_add_notes(const struct game_frames *frames, bool tile_given, struct notes *notes)
{
    video_add_notes(frames->video, frames->first_read, frames->last_read, notes);
    grid_finder_add_notes(frames->finder, tile_given, notes);
    if (frames->ghost_share > 0)
        notes_remark(notes, "allowed-for",
                     "Each picture held %.0f%% of the one before, like a slow LCD, and that was "
                     "taken out. For a cleaner recording, turn off the emulator's ghosting.",
                     100 * frames->ghost_share);
    if (!lens_is_plain(&(struct lens){.distortion = frames->lens.distortion}))
        notes_remark(notes, "allowed-for",
                     "The picture is turned or curved, and was straightened. Lengths are in the "
                     "pixels at its middle.");
}
