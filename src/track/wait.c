#include "track/wait.h"

#include "track/background.h"

// Shares of the box: what noise changes, and more than a player at rest does.
static const double LEAST_CHANGE_SHARE = 0.03, MOST_IDLE_SHARE = 0.25;

static int count_changes(const struct picture *boxed, struct box box, const struct picture *later)
{
    int count = 0;
    for (int y = 0; y < box.height; y++)
        for (int x = 0; x < box.width; x++)
            count += pixels_differ(boxed, (struct point){x, y}, later,
                                   (struct point){box.x + x, box.y + y});
    return count;
}

int wait_for_departure(struct window *window, const struct decoded_frame *start, struct box box,
                       int idle_frames)
{
    const int first = start->frame;
    struct picture boxed = picture_new(box.width, box.height);
    picture_crop(&start->picture, (struct point){box.x, box.y}, &boxed);
    double idle = LEAST_CHANGE_SHARE * box_area(box);
    int last_idle = first;
    bool departs = false;
    for (int frame = first + 1; !departs && idle < MOST_IDLE_SHARE * box_area(box); frame++) {
        window_keep_from(window, frame);
        const struct decoded_frame *next = window_get(window, frame);
        if (!next || next->flow.cut)
            break;
        int changes = count_changes(&boxed, box, &next->picture);
        idle = frame <= first + idle_frames ? MAX(idle, changes) : idle;
        last_idle = changes <= idle ? frame : last_idle;
        departs = changes > 2 * idle;
    }
    picture_free(&boxed);
    return departs ? last_idle : first;
}
