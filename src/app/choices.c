#include "app/choices.h"

#include "output/file.h"
#include "output/seal.h"
#include "page/command.h"

#include <errno.h>

#define FILE_MARKS "marks.csv"
#define FILE_CHOICES "choices.jsonc"

enum { LARGEST_PX = 1 << 16, LARGEST_FRAME = 100000000, LARGEST_TILE_PX = 4096 };

struct choices choices_new(void)
{
    return (struct choices){.to = TO_THE_END, .marks = marks_new()};
}

struct choices choices_copy(const struct choices *choices)
{
    g_array_ref(choices->marks);
    return *choices;
}

void choices_free(struct choices *choices)
{
    g_clear_pointer(&choices->marks, g_array_unref);
}

static bool is_within(double value, double least, double most)
{
    return value >= least && value <= most;
}

static bool is_given(const json_t *json)
{
    return json && !json_is_null(json);
}

// Reads a point from an object with x and y, or leaves it NAN.
static bool read_point(json_t *json, double complex *point)
{
    int x = 0;
    int y = 0;
    bool read = json_unpack(json, "{si si}", "x", &x, "y", &y) == 0 &&
                is_within(x, 0, LARGEST_PX) && is_within(y, 0, LARGEST_PX);
    *point = read ? x + I * y : NAN;
    return read || !is_given(json);
}

static bool read_marks(json_t *list, GArray *marks)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        struct mark mark = {.left_out = json_is_true(json_object_get(item, "left_out")),
                            .full = json_is_true(json_object_get(item, "full"))};
        if (json_unpack(item, "{si}", "frame", &mark.frame) != 0 ||
            !is_within(mark.frame, 0, LARGEST_FRAME) ||
            !read_point(json_object_get(item, "foot"), &mark.foot) ||
            !read_point(json_object_get(item, "scenery"), &mark.scenery))
            return false;
        marks_add(marks, mark);
    }
    return true;
}

static bool read_sprite(json_t *json, struct box *box)
{
    double complex corner;
    return !is_given(json) ||
           (read_point(json, &corner) &&
            json_unpack(json, "{si si si si}", "x", &box->x, "y", &box->y, "width", &box->width,
                        "height", &box->height) == 0 &&
            is_within(box->width, 1, LARGEST_PX) && is_within(box->height, 1, LARGEST_PX));
}

bool choices_from_json(json_t *json, struct choices *choices, struct failure *failure)
{
    int marks_only = 0;
    double complex foot = NAN;
    bool read =
        json_unpack(json, "{si si si sF sb}", "at", &choices->at, "from", &choices->from, "to",
                    &choices->to, "tile", &choices->tile_px, "marks_only", &marks_only) == 0 &&
        is_within(choices->at, 0, LARGEST_FRAME) && is_within(choices->from, 0, LARGEST_FRAME) &&
        is_within(choices->to, TO_THE_END, LARGEST_FRAME) &&
        (choices->tile_px == 0 || is_within(choices->tile_px, 1, LARGEST_TILE_PX)) &&
        read_sprite(json_object_get(json, "sprite"), &choices->sprite) &&
        read_point(json_object_get(json, "foot"), &foot) &&
        read_marks(json_object_get(json, "marks"), choices->marks);
    choices->marks_only = marks_only;
    choices->has_foot = is_marked(foot);
    if (choices->has_foot)
        choices->foot = (struct point){(int)creal(foot), (int)cimag(foot)};
    return read || fail_with(failure, STATUS_USAGE, "these are not choices that the app knows");
}

static json_t *point_json(double complex point)
{
    return is_marked(point) ? json_pack("{si si}", "x", (int)lround(creal(point)), "y",
                                        (int)lround(cimag(point)))
                            : json_null();
}

json_t *choices_json(const struct choices *choices)
{
    json_t *marks = json_array();
    for (guint i = 0; i < choices->marks->len; i++) {
        const struct mark *mark = marks_at(choices->marks, i);
        json_array_append_new(marks, json_pack("{si so so sb sb}", "frame", mark->frame, "foot",
                                               point_json(mark->foot), "scenery",
                                               point_json(mark->scenery), "left_out",
                                               mark->left_out, "full", mark->full));
    }
    struct box box = choices->sprite;
    json_t *sprite = box_is_empty(box) ? json_null()
                                       : json_pack("{si si si si}", "x", box.x, "y", box.y, "width",
                                                   box.width, "height", box.height);
    return json_pack("{so so si si si sf sb so}", "sprite", sprite, "foot",
                     point_json(choices->has_foot ? choices->foot.x + I * choices->foot.y : NAN),
                     "at", choices->at, "from", choices->from, "to", choices->to, "tile",
                     choices->tile_px, "marks_only", choices->marks_only, "marks", marks);
}

