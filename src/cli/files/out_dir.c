#include "cli/files/out_dir.h"

#include "cli/files/folder.h"
#include "cli/files/own_output.h"

bool out_dir_prepare_file(OutDir *folder, const char *name, Error *error)
{
    const Options *options = folder->options;
    folder->path.count = 0;
    buffer_printf(&folder->path, "%s%s%s.%s", options->out_dir,
                  path_base(options->out_dir)[0] ? "/" : "", name,
                  format_name(options->draws ? FORMAT_PNG : options->format));
    const char *path = buffer_string(&folder->path);
    if (folder->path.failed)
        return false;
    if (file_set_has(&folder->written, path))
        return fail_at(error, ERROR_USAGE, (Place){.file = path},
                       "two maps of one name would be written here; give each its own --out-dir");
    return output_make_folders(path, error);
}

bool out_dir_init(OutDir *folder, const Options *options, struct stat *status, Error *error)
{
    *folder = (OutDir){options};
    if (!out_dir_prepare_file(folder, "", error))
        return false;
    if (stat(options->out_dir, status) != 0 || !S_ISDIR(status->st_mode))
        return fail_at(error, ERROR_USAGE, (Place){.file = options->out_dir},
                       "--out-dir takes a folder, and this is not one; for one file use -o");
    return true;
}

void out_dir_free(OutDir *folder)
{
    buffer_free(&folder->path);
    interner_free(&folder->written);
}

void out_dir_note_replaced(const OutDir *folder, const char *map_path, Notes *notes)
{
    FileStart start;
    const char *earlier = own_output_picture_source(folder->path.items, &start);
    struct stat old;
    struct stat new;
    if (earlier && stat(earlier, &old) == 0 && stat(map_path, &new) == 0 &&
        !file_is_same(&old, &new))
        note_at(notes, (Place){.file = folder->path.items},
                "this was a picture of %s and now shows %s; to keep both, give each its own "
                "--out-dir, or name both in one run",
                earlier, map_path);
}

typedef struct {
    const OutDir *folder;
    const FileSet *inputs;
    size_t count;
    Buffer first;
} StaleSearch;

static bool is_within(const char *path, const char *operand)
{
    size_t size = strlen(operand);
    return size > 0 && strncmp(path, operand, size) == 0 &&
           (operand[size - 1] == '/' || path[size] == '/' || path[size] == '#' || !path[size]);
}

// A map that is still there but was not asked for, as with --exclude, leaves no stale picture.
static bool is_stale(const StaleSearch *search, const char *map_path)
{
    const Options *options = search->folder->options;
    bool asked_for = false;
    EACH(const char *, operand, &options->operands)
        asked_for |= is_within(map_path, *operand);
    if (!asked_for || (options->read.level && strchr(map_path, '#')))
        return false;
    return !path_is_regular(map_path) || file_set_has(search->inputs, map_path);
}

static bool count_stale(void *context, const char *path, int failure)
{
    StaleSearch *search = context;
    if (failure || !path_has_extension(path, ".png") ||
        file_set_has(&search->folder->written, path))
        return true;
    FileStart start;
    const char *map_path = own_output_picture_source(path, &start);
    if (map_path && is_stale(search, map_path) && search->count++ == 0)
        buffer_text(&search->first, path);
    return true;
}

bool out_dir_note_stale(const OutDir *folder, const FileSet *inputs, Notes *notes)
{
    StaleSearch search = {folder, inputs};
    bool walked =
        folder_walk(folder->options->out_dir, &(FolderVisitor){&search, .visit = count_stale});
    Place place = {.file = search.count > 0 ? buffer_string(&search.first) : NULL};
    if (search.count == 1)
        note_at(
            notes, place,
            "this picture is left from an earlier run, as its map has failed or gone; delete it");
    else if (search.count > 1)
        note_at(
            notes, place,
            "this picture and %zu more are left from an earlier run, as their maps have failed or "
            "gone; delete them",
            search.count - 1);
    walked &= !search.first.failed;
    buffer_free(&search.first);
    return walked;
}
