#include "marks/overlay.h"

#include "track/gaps.h"

// A click is off by about a video pixel. To assume more would hide the shape of a rule.
static const float CLICK_SIGMA_VIDEO_PX = 1, LEAST_CLICK_SIGMA_PX = 0.4F;
// A mark this near to the tracked foot confirms the body, which is known more finely than a click.
static const double CONFIRMING_PX = 2.5, CONFIRMING_SHARE = 1.0 / 16; // of the sprite's height
// Fewer marks than this correct single frames. More are a path of their own.
enum { LEAST_PATH_MARKS = 8 };
// Scenery marks that are further apart may be of different points.
enum { LONGEST_SCENERY_GAP_FRAMES = 10 };

struct observation *overlay_observation(const struct track *track, int frame)
{
    int index = track->count > 0 ? frame - track->observations[0].frame : -1;
    return index >= 0 && index < track->count ? &track->observations[index] : NULL;
}

bool overlay_is_on_sprite(const struct observation *observation, double complex point)
{
    int margin_px = 2 + box_size(observation->box) / 4;
    return observation->sighting == SIGHTING_SEEN &&
           box_holds(box_grown(observation->box, margin_px, margin_px), (int)lround(creal(point)),
                     (int)lround(cimag(point)));
}

bool overlay_refutes(const struct track *track, const GArray *marks)
{
    int on = 0;
    int off = 0;
    for (guint i = 0; i < marks->len; i++) {
        const struct mark *mark = marks_at(marks, i);
        const struct observation *observation = overlay_observation(track, mark->frame);
        if (observation && observation->sighting == SIGHTING_SEEN && is_marked(mark->foot))
            ++*(overlay_is_on_sprite(observation, mark->foot) ? &on : &off);
    }
    return off >= LEAST_PATH_MARKS && on == 0;
}

static const struct observation *nearest_sprite(const struct track *track, int index)
{
    for (int away = 0; away < track->count; away++)
        for (int i = index - away; i <= index + away; i += MAX(2 * away, 1))
            if (i >= 0 && i < track->count && track->observations[i].sighting == SIGHTING_SEEN &&
                !box_is_empty(track->observations[i].box))
                return &track->observations[i];
    return NULL;
}

static bool confirms(const struct observation *observation, double complex foot)
{
    return overlay_is_on_sprite(observation, foot) && observation->pose != NO_POSE &&
           fabs(cimag(foot) - observation->foot_y) <=
               fmax(CONFIRMING_PX, CONFIRMING_SHARE * observation->box.height);
}

// `like` lends its box, and may be NULL.
static void place_body(struct observation *observation, const struct observation *like,
                       double complex foot, float sigma_px)
{
    if (like)
        observation->box = box_moved(like->box, (int)lround(creal(foot) - like->foot_x),
                                     (int)lround(cimag(foot) - like->foot_y));
    observation->body_x = creal(foot);
    observation->body_y = cimag(foot);
    observation->pose = NO_POSE;
    observation->sigma_px = sigma_px;
    observation->match = 1;
    for (enum side side = 0; side < SIDE_COUNT; side++)
        observation->contacts[side] = CONTACT_UNKNOWN;
}

static void place_feet(struct track *track, const GArray *marks, float sigma_px)
{
    bool has_sprite = nearest_sprite(track, 0) != NULL;
    int placed = 0;
    for (guint i = 0; i < marks->len; i++) {
        const struct mark *mark = marks_at(marks, i);
        struct observation *observation = overlay_observation(track, mark->frame);
        if (!observation || !is_marked(mark->foot))
            continue;
        if (!confirms(observation, mark->foot)) {
            int index = (int)(observation - track->observations);
            place_body(observation, has_sprite ? nearest_sprite(track, index) : NULL, mark->foot,
                       sigma_px);
            placed++;
        }
        observation->foot_x = creal(mark->foot);
        observation->foot_y = cimag(mark->foot);
        observation->sighting = SIGHTING_SEEN;
        observation->fixed = true;
        observation->left_out = false;
    }
    track->noisy |= placed >= LEAST_PATH_MARKS;
    if (placed > 0)
        gaps_bridge(track);
}

// The camera takes the steps that keep the marked point still. What it had missed is spread evenly
// over the frames between two marks.
static void steady_scenery(struct track *track, const GArray *marks, float sigma_px)
{
    g_autofree double complex *missed = g_new0(double complex, track->count);
    const struct mark *last = NULL;
    for (guint i = 0; i < marks->len; i++) {
        const struct mark *mark = marks_at(marks, i);
        struct observation *to = overlay_observation(track, mark->frame);
        if (!to || !is_marked(mark->scenery))
            continue;
        int frames = last ? mark->frame - last->frame : 0;
        if (last && frames <= LONGEST_SCENERY_GAP_FRAMES) {
            double complex step =
                to->camera_x - to[-frames].camera_x + I * (to->camera_y - to[-frames].camera_y);
            for (struct observation *at = to - frames + 1; at <= to; at++) {
                missed[at - track->observations] = (last->scenery - mark->scenery - step) / frames;
                at->camera_in_doubt = at->cut = false;
                at->sigma_px = hypotf(at->sigma_px, sigma_px);
            }
            track->noisy = true;
        }
        last = mark;
    }
    double complex sum = 0;
    for (int i = 0; i < track->count; i++) {
        sum += missed[i];
        track->observations[i].camera_x += creal(sum);
        track->observations[i].camera_y += cimag(sum);
    }
}

void overlay_marks(struct track *track, const GArray *marks, double scale)
{
    float sigma_px = fmaxf(CLICK_SIGMA_VIDEO_PX / (float)scale, LEAST_CLICK_SIGMA_PX);
    place_feet(track, marks, sigma_px);
    steady_scenery(track, marks, sigma_px);
    for (guint i = 0; i < marks->len; i++) {
        struct observation *observation = overlay_observation(track, marks_at(marks, i)->frame);
        if (!observation)
            continue;
        observation->in_full_jump = marks_at(marks, i)->full;
        if (marks_at(marks, i)->left_out) {
            observation->sighting = SIGHTING_LOST;
            observation->pose = NO_POSE;
            observation->left_out = true;
        }
    }
}
