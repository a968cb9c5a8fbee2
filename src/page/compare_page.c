#include "page/compare_page.h"

#include "base/words.h"
#include "page/bundle.h"
#include "report/compare/outputs.h"

#include <string.h>

enum { NAME_ROOM = 22, PHONE_WIDTH_PX = 330 };

static void add_element(GString *html, const char *tag, const char *attributes, const char *text)
{
    g_autofree char *printable = words_printable(text);
    g_autofree char *markup = g_markup_escape_text(printable, -1);
    g_string_append_printf(html, "<%s%s>%s</%s>\n", tag, attributes, markup, tag);
}

static void add_card(GString *html, const char *look, const char *title, char *const *items)
{
    g_string_append_printf(html, "<section class='card stack %s'>\n", look);
    add_element(html, "h2", "", title);
    g_string_append(html, "<ul>\n");
    for (; *items; items++)
        add_element(html, "li", "", *items);
    g_string_append(html, "</ul>\n</section>\n");
}

static void add_table(GString *html, const struct comparison *comparison)
{
    g_autofree char *rows = comparison_rows(comparison, NAME_ROOM);
    g_auto(GStrv) lines = g_strsplit(rows, "\n", -1);
    g_autofree char *spanning =
        g_strdup_printf(" class='heading' colspan='%d'", comparison_width(comparison));
    g_string_append(
        html, "<section class='card scroller' tabindex='0' aria-label='The figures'><table>\n");
    for (char **line = lines; *line && **line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, "\t", -1);
        g_string_append(html, "<tr>");
        if (cells[1]) {
            add_element(html, "th", " scope='row'", g_strchug(cells[0]));
        } else {
            g_string_append_printf(html, "<th%s>", spanning);
            add_element(html, "span", "", cells[0]);
            g_string_append(html, "</th>");
        }
        for (char **cell = cells + 1; *cell; cell++)
            add_element(html, line == lines ? "th" : "td", line == lines ? " scope='col'" : "",
                        *cell);
        g_string_append(html, "</tr>\n");
    }
    g_string_append(html, "</table></section>\n");
}

// Drawn once more for a phone, on which the usual text would shrink away. The page has the title.
static void add_figure(GString *html, struct comparison comparison)
{
    comparison.title = "";
    g_autofree char *wide = comparison_svg(&comparison, (struct plot_size){0});
    g_autofree char *narrow =
        comparison_svg(&comparison, (struct plot_size){.width_px = PHONE_WIDTH_PX});
    g_string_append_printf(
        html, "<figure class='card' aria-label='Each jump with the button held'>%s%s</figure>\n",
        wide, narrow);
}

static void add_verdicts(GString *html, const struct comparison *comparison,
                         const struct judgement *judgement)
{
    for (int i = 0; i < judgement->count; i++) {
        const struct judged_report *judged = &judgement->reports[i];
        g_autofree char *headline = judged_headline(comparison, judged);
        g_auto(GStrv) sentences = judged_sentences(judged);
        add_card(html, verdict_names[judged->verdict], headline, sentences);
    }
}

char *compare_page_html(const struct comparison *comparison, const struct judgement *judgement)
{
    // Two reports ask whether they match. More ask first what each is like.
    bool verdict_leads = judgement->count == 1;
    g_autoptr(GString) body = g_string_new(NULL);
    const char *title = comparison_title(comparison);
    g_string_append(body, "<header class='row'><span class='brand'>jumpscope</span>");
    if (*title)
        add_element(body, "h1", " class='file-name'", title);
    g_string_append(body, "</header>\n");
    if (verdict_leads)
        add_verdicts(body, comparison, judgement);
    add_figure(body, *comparison);
    add_table(body, comparison);
    if (!verdict_leads)
        add_verdicts(body, comparison, judgement);
    for (int i = 0; i < comparison->report_count; i++) {
        const struct compared_report *report = &comparison->reports[i];
        g_autofree char *heading = g_strconcat("Warnings for ", report->label, NULL);
        if (report->saved->warnings[0])
            add_card(body, "unsure", heading, report->saved->warnings);
    }
    return bundle_static_page("compare", body->str);
}
