#include "cli/files/folder.h"

#include "cli/files/paths.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>

// A folder's name ends in a slash, so that sorting names sorts whole paths.
typedef struct {
    Buffer text;
    ARRAY(const char *) names;
} Listing;

typedef enum { ENTRY_IGNORED, ENTRY_FILE, ENTRY_FOLDER } EntryType;

// A file that cannot be looked at, such as a broken link, is left for its reader to report.
static EntryType classify(DIR *folder, const struct dirent *entry, ino_t *inode)
{
    const char *name = entry->d_name;
    *inode = entry->d_ino;
    if (name[0] == '.')
        return ENTRY_IGNORED;
    if (entry->d_type == DT_REG)
        return ENTRY_FILE;
    struct stat status;
    if (fstatat(dirfd(folder), name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return entry->d_type == DT_DIR ? ENTRY_FOLDER : ENTRY_FILE;
    *inode = status.st_ino;
    if (S_ISDIR(status.st_mode))
        return ENTRY_FOLDER;
    if (S_ISLNK(status.st_mode) && fstatat(dirfd(folder), name, &status, 0) != 0)
        return ENTRY_FILE;
    return S_ISREG(status.st_mode) ? ENTRY_FILE : ENTRY_IGNORED;
}

static bool is_skipped(Buffer *path, const char *name, ino_t inode, const FolderVisitor *visitor)
{
    size_t length = path->count;
    buffer_text(path, name);
    bool skipped = visitor->skips && visitor->skips(visitor->context, buffer_string(path), inode);
    path->count = length;
    return skipped;
}

// Returns an errno, or 0.
static int read_names(Buffer *text, Buffer *path, const FolderVisitor *visitor)
{
    DIR *folder = opendir(path->items);
    if (!folder)
        return errno;
    for (struct dirent *entry; errno = 0, entry = readdir(folder);) {
        ino_t inode;
        EntryType type = classify(folder, entry, &inode);
        if (type == ENTRY_IGNORED || is_skipped(path, entry->d_name, inode, visitor))
            continue;
        buffer_text(text, entry->d_name);
        buffer_text(text, type == ENTRY_FOLDER ? "/" : "");
        buffer_char(text, '\0');
    }
    int failure = errno;
    closedir(folder);
    text->failed |= path->failed;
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

// Visits what the path leads to: a folder if it ends in a slash, else a file.
static bool walk(Buffer *path, const FolderVisitor *visitor)
{
    buffer_string(path);
    if (path->failed)
        return false;
    if (array_last(path) != '/')
        return visitor->visit(visitor->context, path->items, 0);

    Listing listing = {0};
    int failure = read_names(&listing.text, path, visitor);
    bool going = failure ? visitor->visit(visitor->context, buffer_string(path), failure)
                         : sort_names(&listing);
    for (size_t i = 0, length = path->count; going && i < listing.names.count; i++) {
        path->count = length;
        buffer_text(path, listing.names.items[i]);
        going = walk(path, visitor);
    }
    buffer_free(&listing.text);
    array_free(&listing.names);
    return going;
}

bool folder_walk(const char *folder, const FolderVisitor *visitor)
{
    Buffer path = {0};
    buffer_printf(&path, "%s%s", folder, path_base(folder)[0] ? "/" : "");
    bool finished = walk(&path, visitor);
    buffer_free(&path);
    return finished;
}
