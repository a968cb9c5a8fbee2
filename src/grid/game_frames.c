#include "grid/game_frames.h"

#include "grid/finder.h"

// A time typed by the user may be rounded, and so may a timestamp.
static const double TIME_SLACK_S = 0.001;

enum {
    // The grid is sought in frames that lie ever further apart, until one settles it. Blank frames
    // at the start are waited out for longer than frames that show something without a grid.
    FIRST_SEARCH_STEP = 4,
    LONGEST_SEARCH_STEP = 64,
    SEARCH_FRAMES = 190,
    BLANK_SEARCH_FRAMES = 3600,
    // Afterwards, one frame in this many is held against it.
    CHECK_EVERY_FRAMES = 240,
    SPOT_CHECKS = 6,
};

struct game_frames {
    struct video *video;
    struct game_frames_info info;
    struct grid_finder *finder;
    struct picture whole; // in video pixels
    int first_read, last_read;
};

static enum read_result read_whole(struct game_frames *game_frames, int frame,
                                   struct failure *failure)
{
    struct picture *whole = &game_frames->whole;
    struct lattice every_pixel = {{0, 1, whole->width}, {0, 1, whole->height}};
    return video_read(game_frames->video, frame, &every_pixel, whole, failure);
}

static bool search_grid(struct game_frames *game_frames, int first, struct failure *failure)
{
    int step = FIRST_SEARCH_STEP;
    for (int frame = first, end = first + BLANK_SEARCH_FRAMES; frame < end;) {
        enum read_result result = read_whole(game_frames, frame, failure);
        if (result != READ_PICTURE)
            return result == READ_END;
        enum grid_state state = grid_finder_offer(game_frames->finder, &game_frames->whole);
        if (state == GRID_SETTLED)
            break;
        if (state == GRID_OPEN)
            end = MIN(end, frame + SEARCH_FRAMES);
        frame += step;
        step = MIN(2 * step, LONGEST_SEARCH_STEP);
    }
    return true;
}

static bool find_grid(struct game_frames *game_frames, const struct game_frames_options *options,
                      struct failure *failure)
{
    struct grid_request request = {options->scale_x,
                                   options->scale_y > 0 ? options->scale_y : options->scale_x,
                                   options->crop};
    game_frames->finder = grid_finder_new(game_frames->info.video_width,
                                          game_frames->info.video_height, request, failure);
    int first = 0;
    if (!game_frames->finder ||
        !game_frames_find_frame(game_frames, options->look_at, &first, failure) ||
        !search_grid(game_frames, first, failure))
        return false;
    game_frames->info.grid = grid_finder_result(game_frames->finder);
    return true;
}

struct game_frames *game_frames_open(const struct game_frames_options *options,
                                     struct failure *failure)
{
    struct video *video = video_open(options->path, options->fps, failure);
    if (!video)
        return NULL;
    const struct video_info *about = video_info(video);
    struct game_frames *game_frames = g_new0(struct game_frames, 1);
    game_frames->video = video;
    game_frames->whole = picture_new(about->width, about->height);
    game_frames->first_read = G_MAXINT;
    game_frames->info.video_width = about->width;
    game_frames->info.video_height = about->height;
    game_frames->info.frames_expected = about->frames_expected;
    g_strlcpy(game_frames->info.codec, about->codec, sizeof game_frames->info.codec);
    if (find_grid(game_frames, options, failure))
        return game_frames;
    game_frames_close(game_frames);
    return NULL;
}

void game_frames_close(struct game_frames *game_frames)
{
    if (!game_frames)
        return;
    picture_free(&game_frames->whole);
    grid_finder_free(game_frames->finder);
    video_close(game_frames->video);
    g_free(game_frames);
}

const struct game_frames_info *game_frames_info(const struct game_frames *game_frames)
{
    return &game_frames->info;
}

enum read_result game_frames_read(struct game_frames *game_frames, int frame,
                                  struct picture *picture, double *time_s, struct failure *failure)
{
    const struct grid *grid = &game_frames->info.grid;
    struct lattice lattice = {{grid->origin_x, grid->scale_x, grid->width},
                              {grid->origin_y, grid->scale_y, grid->height}};
    enum read_result result = video_read(game_frames->video, frame, &lattice, picture, failure);
    if (result != READ_PICTURE)
        return result;
    game_frames->first_read = MIN(game_frames->first_read, frame);
    game_frames->last_read = MAX(game_frames->last_read, frame);
    *time_s = video_time_s(game_frames->video, frame);
    if (frame % CHECK_EVERY_FRAMES == CHECK_EVERY_FRAMES / 2 &&
        grid_finder_wants_check(game_frames->finder) &&
        read_whole(game_frames, frame, failure) == READ_PICTURE)
        grid_finder_check(game_frames->finder, &game_frames->whole, frame);
    return READ_PICTURE;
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

bool game_frames_find_frame(struct game_frames *game_frames, struct position position, int *frame,
                            struct failure *failure)
{
    *frame = position.kind == POSITION_FRAME ? (int)CLAMP(position.value, 0, G_MAXINT) : 0;
    enum read_result result = position.kind == POSITION_SECONDS
                                  ? find_time(game_frames->video, position.value, frame, failure)
                                  : video_reach(game_frames->video, *frame, failure);
    if (result != READ_END)
        return result == READ_PICTURE;
    int last = video_frames_known(game_frames->video) - 1;
    return fail_with(failure, STATUS_USAGE,
                     "%s%.10g%s is past the end of the video, whose last frame is %d (%.2f s)",
                     position.kind == POSITION_FRAME ? "frame " : "", position.value,
                     position.kind == POSITION_FRAME ? "" : " s", last,
                     video_time_s(game_frames->video, last));
}

bool game_frames_has_other_grid(struct game_frames *game_frames, int frame)
{
    struct failure unreadable = {0};
    return read_whole(game_frames, frame, &unreadable) == READ_PICTURE &&
           grid_finder_disagrees(game_frames->finder, &game_frames->whole);
}

int game_frames_find_other_grid(struct game_frames *game_frames)
{
    for (int i = 1; i <= SPOT_CHECKS && game_frames->first_read < game_frames->last_read; i++) {
        int frame = game_frames->first_read +
                    (game_frames->last_read - game_frames->first_read) / SPOT_CHECKS * i;
        if (game_frames_has_other_grid(game_frames, frame))
            return frame;
    }
    return -1;
}

void game_frames_add_notes(const struct game_frames *game_frames, struct notes *notes)
{
    video_add_notes(game_frames->video, game_frames->first_read, game_frames->last_read, notes);
    grid_finder_add_notes(game_frames->finder, notes);
}
