#include "report/earlier.h"

#include "base/words.h"
#include "output/file.h"
#include "report/folder.h"
#include "report/json_read.h"

struct earlier earlier_in(const char *folder, const char *video_path)
{
    g_autofree char *file = g_build_filename(folder, FILE_JSON, NULL);
    struct saved_report report = {0};
    struct failure unread;
    if (!g_file_test(file, G_FILE_TEST_IS_REGULAR) || !saved_report_read(file, &report, &unread))
        return (struct earlier){0};
    g_autofree char *base_name = g_path_get_basename(video_path);
    g_autofree char *name = g_utf8_make_valid(base_name, -1);
    bool other = report.video_name &&
                 (!g_str_equal(report.video_name, name) ||
                  (report.video_bytes > 0 && report.video_bytes != file_size(video_path)));
    struct earlier earlier = {true, report.has_article || report.model_count > 0,
                              other ? words_printable(report.video_name) : NULL};
    saved_report_free(&report);
    return earlier;
}
