#include "app/downloads.h"

#include "app/zip.h"
#include "export/project.h"
#include "export/saved.h"
#include "page/compare_page.h"
#include "report/folder.h"

#include <string.h>

GBytes *download_report(const char *folder, struct failure *failure)
{
    g_autofree char *path = g_build_filename(folder, FILE_PAGE, NULL);
    char *text = NULL;
    gsize size = 0;
    if (g_file_get_contents(path, &text, &size, NULL))
        return g_bytes_new_take(text, size);
    fail_with(failure, STATUS_FILE, "cannot read %.400s; measure the clip again", path);
    return NULL;
}

static bool read_rule(const char *folder, struct saved_report *report, struct failure *failure)
{
    g_autofree char *path = saved_report_file(folder);
    return saved_report_read(path, report, failure) &&
           (report->model_count > 0 ||
            fail_with(failure, STATUS_NOTHING,
                      "%.400s holds no fitted rule; measure a recording of a full jump", path));
}

static GBytes *zip_project(const struct saved_report *report, enum engine engine,
                           struct failure *failure)
{
    struct export_character character = saved_character(report);
    struct export_target target =
        saved_project_target(report, (struct export_target){.engine = engine});
    if (character.character.jump_count == 0) {
        fail_with(failure, STATUS_NOTHING, "the clip shows no rule for a jump from the ground");
        return NULL;
    }
    if (!controller_check(&character, target, failure))
        return NULL;
    g_autoptr(GHashTable) files = project_files(&character, target);
    return zip_of(files);
}

GBytes *download_project(const char *folder, enum engine engine, struct failure *failure)
{
    struct saved_report report = {0};
    GBytes *zip =
        read_rule(folder, &report, failure) ? zip_project(&report, engine, failure) : NULL;
    saved_report_free(&report);
    return zip;
}

GBytes *download_comparison(char *first_folder, char *second_folder, struct failure *failure)
{
    char *const folders[] = {first_folder, second_folder};
    struct saved_report reports[2] = {0};
    char *html = NULL;
    if (read_rule(folders[0], &reports[0], failure) &&
        read_rule(folders[1], &reports[1], failure)) {
        struct comparison comparison = comparison_new(reports, folders, 2, LENGTH_AUTOMATIC, false);
        struct judgement judgement = judgement_new(&comparison);
        html = compare_page_html(&comparison, &judgement);
        judgement_free(&judgement);
        comparison_free(&comparison);
    }
    saved_report_free(&reports[0]);
    saved_report_free(&reports[1]);
    return html ? g_bytes_new_take(html, strlen(html)) : NULL;
}
