#include "page/bundle.h"
#include "page/page.h"
#include "page/passages.h"
#include "support/check.h"

#include <math.h>
#include <string.h>

enum {
    WIDTH = 320,
    HEIGHT = 240,
    GROUND_Y = 200,
    CYCLE_FRAMES = 60, // the player stands for 15 frames, and then jumps for 40
    TAKEOFF = 15,
    RISE_FRAMES = 20,
    MOST_PAGE_BYTES = 10 * 1000 * 1000,
};

static struct observation observation_at(int frame)
{
    int tick = CLAMP(frame % CYCLE_FRAMES - TAKEOFF, 0, 2 * RISE_FRAMES);
    int foot_y = GROUND_Y - tick * (2 * RISE_FRAMES - tick) / 8;
    return (struct observation){.frame = frame,
                                .tick = frame,
                                .time_s = frame / 60.0,
                                .sighting = SIGHTING_SEEN,
                                .match = 1,
                                .foot_x = 100,
                                .foot_y = foot_y,
                                .box = {92, foot_y - 15, 16, 16},
                                .pose = NO_POSE};
}

// The last of the jumps is the typical one.
static struct measurement measurement_of(int frames, int jumps)
{
    struct measurement made = {
        .video_path = "clip.avi",
        .video.grid = {.scale_x = 1, .scale_y = 1, .width = WIDTH, .height = HEIGHT},
        .clock = {.fps = 60, .tick_rate = 60},
        .tiles.size_px = 16,
        .track = {.observations = g_new(struct observation, frames), .count = frames},
        .analysis = {.jumps = g_new(struct jump, jumps),
                     .jump_count = jumps,
                     .has_article = jumps > 0,
                     .article.jump = jumps - 1,
                     .heights = g_new(struct heights, frames)},
    };
    for (int i = 0; i < frames; i++) {
        made.track.observations[i] = observation_at(i);
        double height_px = GROUND_Y - made.track.observations[i].foot_y;
        made.analysis.heights[i] = (struct heights){height_px, height_px + M_PI, height_px + M_E};
    }
    for (int i = 0; i < jumps; i++) {
        int takeoff = i * CYCLE_FRAMES + TAKEOFF;
        made.analysis.jumps[i] = (struct jump){.takeoff_frame = takeoff,
                                               .apex_frame = takeoff + RISE_FRAMES,
                                               .landing_frame = takeoff + 2 * RISE_FRAMES,
                                               .model = NO_MODEL};
    }
    return made;
}

static void free_made(struct measurement *made)
{
    g_free(made->track.observations);
    analysis_free(&made->analysis);
    notes_free(&made->notes);
}

// As a browser reads it: up to the first end tag.
static json_t *data_of(const char *html)
{
    const char *start = strchr(strstr(html, "id=\"data\""), '>') + 1;
    json_t *data = json_loadb(start, strstr(start, "</script") - start, 0, NULL);
    assert_non_null(data);
    return data;
}

static int left_out(const json_t *data, const char *what)
{
    return (int)json_integer_value(json_object_get(json_object_get(data, "left_out"), what));
}

// Gives the page every frame that it wants, as noise, which no PNG can shrink. Returns how many.
static int give_noise(struct page *page, int frames)
{
    struct picture noise = picture_new(WIDTH, HEIGHT);
    GRand *random = g_rand_new_with_seed(1);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            guint32 bits = g_rand_int(random);
            picture_set_rgb(&noise, x, y, (struct rgb){bits, bits >> 8, bits >> 16});
        }
    int wanted = 0;
    for (int frame = 0; frame < frames; frame++) {
        if (page_wants_frame(page, frame)) {
            page_take_frame(page, frame, &noise);
            wanted++;
        }
    }
    g_rand_free(random);
    picture_free(&noise);
    return wanted;
}

static GBytes *bytes_of_size(size_t size)
{
    return g_bytes_new_take(g_malloc0(size), size);
}

static void
an_hour_of_noise_stays_under_the_limit_and_says_what_is_missing(void **state G_GNUC_UNUSED)
{
    enum { JUMPS = 3600, WARNINGS = 130 };
    struct measurement made = measurement_of(JUMPS * CYCLE_FRAMES, JUMPS);
    for (int i = 0; i < WARNINGS; i++)
        notes_warn(&made.notes, "test", "%0500d", i);
    struct page *page = page_new(&made, true);
    assert_true(give_noise(page, made.track.count) > 500);
    g_autoptr(GBytes) strobe = bytes_of_size(4000000);
    g_autoptr(GBytes) player = bytes_of_size(4000000);
    g_autofree char *html = page_html(page, &(struct page_pictures){strobe, player, NULL});

    assert_in_range(strlen(html), MOST_PAGE_BYTES / 2, MOST_PAGE_BYTES);
    json_t *data = data_of(html);
    assert_int_equal(left_out(data, "jumps"), JUMPS - MOST_PASSAGES);
    assert_int_equal(left_out(data, "notes"), 30);
    assert_int_equal(left_out(data, "large_pictures"), 1);
    const json_t *typical = json_array_get(json_object_get(data, "passages"), 0);
    assert_int_equal(json_integer_value(json_object_get(typical, "jump")), JUMPS - 1);
    const json_t *crop = json_array_get(json_object_get(typical, "crops"), 2 * RISE_FRAMES);
    assert_true(json_is_string(json_object_get(crop, "png")));
    json_decref(data);
    page_free(page);
    free_made(&made);
}

