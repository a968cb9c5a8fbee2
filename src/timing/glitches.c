#include "timing/glitches.h"

#include <math.h>

// In pixels a tick. From the first speed, rounding cannot bring the player to a halt; from the
// second, it cannot double a step, even when the camera is rounded too.
static const double MOVING_PX = 1.8;
static const double FAST_PX = 3.25;
// A whole pixel, less noise.
static const double A_PIXEL_PX = 0.75;
// How much the speed may differ on the two sides of a frame in one unbroken movement.
static const double SPEED_SLACK_PX = 1.5;
// How far rounding may put the mean of two steps from the true speed, and a little more.
static const double SPEED_DOUBT_PX = 1;
// A repeated picture changes by a codec's noise only: this share of what movement brings.
static const double REPEAT_CHANGE = 0.4;

enum {
    MOST_REPEATED_TICKS = 4,
    MOST_SKIPPED_TICKS = 2,
    MOST_TOP_FRAMES = 20,
    APPROACH_FRAMES = 8,
    APEX_SIDE_FRAMES = 14
};

struct tick_line {
    const struct track *track;
    const struct step *steps;
    int *passed;
    enum glitch *glitches;
};

// The nearest frame in which a tick passed, or -1.
static int beside(const struct tick_line *line, int frame, int direction)
{
    for (frame += direction; frame >= 0 && frame < line->track->count; frame += direction)
        if (line->passed[frame] > 0)
            return frame;
    return -1;
}

static struct step speed_in(const struct tick_line *line, int frame)
{
    return frame < 0 ? (struct step){0} : step_per_tick(line->steps[frame], line->passed[frame]);
}

static double difference_px(struct step a, struct step b)
{
    return MAX(fabs(a.x_px - b.x_px), fabs(a.y_px - b.y_px));
}

static struct step mean_of(struct step a, struct step b)
{
    return (struct step){.x_px = (a.x_px + b.x_px) / 2, .y_px = (a.y_px + b.y_px) / 2};
}

static double error_px(struct step step, int ticks, struct step speed)
{
    return ticks * difference_px(step_per_tick(step, ticks), speed);
}

// Along one axis: too fast on both sides of a halt for rounding or braking to be its cause.
static bool carries_on(double from_px, double to_px)
{
    return from_px * to_px > 0 && fabs(from_px) >= A_PIXEL_PX &&
           fabs(from_px + to_px) >= 2 * MOVING_PX && fabs(to_px) > fabs(from_px) - SPEED_SLACK_PX;
}

// The player halts for a moment in full movement, and so does the whole picture.
static bool is_repeat(const struct tick_line *line, int before, int after, int ticks)
{
    struct step from = speed_in(line, before);
    struct step to = speed_in(line, after);
    // A runner can stop for a few ticks at will.
    bool runs_on = ticks == 1 && carries_on(from.x_px, to.x_px);
    if (from.new_pose || to.new_pose || (!runs_on && !carries_on(from.y_px, to.y_px)) ||
        from.x_px * to.x_px < -1 || from.y_px * to.y_px < -1)
        return false;
    const struct observation *observations = line->track->observations;
    for (int i = before + 1; i < after; i++)
        if (observations[i].change >
            REPEAT_CHANGE * MIN(observations[before].change, observations[after].change))
            return false;
    return true;
}

static bool keeps_pose(const struct tick_line *line, int first, int last)
{
    for (int i = first; i <= last; i++)
        if (line->steps[i].new_pose)
            return false;
    return true;
}

// A halt in a fast rise, such as just after takeoff, is a pause on the evidence of one step a side.
static bool is_pause_in_fast_rise(const struct tick_line *line, int before, int after)
{
    struct step from = speed_in(line, before);
    struct step to = speed_in(line, after);
    return MAX(from.y_px, to.y_px) <= -FAST_PX && keeps_pose(line, before + 1, after) &&
           difference_px(from, to) <= SPEED_SLACK_PX + from.new_pose;
}

// The player hangs in the air, then goes on as before. A menu may come and go meanwhile. Landing
// and taking off again can look like that for one step, through a change of pose, but not for two.
static bool is_pause(const struct tick_line *line, int before, int after)
{
    if (is_pause_in_fast_rise(line, before, after))
        return true;
    const int frames[] = {beside(line, before, -1), before, after, beside(line, after, 1)};
    double direction = copysign(1, line->steps[before].y_px);
    for (size_t i = 0; i < G_N_ELEMENTS(frames); i++) {
        struct step speed = speed_in(line, frames[i]);
        if (speed.new_pose || direction * speed.y_px < A_PIXEL_PX)
            return false;
    }
    return difference_px(speed_in(line, before), speed_in(line, after)) <= SPEED_SLACK_PX;
}

// The player rises, rests for longer than any arc does, and drifts on up or down. Standing would
// change its pose at both ends. How many of those ticks the game ran for cannot be seen.
static bool hangs_at_top(const struct tick_line *line, int before, int after)
{
    if (after - before <= MOST_TOP_FRAMES)
        return false;
    double rise_px = 0;
    for (int i = before; i > MAX(before - APPROACH_FRAMES, 0); i--)
        rise_px -= line->steps[i].y_px;
    double onward_px = fabs(line->steps[after].y_px);
    return rise_px >= APPROACH_FRAMES && line->steps[before].y_px <= -A_PIXEL_PX &&
           onward_px >= A_PIXEL_PX && onward_px < MOVING_PX &&
           (keeps_pose(line, before, before + MOST_TOP_FRAMES) ||
            keeps_pose(line, after - MOST_TOP_FRAMES, after));
}

