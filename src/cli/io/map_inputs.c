#include "cli/io/map_inputs.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>

static const char MAP_EXTENSIONS[] = ".txt .map .maze .lay .csv .tsv .png";

typedef struct {
    MapVisitor *visit;
    void *context;
    const struct stat *skipped;
    size_t mirrored_from;
    Buffer path;
} FolderWalk;

// A folder's name ends in a slash, so that sorting names sorts whole paths.
typedef struct {
    Buffer text;
    ARRAY(const char *) names;
} Listing;

typedef enum { ENTRY_IGNORED, ENTRY_MAP, ENTRY_FOLDER } EntryType;

static EntryType classify(DIR *folder, const struct dirent *entry, const struct stat *skipped)
{
    const char *name = entry->d_name;
    if (name[0] == '.')
        return ENTRY_IGNORED;
    EntryType as_file = path_has_extension(name, MAP_EXTENSIONS) ? ENTRY_MAP : ENTRY_IGNORED;
    if (entry->d_type == DT_REG && !(skipped && entry->d_ino == skipped->st_ino))
        return as_file;

    // A map that cannot be looked at, such as a broken link, is left for its reader to report.
    struct stat status;
    if (fstatat(dirfd(folder), name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return entry->d_type == DT_DIR ? ENTRY_FOLDER : as_file;
    if (skipped && file_is_same(&status, skipped))
        return ENTRY_IGNORED;
    if (S_ISDIR(status.st_mode))
        return ENTRY_FOLDER;
    if (S_ISLNK(status.st_mode) && fstatat(dirfd(folder), name, &status, 0) != 0)
        return as_file;
    return S_ISREG(status.st_mode) ? as_file : ENTRY_IGNORED;
}

// Returns an errno, or 0.
static int read_names(Buffer *text, const char *path, const struct stat *skipped)
{
    DIR *folder = opendir(path);
    if (!folder)
        return errno;
    for (struct dirent *entry; errno = 0, entry = readdir(folder);) {
        EntryType type = classify(folder, entry, skipped);
        if (type == ENTRY_IGNORED)
            continue;
        buffer_text(text, entry->d_name);
        buffer_text(text, type == ENTRY_FOLDER ? "/" : "");
        buffer_char(text, '\0');
    }
    int failure = errno;
    closedir(folder);
    return failure;
}

static int name_order(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool sort_names(Listing *listing)
{
    const Buffer *text = &listing->text;
    if (text->failed)
        return false;
    for (size_t at = 0; at < text->count; at += strlen(text->items + at) + 1)
        if (!array_push(&listing->names, text->items + at))
            return false;
    array_sort(&listing->names, name_order);
    return true;
}

// Visits what the walk's path leads to: a folder if it ends in a slash, else a map.
static bool visit_path(FolderWalk *walk)
{
    Buffer *path = &walk->path;
    MapInput input = {buffer_string(path), walk->mirrored_from};
    if (path->failed)
        return false;
    if (array_last(path) != '/')
        return walk->visit(walk->context, &input);

    Listing listing = {0};
    input.failure = read_names(&listing.text, input.path, walk->skipped);
    bool going = input.failure ? walk->visit(walk->context, &input) : sort_names(&listing);
    for (size_t i = 0, length = path->count; going && i < listing.names.count; i++) {
        path->count = length;
        buffer_text(path, listing.names.items[i]);
        going = visit_path(walk);
    }
    buffer_free(&listing.text);
    array_free(&listing.names);
    return going;
}

// A path that goes down from here is mirrored whole; of any other, only the last name.
static size_t mirrored_from(const char *path)
{
    Span rest = span_of(path);
    bool goes_down = path[0] != '/';
    size_t last_name = 0;
    for (Span name; (name = span_next_word(&rest, "/")).size > 0;) {
        bool goes_up = span_is(name, "..");
        goes_down &= !goes_up;
        last_name = (size_t)(name.data - path) + (goes_up ? name.size : 0);
    }
    return goes_down ? 0 : last_name;
}

const char *map_input_output_name(const MapInput *source)
{
    const char *name = source->path + source->mirrored_from;
    return path_is_dash(source->path) ? "stdin" : name + strspn(name, "/");
}

bool map_inputs_visit(const Strings *operands, const struct stat *skipped, MapVisitor *visit,
                      void *context)
{
    bool going = true;
    for (size_t i = 0; going && i < operands->count; i++) {
        const char *path = operands->items[i];
        if (!path_is_folder(path)) {
            going = visit(context, &(MapInput){path, mirrored_from(path), .is_operand = true});
            continue;
        }
        FolderWalk walk = {visit, context, skipped,
                           operands->count > 1 ? mirrored_from(path) : strlen(path)};
        buffer_printf(&walk.path, "%s%s", path, path_base(path)[0] ? "/" : "");
        going = visit_path(&walk);
        buffer_free(&walk.path);
    }
    return going;
}
