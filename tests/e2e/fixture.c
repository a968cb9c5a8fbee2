#include "e2e/fixture.h"

struct game *article, *meadow, *cavern;

static struct game *play(struct game_options options)
{
    return game_new(&options);
}

struct game *two_jumps_zoomed(double zoom)
{
    struct game_options options = game_modern();
    options.look = GAME_FOX;
    options.dust = false;
    options.script = "20 50J 10 50J 10";
    options.zoom = zoom;
    return play(options);
}

int fixture_enter(void **state)
{
    if (scratch_enter(state) != 0)
        return -1;
    article = play(game_article());
    meadow = play(game_meadow());
    cavern = play(game_cavern());
    g_autofree char *samples = source_path("samples");
    for (int i = 0; i < SAMPLE_CLIP_COUNT; i++) {
        g_autofree char *name = g_strconcat(sample_clips[i].name, ".avi", NULL);
        g_autofree char *path = g_build_filename(samples, name, NULL);
        g_autofree char *bytes = NULL;
        size_t size = 0;
        if (!g_file_get_contents(path, &bytes, &size, NULL) ||
            !g_file_set_contents(name, bytes, (gssize)size, NULL))
            return -1;
    }
    return 0;
}

int fixture_leave(void **state)
{
    game_free(article);
    game_free(meadow);
    game_free(cavern);
    return scratch_leave(state);
}
