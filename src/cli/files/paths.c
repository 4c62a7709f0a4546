#include "cli/files/paths.h"

#include "read/stream/file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

bool path_has_extension(const char *path, const char *extensions)
{
    const char *dot = strrchr(path, '.');
    for (Span rest = span_of(extensions); dot && rest.size > 0;)
        if (span_is_any_case(span_next_word(&rest, " "), dot))
            return true;
    return false;
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return !path_is_dash(path) && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_regular(const char *path)
{
    Pair identity;
    return !path_is_dash(path) && file_identify(path, &identity);
}

bool input_open(const char *path, int *descriptor, Error *error)
{
    *descriptor = path_is_dash(path) ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    return *descriptor >= 0 || file_fail(path, errno, error);
}

void input_close(int descriptor)
{
    if (descriptor != STDIN_FILENO)
        close(descriptor);
}

bool input_read(const char *path, Buffer *bytes, Error *error)
{
    return path_is_dash(path) ? file_read_descriptor(STDIN_FILENO, input_title(path), bytes, error)
                              : file_read(path, bytes, error);
}

Span input_peek(const char *path, char *bytes, size_t room)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    if (descriptor < 0)
        return span_of("");
    ssize_t size = pread(descriptor, bytes, room, 0);
    close(descriptor);
    return (Span){bytes, (size_t)MAX(size, 0)};
}

bool file_identify(const char *path, Pair *identity)
{
    struct stat status;
    if ((path_is_dash(path) ? fstat(STDIN_FILENO, &status) : stat(path, &status)) != 0)
        return false;
    *identity = (Pair){status.st_ino, (uint32_t)(status.st_dev ^ status.st_dev >> 32)};
    return S_ISREG(status.st_mode);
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
