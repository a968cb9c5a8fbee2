#include "app/clip.h"

#include "app/choices.h"
#include "base/words.h"
#include "output/file.h"
#include "output/name.h"
#include "report/earlier.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#define FOLDER_VIDEO "video"

enum { CHUNK_BYTES = 1 << 16 };

static char *numbered_folder(const char *video, int number)
{
    g_autofree char *ending =
        number > 1 ? g_strdup_printf("-%d.jumpscope", number) : g_strdup(".jumpscope");
    return name_after_video(video, ending);
}

struct clip_files clip_of_file(const char *video)
{
    for (int number = 1;; number++) {
        g_autofree char *folder = numbered_folder(video, number);
        g_autofree char *other_video = earlier_in(folder, video).other_video;
        if (!other_video && !choices_are_of_another(folder, video))
            return (struct clip_files){g_strdup(video), g_steal_pointer(&folder), false};
    }
}

void clip_discard(const struct clip_files *clip)
{
    if (!clip->is_new_copy)
        return;
    g_autofree char *inner = g_path_get_dirname(clip->video);
    g_remove(clip->video);
    g_rmdir(inner);
    g_rmdir(clip->folder);
}

void clip_files_free(struct clip_files *clip)
{
    g_free(clip->video);
    g_free(clip->folder);
    *clip = (struct clip_files){0};
}

void upload_start(struct upload *upload)
{
    g_autofree char *unique = g_uuid_string_random();
    upload->path = g_strconcat(".jumpscope-upload-", unique, NULL);
    upload->file = g_fopen(upload->path, "wb");
    upload->error = upload->file ? 0 : errno;
}

void upload_take(struct upload *upload, const char *bytes, size_t size)
{
    if (!upload->error && fwrite(bytes, 1, size, upload->file) != size)
        upload->error = errno;
}

static bool are_alike(const char *path, const char *other_path)
{
    FILE *files[] = {g_fopen(path, "rb"), g_fopen(other_path, "rb")};
    g_autofree char *ours = g_malloc(CHUNK_BYTES);
    g_autofree char *theirs = g_malloc(CHUNK_BYTES);
    bool alike = files[0] && files[1];
    for (size_t size = CHUNK_BYTES; alike && size == CHUNK_BYTES;) {
        size = fread(ours, 1, CHUNK_BYTES, files[0]);
        alike = fread(theirs, 1, CHUNK_BYTES, files[1]) == size && memcmp(ours, theirs, size) == 0;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        if (files[i])
            fclose(files[i]);
    return alike;
}

// One name, neither a path nor hidden, on any system.
static char *plain_name(const char *name)
{
    g_autofree char *printable = words_printable(name);
    const char *shown = printable + strspn(printable, ". ");
    return g_strdelimit(g_strdup(*shown ? shown : "clip"), "/\\:*?\"<>|", '_');
}

bool upload_finish(struct upload *upload, const char *name, struct clip_files *clip,
                   struct failure *failure)
{
    g_autofree char *plain = plain_name(name);
    if (upload->file && fclose(g_steal_pointer(&upload->file)) != 0 && !upload->error)
        upload->error = errno;
    if (upload->error)
        return file_fail(plain, upload->error, failure);
    for (int number = 1;; number++) {
        clip_files_free(clip);
        clip->folder = numbered_folder(plain, number);
        clip->video = g_build_filename(clip->folder, FOLDER_VIDEO, plain, NULL);
        if (!file_exists(clip->folder))
            break;
        if (are_alike(upload->path, clip->video))
            return true;
    }
    clip->is_new_copy = true;
    g_autofree char *inner = g_path_get_dirname(clip->video);
    return (g_mkdir_with_parents(inner, 0777) == 0 && g_rename(upload->path, clip->video) == 0) ||
           file_fail(clip->video, errno, failure);
}

void upload_free(struct upload *upload)
{
    if (upload->file)
        fclose(upload->file);
    if (upload->path)
        g_remove(upload->path);
    g_free(upload->path);
}
