// Writes the sample clips and their expected results into the given folder.
#include "support/samples.h"

#include <stdlib.h>

// One key frame keeps the files small.
#define ENCODING PALETTE_ENCODING " -keyint_min 1000 -fflags +bitexact"

int main(int argc, char **argv)
{
    if (argc != 2) {
        g_printerr("usage: make_samples FOLDER\n");
        return EXIT_FAILURE;
    }
    for (int i = 0; i < SAMPLE_CLIP_COUNT; i++) {
        struct game_options options = sample_clips[i].options();
        struct game *game = game_new(&options);
        g_autofree char *clip = g_strdup_printf("%s/%s.avi", argv[1], sample_clips[i].name);
        g_autofree char *results = g_strdup_printf("%s/%s.json", argv[1], sample_clips[i].name);
        g_autofree char *expected = game_expected_json(game);
        game_write_clip(game, clip, ENCODING);
        game_free(game);
        if (!g_file_set_contents(results, expected, -1, NULL)) {
            g_printerr("cannot write %s\n", results);
            return EXIT_FAILURE;
        }
    }
    struct game_options options = game_modern();
    struct game *game = game_new(&options);
    g_autofree char *clip = g_strdup_printf("%s/modern.mp4", argv[1]);
    game_write_clip(game, clip, "-c:v libx264 -crf 14 -pix_fmt yuv420p -fflags +bitexact");
    game_free(game);
    return EXIT_SUCCESS;
}
