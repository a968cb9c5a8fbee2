#include "app/answer.h"

#include "page/page.h"
#include "page/passages.h"
#include "report/json.h"

#include <math.h>
#include <string.h>

enum { SIGNIFICANT_DIGITS = 10 };

// In video pixels: the foot, the scroll and the box.
static json_t *place_json(const struct observation *at, const struct grid *grid)
{
    if (at->sighting == SIGHTING_LOST)
        return json_null();
    double complex foot = grid_point_to_video(grid, at->frame, at->foot_x + I * at->foot_y);
    return json_pack(
        "{sf sf sf sf so}", "x", round(creal(foot)), "y", round(cimag(foot)), "scroll_x",
        round(at->camera_x * grid->scale_x), "scroll_y", round(at->camera_y * grid->scale_y), "box",
        box_is_empty(at->box) ? json_null()
                              : report_json_box(grid_box_to_video(grid, at->frame, at->box)));
}

static json_t *flights_json(const struct analysis *analysis)
{
    json_t *list = json_array();
    for (int i = 0; i < analysis->jump_count; i++) {
        const struct jump *jump = &analysis->jumps[i];
        int last = MAX(jump->takeoff_frame, MAX(jump->apex_frame, jump->landing_frame));
        json_array_append_new(list, json_pack("{si si si}", "first", jump->takeoff_frame, "apex",
                                              jump->apex_frame, "last", last));
    }
    return list;
}

GBytes *answer_of(const struct measurement *measurement, const char *lack, bool to_the_end)
{
    const struct track *track = &measurement->track;
    json_t *places = json_array();
    json_t *doubtful = json_array();
    for (int i = 0; i < track->count; i++) {
        const struct observation *at = &track->observations[i];
        json_array_append_new(places, place_json(at, &measurement->video.grid));
        if (observation_is_doubtful(at))
            json_array_append_new(doubtful, json_integer(at->frame));
    }
    struct page *page = page_new(measurement, false);
    g_autofree char *valid_lack = g_utf8_make_valid(lack, -1);
    json_auto_t *json =
        json_pack("{sb so ss si so so so}", "to_the_end", to_the_end, "data",
                  page_data(page, &(struct page_pictures){0}), "lack", valid_lack, "first_frame",
                  track->count > 0 ? track->observations[0].frame : 0, "places", places, "doubtful",
                  doubtful, "flights", flights_json(&measurement->analysis));
    page_free(page);
    char *text = json_dumps(json, JSON_COMPACT | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
    return g_bytes_new_take(text, strlen(text));
}