static bool names_player(const struct choices *choices)
{
    return choices->has_foot || !box_is_empty(choices->sprite);
}

// Those that the long pass depends on.
static void append_options(GString *command, const struct choices *choices)
{
    struct box box = choices->sprite;
    g_autofree char *sprite = g_strdup_printf("%d,%d,%d,%d", box.x, box.y, box.width, box.height);
    g_autofree char *foot = g_strdup_printf("%d,%d", choices->foot.x, choices->foot.y);
    if (!box_is_empty(box))
        command_append_word(g_string_append(command, " --sprite "), sprite);
    if (choices->has_foot)
        command_append_word(g_string_append(command, " --foot "), foot);
    if (names_player(choices))
        g_string_append_printf(command, " --at %d", choices->at);
    if (choices->from > 0)
        g_string_append_printf(command, " --from %d", choices->from);
    if (choices->to != TO_THE_END)
        g_string_append_printf(command, " --to %d", choices->to);
    if (choices->tile_px > 0)
        g_string_append_printf(command, " --tile %.10g", choices->tile_px);
    if (choices->marks_only)
        g_string_append(command, " --marks-only");
}

bool choices_share_pass(const struct choices *a, const struct choices *b)
{
    g_autoptr(GString) first = g_string_new(NULL);
    g_autoptr(GString) second = g_string_new(NULL);
    append_options(first, a);
    append_options(second, b);
    return g_string_equal(first, second);
}

static struct position frame_position(bool given, int frame)
{
    return given ? (struct position){POSITION_FRAME, frame} : (struct position){0};
}

struct measure_options choices_options(const struct choices *choices, const char *video)
{
    struct position at = frame_position(names_player(choices), choices->at);
    struct position from = frame_position(choices->from > 0, choices->from);
    return (struct measure_options){.game_frames = {.path = video, .look_at = at.kind ? at : from},
                                    .player = {.sprite = choices->sprite,
                                               .has_foot = choices->has_foot,
                                               .foot_x = choices->foot.x,
                                               .foot_y = choices->foot.y,
                                               .at = at},
                                    .from = from,
                                    .to = frame_position(choices->to != TO_THE_END, choices->to),
                                    .tile_px = choices->tile_px};
}

char *choices_command(const struct choices *choices, const char *video, const char *folder)
{
    GString *command = g_string_new(NULL);
    command_append_program(command, g_get_prgname());
    command_append_path(g_string_append(command, " measure "), video);
    append_options(command, choices);
    g_autofree char *marks = g_build_filename(folder, FILE_MARKS, NULL);
    if (choices->marks->len > 0 || choices->marks_only)
        command_append_path(g_string_append(command, " --marks "), marks);
    return g_string_free(command, FALSE);
}

// NULL if there are none. The seal that follows them is no JSON.
static json_t *saved_json(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, FILE_CHOICES, NULL);
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL)
               ? json_loads(text, JSON_DISABLE_EOF_CHECK, NULL)
               : NULL;
}

bool choices_are_of_another(const char *folder, const char *video)
{
    json_auto_t *json = saved_json(folder);
    return json && json_number_value(json_object_get(json, "video_bytes")) != file_size(video);
}

bool choices_load(const char *folder, struct choices *choices, struct failure *failure)
{
    json_auto_t *json = saved_json(folder);
    g_autofree char *marks = g_build_filename(folder, FILE_MARKS, NULL);
    if (json && !choices_from_json(json, choices, failure))
        return fail_with(failure, STATUS_FILE, "%s in %.400s is damaged; delete it", FILE_CHOICES,
                         folder);
    return !file_exists(marks) || marks_read(marks, choices->marks, failure);
}

bool choices_save(const struct choices *choices, const char *folder, const char *video,
                  const struct guard *guard, struct failure *failure)
{
    json_auto_t *json = choices_json(choices);
    json_object_del(json, "marks");
    json_object_set_new(json, "video_bytes", json_integer((json_int_t)file_size(video)));
    g_autofree char *dumped = json_dumps(json, JSON_INDENT(2));
    g_autofree char *text = g_strconcat(dumped, "\n", NULL);
    g_autofree char *csv = marks_csv(choices->marks);
    g_autoptr(GBytes) sealed_text = seal_code(text, "//");
    g_autoptr(GBytes) sealed_csv = seal_csv(csv);
    g_autofree char *text_path = g_build_filename(folder, FILE_CHOICES, NULL);
    g_autofree char *csv_path = g_build_filename(folder, FILE_MARKS, NULL);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return file_fail(folder, errno, failure);
    return guard_write(guard, csv_path, sealed_csv, failure) &&
           guard_write(guard, text_path, sealed_text, failure);
}