// The page lists the typical jump first, which must not change whose rule it recommends.
static void the_recommended_rule_is_that_of_the_typical_jump(void **state G_GNUC_UNUSED)
{
    struct measurement made = measurement_of(2 * CYCLE_FRAMES, 2);
    made.analysis.model_count = 2;
    made.analysis.models = g_new0(struct model, 2);
    for (int i = 0; i < 2; i++) {
        double gravity = 0.25 * (i + 1);
        made.analysis.models[i] =
            (struct model){.rule = {.launch = 5, .gravity_rise = gravity, .gravity_fall = gravity},
                           .takeoff_speed.value = 5};
        made.analysis.jumps[i].model = 1 - i;
    }
    struct page *page = page_new(&made, false);
    json_auto_t *data = page_data(page, &(struct page_pictures){0});
    const json_t *recommended = json_object_get(json_object_get(data, "report"), "recommended");
    assert_near(json_number_value(json_object_get(recommended, "gravity_px_s2")), 900, 1e-6);
    page_free(page);
    free_made(&made);
}

static void without_pictures_not_even_the_sprite_is_taken(void **state G_GNUC_UNUSED)
{
    struct measurement made = measurement_of(CYCLE_FRAMES, 1);
    made.track.poses = &(struct sprite_image){1, 1, (unsigned char[]){1, 2, 3, 255}};
    made.track.pose_count = 1;
    for (int i = 0; i < made.track.count; i++)
        made.track.observations[i].pose = 0;
    for (int with_pictures = 0; with_pictures <= 1; with_pictures++) {
        struct page *page = page_new(&made, with_pictures);
        assert_int_equal(page_wants_frame(page, TAKEOFF), with_pictures);
        g_autofree char *html = page_html(page, &(struct page_pictures){0});
        assert_int_equal(strstr(html, "image/png") != NULL, with_pictures);
        page_free(page);
    }
    free_made(&made);
}

static void an_empty_measurement_still_makes_a_page(void **state G_GNUC_UNUSED)
{
    struct measurement empty = {.video_path = "clip.avi"};
    struct page *page = page_new(&empty, true);
    assert_false(page_wants_frame(page, 0));
    g_autofree char *html = page_html(page, &(struct page_pictures){0});
    json_t *data = data_of(html);
    assert_true(json_is_array(json_object_get(data, "passages")));
    assert_int_equal(json_array_size(json_object_get(data, "passages")), 0);
    json_decref(data);
    page_free(page);
}

static void doubtful_frames_between_jumps_get_a_passage(void **state G_GNUC_UNUSED)
{
    struct measurement made = measurement_of(3 * CYCLE_FRAMES, 1);
    made.track.observations[20].sighting = SIGHTING_INFERRED; // the jump's passage shows this one
    made.track.observations[100].sighting = SIGHTING_LOST;
    made.track.observations[104].camera_in_doubt = true;
    struct passages passages = passages_choose(&made.track, &made.analysis);
    assert_int_equal(passages.count, 2);
    assert_int_equal(passages.items[1].jump, NO_JUMP);
    assert_int_equal(passages.items[1].first, 97);
    assert_int_equal(passages.items[1].last, 107);
    free_made(&made);
}

static void late_jumps_that_are_rare_or_doubtful_are_kept(void **state G_GNUC_UNUSED)
{
    enum { JUMPS = 500, SHORT = 400, DOUBTFUL = 300, OFF_THE_RULE = 350 };
    struct measurement made = measurement_of(JUMPS * CYCLE_FRAMES, JUMPS);
    made.analysis.jumps[SHORT].kind = JUMP_SHORT;
    made.analysis.jumps[OFF_THE_RULE].replay_max_error_px = 3;
    made.track.observations[made.analysis.jumps[DOUBTFUL].apex_frame].sighting = SIGHTING_LOST;
    struct passages passages = passages_choose(&made.track, &made.analysis);
    const int expected[] = {JUMPS - 1, 0, SHORT, DOUBTFUL, OFF_THE_RULE, 1};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        assert_int_equal(passages.items[i].jump, expected[i]);
    free_made(&made);
}

static void a_long_loss_is_cut_short(void **state G_GNUC_UNUSED)
{
    struct measurement made = measurement_of(5000, 0);
    for (int i = 10; i < made.track.count; i++)
        made.track.observations[i].sighting = SIGHTING_LOST;
    struct passages passages = passages_choose(&made.track, &made.analysis);
    assert_int_equal(passages.count, 1);
    assert_true(passages.items[0].shortened);
    assert_int_equal(passages.items[0].last - passages.items[0].first + 1, MOST_PASSAGE_FRAMES);
    free_made(&made);
}

static void text_cannot_end_the_data(void **state G_GNUC_UNUSED)
{
    json_t *given = json_pack("{ss}", "name", "<!--<script></script><b>\\<");
    g_autofree char *html = bundle_page("pick", given);
    json_t *read = data_of(html);
    assert_true(json_equal(read, given));
    assert_null(strstr(html, "<!--"));
    json_decref(read);
    json_decref(given);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hour_of_noise_stays_under_the_limit_and_says_what_is_missing),
        cmocka_unit_test(the_recommended_rule_is_that_of_the_typical_jump),
        cmocka_unit_test(without_pictures_not_even_the_sprite_is_taken),
        cmocka_unit_test(an_empty_measurement_still_makes_a_page),
        cmocka_unit_test(doubtful_frames_between_jumps_get_a_passage),
        cmocka_unit_test(late_jumps_that_are_rare_or_doubtful_are_kept),
        cmocka_unit_test(a_long_loss_is_cut_short),
        cmocka_unit_test(text_cannot_end_the_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
