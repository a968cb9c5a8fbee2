// Scores scenes of the test game, and prints a line for each and the totals.
#include "base/quantile.h"
#include "scenes/scene.h"

#include <stdlib.h>
#include <unistd.h>

struct totals {
    int runs, passes, frames, feet_right, intervals_right, missing, invented, needless,
        wrong_but_good;
    GArray *errors; // of every constant
};

static void add_up(struct totals *totals, const struct score *score)
{
    totals->runs++;
    totals->passes += !*score->faults;
    totals->frames += score->frames;
    totals->feet_right += score->feet_right;
    totals->intervals_right += score->intervals_right;
    totals->missing += score->missing;
    totals->invented += score->invented;
    totals->needless += score->warned && !*score->faults;
    totals->wrong_but_good += score->wrong && score->good;
    g_array_append_vals(totals->errors, score->errors, score->constants);
}

static void print_score(const struct scene *scene, const struct score *score)
{
    double worst = 0;
    for (int i = 0; i < score->constants; i++)
        worst = fmax(worst, score->errors[i]);
    g_print("%-4s %-40s foot %5.1f%%  worst constant %5.1f%%  %-6s  %s\n",
            *score->faults ? "FAIL" : "ok", scene->name,
            100.0 * score->feet_right / MAX(score->frames, 1), 100 * worst,
            score->warned ? "warned"
            : score->good ? "good"
                          : "",
            score->faults);
}

static void print_totals(const struct totals *totals)
{
    double *errors = &g_array_index(totals->errors, double, 0);
    int count = (int)totals->errors->len;
    g_print("%d/%d runs pass; foot right in %.1f%% of frames; ", totals->passes, totals->runs,
            100.0 * totals->feet_right / MAX(totals->frames, 1));
    if (count > 0)
        g_print("constants off by %.1f%% (median), %.1f%% (worst); %d of %d intervals hold the "
                "truth; ",
                100 * quantile(errors, count, 0.5), 100 * quantile(errors, count, 1),
                totals->intervals_right, count + totals->missing);
    g_print("%d invented rules or parts; %d needless warnings; %d wrong but graded good\n",
            totals->invented, totals->needless, totals->wrong_but_good);
}

// Each scene gets a folder under `keep`, or uses the current one.
static struct score score_in(const char *keep, const struct scene *scene)
{
    g_autofree char *folder = keep ? g_build_filename(keep, scene->name, NULL) : g_strdup(".");
    if (g_mkdir_with_parents(folder, 0777) != 0 || chdir(folder) != 0) {
        g_printerr("score: cannot make the folder %s\n", folder);
        exit(EXIT_FAILURE);
    }
    return scene_score(scene);
}

static int score_scenes(const GArray *scenes, const char *pattern, const char *keep)
{
    g_autoptr(GArray) errors = g_array_new(false, false, sizeof(double));
    struct totals totals = {.errors = errors};
    for (guint i = 0; i < scenes->len; i++) {
        const struct scene *scene = &g_array_index(scenes, struct scene, i);
        if (pattern && !g_pattern_match_simple(pattern, scene->name))
            continue;
        struct score score = score_in(keep, scene);
        print_score(scene, &score);
        add_up(&totals, &score);
    }
    if (totals.runs == 0) {
        g_printerr("score: no scene is named %s; a * stands for any text\n", pattern);
        return EXIT_FAILURE;
    }
    print_totals(&totals);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    int seed = 1, count = 30;
    g_autofree char *pattern = NULL;
    g_autofree char *keep = NULL;
    const GOptionEntry entries[] = {
        {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "Draws the random scenes (1)", "N"},
        {"count", 0, 0, G_OPTION_ARG_INT, &count, "How many random scenes (30)", "N"},
        {"name", 0, 0, G_OPTION_ARG_STRING, &pattern, "Only the scenes that match", "GLOB"},
        {"keep", 0, 0, G_OPTION_ARG_FILENAME, &keep, "Keeps each clip and report here", "DIR"},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("- scores scenes of the test game");
    g_autoptr(GError) error = NULL;
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, &error) || argc > 1) {
        g_printerr("score: %s; see --help\n", error ? error->message : "it takes only options");
        return EXIT_FAILURE;
    }

    g_autofree char *kept = keep ? g_canonicalize_filename(keep, NULL) : NULL;
    g_autoptr(GArray) scenes = scenes_new(seed, count);
    if (scratch_enter(NULL) != 0)
        return EXIT_FAILURE;
    int status = score_scenes(scenes, pattern, kept);
    scratch_leave(NULL);
    return status;
}
