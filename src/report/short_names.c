#include "report/short_names.h"

#include "report/text_layout.h"

#include <stdbool.h>
#include <string.h>

// A longer one, such as a hash, is taken in parts.
enum { LONGEST_WORD = 10 };

struct word {
    const char *start, *end; // with the punctuation that follows it
    bool kept;
};

static bool starts_word(gunichar before, gunichar character)
{
    return g_unichar_isalnum(character) &&
           (g_unichar_ispunct(before) || g_unichar_isspace(before) || g_unichar_iswide(character) ||
            (g_unichar_islower(before) && !g_unichar_islower(character)));
}

static GArray *words_of(const char *name)
{
    GArray *words = g_array_new(FALSE, FALSE, sizeof(struct word));
    for (struct word word = {name, name, false}; *word.start; word.start = word.end) {
        int length = 0;
        gunichar last = 0;
        do {
            last = g_utf8_get_char(word.end);
            word.end = g_utf8_next_char(word.end);
            length += g_unichar_isalnum(last);
        } while (*word.end && !starts_word(last, g_utf8_get_char(word.end)) &&
                 (length < LONGEST_WORD || !g_unichar_isalnum(g_utf8_get_char(word.end))));
        g_array_append_val(words, word);
    }
    return words;
}

static char *join_kept(const GArray *words)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < words->len; i++) {
        const struct word *word = &g_array_index(words, struct word, i);
        if (word->kept) {
            g_string_append_len(text, word->start, word->end - word->start);
        } else if (i == 0 || word[-1].kept) {
            while (text->len > 0 && strchr(" -_./([", text->str[text->len - 1]))
                g_string_truncate(text, text->len - 1);
            g_string_append(text, "…");
        }
    }
    return g_string_free(text, FALSE);
}

static bool keep_if_it_fits(GArray *words, guint index, int room)
{
    struct word *word = &g_array_index(words, struct word, index);
    if (word->kept)
        return true;
    word->kept = true;
    g_autofree char *text = join_kept(words);
    word->kept = text_width(text) <= room;
    return word->kept;
}

static void keep_first_difference(GArray *words, const char *name, const char *other)
{
    while (*name && *name == *other)
        name++, other++;
    for (guint i = 0; i < words->len; i++) {
        struct word *word = &g_array_index(words, struct word, i);
        word->kept |= name >= word->start && name < word->end;
    }
}

static bool is_in_all(const GPtrArray *names, struct word word)
{
    g_autofree char *text = g_strndup(word.start, word.end - word.start);
    for (guint i = 0; i < names->len; i++)
        if (!strstr(names->pdata[i], text))
            return false;
    return true;
}

char *short_name(const char *const *names, int index, int room)
{
    if (text_width(names[index]) <= room)
        return g_strdup(names[index]);
    g_autoptr(GArray) words = words_of(names[index]);
    // A name that is shown whole cannot be taken for this one.
    g_autoptr(GPtrArray) rivals = g_ptr_array_new();
    for (const char *const *other = names; *other; other++)
        if (text_width(*other) > room)
            g_ptr_array_add(rivals, (char *)*other);
    for (guint i = 0; i < rivals->len; i++)
        keep_first_difference(words, names[index], rivals->pdata[i]);
    // Then what else is its own, and then its start, each for as long as there is room.
    for (guint i = 0; i < words->len; i++)
        if (!is_in_all(rivals, g_array_index(words, struct word, i)) &&
            !keep_if_it_fits(words, i, room))
            break;
    for (guint i = 0; i < words->len && keep_if_it_fits(words, i, room);)
        i++;
    bool any_kept = false;
    for (guint i = 0; i < words->len; i++)
        any_kept |= g_array_index(words, struct word, i).kept;
    g_array_index(words, struct word, 0).kept |= !any_kept;
    return join_kept(words);
}
