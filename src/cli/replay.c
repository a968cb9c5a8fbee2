#include "base/words.h"
#include "cli/commands.h"
#include "cli/keys.h"
#include "cli/options.h"
#include "cli/terminal.h"
#include "report/json_read.h"

#include <stdio.h>

static bool read_keys(const char *path, GArray *list, GString *remark, struct failure *failure)
{
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &bytes, &size, &error))
        return fail_with(failure, STATUS_FILE, "%s; give a CSV file of the keys in each tick",
                         error->message);
    struct failure cause = {0};
    return keys_parse(bytes, size, list, remark, &cause) ||
           fail_with(failure, cause.status, "%.400s %s", path, cause.message);
}

// Nothing is made up for a key whose effect the report does not know.
static bool check_keys(const char *path, const struct character *character, const GArray *list,
                       struct failure *failure)
{
    for (guint i = 0; i < list->len; i++) {
        const struct keys *keys = &g_array_index(list, struct keys, i);
        if (keys->stick && character->steering.top_speed.value == 0)
            return fail_with(failure, STATUS_NOTHING,
                             "%.400s holds no sideways movement for the stick; measure a recording "
                             "in which the player runs on flat ground",
                             path);
        if (keys->button && character->jump_count == 0)
            return fail_with(failure, STATUS_NOTHING,
                             "%.400s holds no fitted rule for the button; measure a recording of "
                             "full jumps",
                             path);
    }
    return true;
}

static void print_remark(const char *path, const GString *remark)
{
    g_autofree char *line = g_strjoin(" ", path, remark->str, NULL);
    g_autofree char *shown = words_printable(line);
    if (remark->len)
        fprintf(stderr, "jumpscope: %s\n", shown);
}

static void print_doubts(const struct saved_report *report)
{
    g_autoptr(GString) unknown = g_string_new(NULL);
    for (enum phase phase = 0; phase < PHASE_COUNT && report->steering.top_speed.value > 0; phase++)
        if (report->steering.easings[phase].law == LAW_UNKNOWN)
            g_string_append_printf(unknown, "%s%s", unknown->len ? ", " : "",
                                   phase_infos[phase].label);
    if (unknown->len)
        fprintf(stderr,
                "jumpscope: the clip did not show these, so the nearest that it did stand in: %s\n",
                unknown->str);
    if (report->model_count > 0 && report->models[0].rule.release == RELEASE_NONE)
        fputs("jumpscope: no short jump was measured, so letting go changes nothing\n", stderr);
    terminal_repeat_doubts(&report->grade, report->warnings);
}

static void print_replay(const struct character *character, const GArray *list, struct ruler ruler)
{
    int decimals = MIN(ruler_decimals(ruler) + 2, MOST_DECIMALS);
    struct character_state state = {0};
    puts("tick,x_px,height_px");
    for (guint i = 0; i < list->len; i++) {
        character_step(character, &state, g_array_index(list, struct keys, i));
        printf("%u,%s,%s\n", i, numeral(state.x_px / ruler.px, decimals).text,
               numeral(state.height_px / ruler.px, decimals).text);
    }
}

bool command_replay(int argc, char **argv, struct failure *failure)
{
    const struct option_row rows[] = {{0}};
    const struct usage usage = {
        .operands = "REPORT.json KEYS.csv",
        .least_operands = 2,
        .most_operands = 2,
        .about = "Presses keys on the fitted rules, from rest on endless flat ground, and prints\n"
                 "where the player is after each tick. KEYS.csv has a header and a row for each\n"
                 "tick, with stick (-1, 0 or 1), run and button (0 or 1). A missing column is 0.",
        .examples = "  jumpscope replay capture.jumpscope keys.csv > path.csv\n",
        .options = rows,
    };
    struct operands operands;
    if (!options_parse(&usage, argc, argv, &operands, failure))
        return false;
    g_autofree char *path = saved_report_file(operands.words[0]);
    struct saved_report report = {0};
    if (!saved_report_read(path, &report, failure))
        return false;
    struct character character = character_of(report.models, report.model_count, &report.steering);
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(struct keys));
    g_autoptr(GString) remark = g_string_new(NULL);
    bool done = read_keys(operands.words[1], list, remark, failure) &&
                check_keys(path, &character, list, failure);
    if (done) {
        print_replay(&character, list, source_ruler(report.yardsticks));
        print_remark(operands.words[1], remark);
        print_doubts(&report);
    }
    saved_report_free(&report);
    return done;
}