// Near the apex, gravity says how long a halt should have lasted. A ledge at that height looks much
// the same, but the player changes pose on it and walks off before falling. -1 for no such halt.
static int ticks_at_apex(const struct tick_line *line, int before, int after)
{
    int first = before + 1 - APEX_SIDE_FRAMES;
    if (after - before <= MOST_TOP_FRAMES || first < 0 ||
        after + APEX_SIDE_FRAMES > line->track->count || !keeps_pose(line, before + 1, after - 1))
        return -1;
    struct parabola rise =
        steps_parabola(line->steps + first, line->passed + first, APEX_SIDE_FRAMES);
    struct parabola fall =
        steps_parabola(line->steps + after, line->passed + after, APEX_SIDE_FRAMES);
    double least_gravity = 8.0 / (APEX_SIDE_FRAMES * APEX_SIDE_FRAMES); // bends by a pixel
    if (!rise.known || !fall.known || MIN(rise.gravity, fall.gravity) < least_gravity ||
        rise.first_speed + rise.last_speed > 0 || fall.first_speed + fall.last_speed < 0)
        return -1;
    double ticks = (fall.first_speed - rise.last_speed) / rise.gravity;
    return ticks < APEX_SIDE_FRAMES / 2.0 ? (int)lround(MAX(ticks, 0)) : -1;
}

// The frame after a repeat shows the next tick if the game lagged, and a later one if the recorder
// did. The timestamps say the latter, so the former has to fit plainly better.
static void give_back(struct tick_line *line, int before, int after, int ticks)
{
    struct step from = speed_in(line, before);
    struct step onward = speed_in(line, beside(line, after, 1));
    bool goes_on = onward.known && difference_px(from, onward) <= SPEED_SLACK_PX * (ticks + 1);
    struct step speed = goes_on ? mean_of(from, onward) : from;
    struct step step = line->steps[after];
    int least = line->passed[after];
    int best = least + ticks;
    for (int fewer = best - 1; fewer >= least; fewer--)
        if (error_px(step, fewer, speed) < error_px(step, best, speed) - step.slack_px)
            best = fewer;
    line->passed[after] = best;
}

// `before` and `after` moved, and nothing between them did.
static void repair_halt(struct tick_line *line, int before, int after)
{
    int ticks = 0;
    for (int i = before + 1; i < after; i++)
        ticks += line->passed[i];
    int apex_ticks = is_pause(line, before, after) ? -1 : ticks_at_apex(line, before, after);
    if (apex_ticks >= 0) {
        for (int i = before + 1 + apex_ticks; i < after; i++) {
            line->glitches[i] = GLITCH_PAUSE_AT_APEX;
            line->passed[i] = 0;
        }
        return;
    }
    if (hangs_at_top(line, before, after) && !is_pause(line, before, after))
        for (int i = before + 1; i < after; i++)
            line->glitches[i] = GLITCH_HANG;
    bool is_brief = ticks <= MOST_REPEATED_TICKS;
    if (ticks == 0 ||
        !(is_brief ? is_repeat(line, before, after, ticks) : is_pause(line, before, after)))
        return;
    for (int i = before + 1; i < after; i++) {
        if (line->passed[i] > 0 || !is_brief)
            line->glitches[i] = is_brief ? GLITCH_REPEAT : GLITCH_PAUSE;
        line->passed[i] = 0;
    }
    if (is_brief)
        give_back(line, before, after, ticks);
}

static void repair_halts(struct tick_line *line)
{
    int before = -1;
    for (int i = 0; i < line->track->count; i++) {
        if (step_is_still(line->steps[i]))
            continue;
        bool moved = line->steps[i].known && line->passed[i] > 0;
        if (moved && before >= 0)
            repair_halt(line, before, i);
        before = moved ? i : -1;
    }
}

// One step in a fast and even movement is a whole multiple of those around it.
static void repair_stride(struct tick_line *line, int frame)
{
    struct step step = line->steps[frame];
    int ticks = line->passed[frame];
    struct step from = speed_in(line, beside(line, frame, -1));
    struct step to = speed_in(line, beside(line, frame, 1));
    struct step speed = mean_of(from, to);
    if (step.new_pose || step_length_px(speed) < FAST_PX ||
        ticks * difference_px(from, to) > SPEED_SLACK_PX + 1 ||
        step_misfit_px(step, ticks, from, to) == 0)
        return;
    int truly = (int)lround(step_length_px(step) / step_length_px(speed));
    if (truly < 1 || truly == ticks || truly > ticks + MOST_SKIPPED_TICKS ||
        error_px(step, truly, speed) > 1 ||
        error_px(step, ticks, speed) < step.slack_px + ticks * SPEED_DOUBT_PX)
        return;
    line->passed[frame] = truly;
    line->glitches[frame] = GLITCH_SKIP;
}

enum glitch *glitches_repair(const struct track *track, const struct step *steps, int *ticks)
{
    struct tick_line line = {track, steps, ticks, g_new0(enum glitch, track->count)};
    repair_halts(&line);
    for (int i = 0; i < track->count; i++)
        if (ticks[i] > 0 && steps[i].known && !step_is_still(steps[i]))
            repair_stride(&line, i);
    return line.glitches;
}
