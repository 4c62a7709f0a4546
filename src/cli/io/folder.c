#include "cli/io/folder.h"

#include "cli/io/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>

// A folder's name ends in a slash, so that sorting names sorts whole paths.
typedef struct {
    Buffer text;
    ARRAY(const char *) names;
} Listing;

typedef enum { ENTRY_IGNORED, ENTRY_MAP, ENTRY_FOLDER } EntryType;

static bool has_map_extension(const char *name)
{
    static const char *const EXTENSIONS[] = {".txt", ".map", ".maze", ".lay",
                                             ".csv", ".tsv", ".png"};
    for (size_t i = 0; i < LENGTH(EXTENSIONS); i++)
        if (span_ends_with_any_case(span_of(name), EXTENSIONS[i]))
            return true;
    return false;
}

static EntryType classify(DIR *folder, const struct dirent *entry, const struct stat *skipped)
{
    const char *name = entry->d_name;
    if (name[0] == '.')
        return ENTRY_IGNORED;
    EntryType as_file = has_map_extension(name) ? ENTRY_MAP : ENTRY_IGNORED;
    if (entry->d_type == DT_REG && !(skipped && entry->d_ino == skipped->st_ino))
        return as_file;

    // A map that cannot be looked at, such as a broken link, is left for its reader to report.
    struct stat status;
    if (fstatat(dirfd(folder), name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return entry->d_type == DT_DIR ? ENTRY_FOLDER : as_file;
    if (skipped && is_same_file(&status, skipped))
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

// `path` ends in a slash.
static bool walk(Buffer *path, const FolderVisitor *visitor)
{
    Listing listing = {0};
    int failure = read_names(&listing.text, path->items, visitor->skipped);
    bool going =
        failure ? visitor->visit(visitor->context, path->items, failure) : sort_names(&listing);
    size_t length = path->count;
    for (size_t i = 0; going && i < listing.names.count; i++) {
        path->count = length;
        buffer_text(path, listing.names.items[i]);
        const char *child = buffer_string(path);
        going =
            !path->failed && (array_last(path) == '/' ? walk(path, visitor)
                                                      : visitor->visit(visitor->context, child, 0));
    }
    buffer_free(&listing.text);
    array_free(&listing.names);
    return going;
}

bool folder_walk(const char *folder, const FolderVisitor *visitor)
{
    Buffer path = {0};
    buffer_text(&path, folder);
    buffer_text(&path, path_base(folder)[0] ? "/" : "");
    buffer_string(&path);
    bool finished = !path.failed && walk(&path, visitor);
    buffer_free(&path);
    return finished;
}
