#include "page/bundle.h"

#include "base/asset.h"

#include <stdbool.h>
#include <string.h>

// A page is one file: its markup, with the style sheets, the data and the modules put in. Files are
// found by their base names, which must differ.
//
// Scripts import each other by this prefix, which an import map resolves within the page.
#define MODULE_PREFIX "#page/"
#define STYLE_LINK "<link rel=\"stylesheet\" href=\""

// As many as report.json has.
enum { SIGNIFICANT_DIGITS = 10 };

static const char *asset_at(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    const char *text = asset_text(name);
    if (!text)
        g_error("the build does not embed %s", path);
    return text;
}

static json_t *data_address(const char *type, const void *bytes, size_t size)
{
    g_autofree char *base64 = g_base64_encode(bytes, size);
    g_autofree char *address = g_strconcat("data:", type, ";base64,", base64, NULL);
    return json_string_nocheck(address);
}

json_t *bundle_png(GBytes *png)
{
    if (!png)
        return json_null();
    return data_address("image/png", g_bytes_get_data(png, NULL), g_bytes_get_size(png));
}

// Adds every module that `text` imports, and those that they import.
static void add_imports(json_t *imports, const char *text)
{
    g_autoptr(GPtrArray) unread = g_ptr_array_new();
    g_ptr_array_add(unread, (char *)text);
    while (unread->len > 0) {
        const char *at = g_ptr_array_steal_index(unread, unread->len - 1);
        while ((at = strstr(at, "\"" MODULE_PREFIX))) {
            at++;
            g_autofree char *specifier = g_strndup(at, strcspn(at, "\""));
            // A statement ends here. Comments import only types, which need no code.
            bool statement = g_str_has_prefix(at + strlen(specifier), "\";");
            if (!statement || json_object_get(imports, specifier))
                continue;
            const char *module = asset_at(specifier);
            json_object_set_new(imports, specifier,
                                data_address("text/javascript", module, strlen(module)));
            g_ptr_array_add(unread, (char *)module);
        }
    }
}

// JSON has "<" only inside strings. Escaped there, no text can end the script element.
static int append_json_piece(const char *piece, size_t size, void *context)
{
    GString *html = context;
    const char *end = piece + size;
    for (const char *angle; (angle = memchr(piece, '<', end - piece)); piece = angle + 1) {
        g_string_append_len(html, piece, angle - piece);
        g_string_append(html, "\\u003c");
    }
    g_string_append_len(html, piece, end - piece);
    return 0;
}

static void append_json(GString *html, const char *attributes, const json_t *json)
{
    g_string_append_printf(html, "<script %s>", attributes);
    json_dump_callback(json, append_json_piece, html,
                       JSON_COMPACT | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
    g_string_append(html, "</script>\n");
}

// Puts each style sheet that the markup links to in the link's place.
static void append_with_styles(GString *html, const char *markup, const char *end)
{
    for (const char *link; (link = g_strstr_len(markup, end - markup, STYLE_LINK));) {
        const char *address = link + strlen(STYLE_LINK);
        g_autofree char *path = g_strndup(address, strcspn(address, "\""));
        g_string_append_len(html, markup, link - markup);
        g_string_append_printf(html, "<style>\n%s</style>", asset_at(path));
        markup = strchr(address, '>') + 1;
    }
    g_string_append_len(html, markup, end - markup);
}

// A page's own markup begins inside the head that all pages share.
static char *markup_of(const char *name)
{
    g_autofree char *file = g_strconcat(name, ".html", NULL);
    return g_strconcat(asset_at("head.html"), asset_at(file), NULL);
}

char *bundle_page(const char *name, const json_t *data)
{
    g_autofree char *start = g_strdup_printf("import \"" MODULE_PREFIX "%s/%s.js\";", name, name);
    json_t *imports = json_object();
    add_imports(imports, start);
    json_t *import_map = json_pack("{so}", "imports", imports);

    g_autofree char *markup = markup_of(name);
    const char *head_end = strstr(markup, "</head>");
    GString *html = g_string_new(NULL);
    append_with_styles(html, markup, head_end);
    append_json(html, "type=\"application/json\" id=\"data\"", data);
    append_json(html, "type=\"importmap\"", import_map);
    g_string_append_printf(html, "<script type=\"module\">%s</script>\n", start);
    g_string_append(html, head_end);

    json_decref(import_map);
    return g_string_free(html, FALSE);
}

char *bundle_static_page(const char *name, const char *markup)
{
    g_autofree char *frame = markup_of(name);
    const char *main_end = strstr(frame, "</main>");
    GString *html = g_string_new(NULL);
    append_with_styles(html, frame, main_end);
    g_string_append(html, markup);
    return g_string_free(g_string_append(html, main_end), FALSE);
}
