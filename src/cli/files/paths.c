#include "cli/files/paths.h"

#include "read/stream/file.h"

bool path_exists(const char *path)
{
    FileStatus status;
    return system_status(path, &status) == 0;
}

static bool path_is(const char *path, FileType type)
{
    FileStatus status;
    return !path_is_dash(path) && system_status(path, &status) == 0 && status.type == type;
}

bool path_is_folder(const char *path)
{
    return path_is(path, FILE_FOLDER);
}

bool path_is_regular(const char *path)
{
    return path_is(path, FILE_REGULAR);
}

bool input_open(const char *path, int *descriptor, Error *error)
{
    *descriptor = STANDARD_INPUT;
    int failure = path_is_dash(path) ? 0 : system_open(path, descriptor);
    return !failure || file_fail(path, failure, error);
}

void input_close(int descriptor)
{
    if (descriptor != STANDARD_INPUT)
        system_close(descriptor);
}

bool input_read(const char *path, Buffer *bytes, Error *error)
{
    return path_is_dash(path)
               ? file_read_descriptor(STANDARD_INPUT, input_title(path), bytes, error)
               : file_read(path, bytes, error);
}

Span input_peek(const char *path, char *bytes, size_t room)
{
    return (Span){bytes, system_peek(path, bytes, room)};
}

bool file_identify(const char *path, Pair *identity)
{
    FileStatus status;
    if (path_is_dash(path))
        system_status_of(STANDARD_INPUT, &status);
    else
        system_status(path, &status);
    *identity = (Pair){status.number, (uint32_t)(status.device ^ status.device >> 32)};
    return status.type == FILE_REGULAR;
}

bool file_set_add(FileSet *set, const char *path)
{
    Pair identity;
    return !path || !file_identify(path, &identity) || interner_add(set, identity) != NOT_INTERNED;
}

bool file_set_has(const FileSet *set, const char *path)
{
    Pair identity;
    return file_identify(path, &identity) && interner_find(set, identity) != NOT_INTERNED;
}

// One folder's entries. A folder's name ends in a slash, so that sorting names sorts whole paths.
typedef struct {
    const FolderVisitor *visitor;
    Buffer *path;
    Buffer text;
    ARRAY(const char *) names;
} Listing;

static void list_entry(void *context, const char *name, FileType type, uint64_t number)
{
    Listing *listing = context;
    const FolderVisitor *visitor = listing->visitor;
    size_t length = listing->path->count;
    buffer_text(listing->path, name);
    const char *path = buffer_string(listing->path);
    if (type != FILE_OTHER && !(visitor->skips && visitor->skips(visitor->context, path, number))) {
        buffer_text(&listing->text, name);
        buffer_text(&listing->text, type == FILE_FOLDER ? "/" : "");
        buffer_char(&listing->text, '\0');
    }
    listing->path->count = length;
}

static int name_order(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool sort_names(Listing *listing)
{
    const Buffer *text = &listing->text;
    if (text->failed || listing->path->failed)
        return false;
    for (size_t at = 0; at < text->count; at += strlen(text->items + at) + 1)
        if (!array_push(&listing->names, text->items + at))
            return false;
    array_sort(&listing->names, name_order);
    return true;
}

// Visits what the path leads to: a folder if it ends in a separator, else a file.
static bool walk(Buffer *path, const FolderVisitor *visitor)
{
    buffer_string(path);
    if (path->failed)
        return false;
    if (path_base(path->items)[0])
        return visitor->visit(visitor->context, path->items, 0);

    Listing listing = {visitor, path};
    int failure = system_list_folder(path->items, list_entry, &listing);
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
