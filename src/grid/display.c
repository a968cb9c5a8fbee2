#include "grid/display.h"

#include "grid/ghosting.h"

#include <string.h>

enum {
    BLACK_LEVEL = 8,
    NO_COLOUR = 128,
    MOST_BLACK_FRAMES = 3, // in a row, as at 240 Hz; more are a part of the game
};

struct display {
    struct video *video;
    struct lattice lattice;
    double ghost_share;
    struct picture held[2]; // as the video has them; frame N lives at N % 2
    int held_frames[2];
    struct picture stand_in;
    int first_black, last_black; // the last run of black frames, as far as it was followed
    bool stands_in;              // for that run
};

struct display *display_new(struct video *video, struct lattice lattice, double ghost_share)
{
    struct display *display = g_new(struct display, 1);
    *display =
        (struct display){video, lattice, ghost_share, .held_frames = {-1, -1}, .last_black = -1};
    return display;
}

void display_free(struct display *display)
{
    if (!display)
        return;
    picture_free(&display->held[0]);
    picture_free(&display->held[1]);
    picture_free(&display->stand_in);
    g_free(display);
}

// Makes the picture when it is first needed, which for most clips is never.
static enum read_result read_into(struct display *display, int frame, struct picture *picture,
                                  struct failure *failure)
{
    if (picture->width == 0)
        *picture = picture_new(display->lattice.x.count, display->lattice.y.count);
    return video_read(display->video, frame, &display->lattice, picture, failure);
}

static enum read_result read_without_ghosts(struct display *display, int frame,
                                            struct picture *picture, struct failure *failure)
{
    int before = MAX(frame - 1, 0);
    for (int i = before; i <= frame; i++) {
        enum read_result result = display->held_frames[i % 2] == i
                                      ? READ_PICTURE
                                      : read_into(display, i, &display->held[i % 2], failure);
        if (result != READ_PICTURE)
            return result;
        display->held_frames[i % 2] = i;
    }
    ghosting_remove(display->ghost_share, &display->held[before % 2], &display->held[frame % 2],
                    picture);
    return READ_PICTURE;
}

static bool is_black(const struct picture *picture)
{
    // From the bottom, since a black sky is common.
    for (int y = picture->height - 1; y >= 0; y--) {
        const uint8_t *row = picture_row(picture, 0, y);
        for (int x = 0; x < picture->width; x++)
            if (row[x] > BLACK_LEVEL)
                return false;
    }
    return true;
}

// Finds the ends of the run around a black frame, and the picture before it. `spare` is spoilt.
static void follow_black_run(struct display *display, int frame, struct picture *spare)
{
    struct failure later; // whoever reads that frame next will meet it again
    int first = frame;
    while (first > 0 && frame - first < MOST_BLACK_FRAMES &&
           read_into(display, first - 1, &display->stand_in, &later) == READ_PICTURE &&
           is_black(&display->stand_in))
        first--;
    int last = frame;
    while (last - first < MOST_BLACK_FRAMES &&
           read_into(display, last + 1, spare, &later) == READ_PICTURE && is_black(spare))
        last++;
    display->stands_in = last - first < MOST_BLACK_FRAMES;
    display->first_black = first;
    display->last_black = last;
    // A clip may start with one, and then only the picture after it can stand in.
    if (first == 0)
        display->stands_in &=
            read_into(display, last + 1, &display->stand_in, &later) == READ_PICTURE;
}

enum read_result display_read(struct display *display, int frame, struct picture *picture,
                              struct failure *failure)
{
    if (display->ghost_share > 0)
        return read_without_ghosts(display, frame, picture, failure);
    if (frame < display->first_black || frame > display->last_black) {
        enum read_result result = read_into(display, frame, picture, failure);
        if (result != READ_PICTURE || !is_black(picture))
            return result;
        if (frame > 0 && frame == display->last_black + 1 && !display->stands_in)
            display->last_black = frame;
        else
            follow_black_run(display, frame, picture);
    }
    if (!display->stands_in) {
        // It is known to be black, and reading it again would take a seek.
        for (int plane = 0; plane < PLANE_COUNT; plane++)
            memset(picture->plane[plane], plane ? NO_COLOUR : 0,
                   (size_t)picture->stride * picture->height);
        return READ_PICTURE;
    }
    picture_crop(&display->stand_in, (struct point){0, 0}, picture);
    return READ_PICTURE;
}
