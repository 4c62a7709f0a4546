#include "read/stream/file.h"

#include "read/stream/foreign.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK = 1 << 16 };

bool file_fail(const char *name, int failure, Error *error)
{
    if (failure == ENOMEM)
        return memory_fail();
    return fail_at(error, ERROR_SYSTEM, (Place){.file = name}, "cannot read it: %s; check the %s",
                   strerror(failure), failure == EACCES ? "permissions" : "path");
}

static bool fail_too_large(const char *name, Error *error)
{
    return fail_at(error, ERROR_LIMIT, (Place){.file = name},
                   "the file is past the limit of 1 GiB; split the map, or save it as a PNG");
}

bool file_has_input(int descriptor, int timeout)
{
    return poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, timeout) > 0;
}

int file_read_some(int descriptor, size_t most, Buffer *bytes, bool *ended)
{
    if (!array_reserve(bytes, most))
        return ENOMEM;
    ssize_t got;
    while ((got = read(descriptor, bytes->items + bytes->count, most)) < 0) {
        if (errno == EAGAIN) // the parent left the descriptor non-blocking
            (void)file_has_input(descriptor, -1);
        else if (errno != EINTR)
            return errno;
    }
    bytes->count += (size_t)got;
    *ended = got == 0;
    return 0;
}

bool file_read_descriptor(int descriptor, const char *name, Buffer *bytes, Error *error)
{
    bytes->count = 0;
    struct stat status;
    bool sized = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    if (sized && status.st_size > MAX_FILE_BYTES)
        return fail_too_large(name, error);

    bool checked = false;
    for (bool ended = false; !ended;) {
        // Asking for a byte more than there should be finds the end without growing the buffer.
        bool expects_more = sized && bytes->count <= (size_t)status.st_size;
        size_t most = expects_more ? (size_t)status.st_size + 1 - bytes->count : CHUNK;
        int failure = file_read_some(descriptor, checked ? most : MIN(most, CHUNK), bytes, &ended);
        if (failure)
            return file_fail(name, failure, error);
        if (bytes->count > MAX_FILE_BYTES)
            return fail_too_large(name, error);
        if (!checked && (ended || bytes->count >= CHUNK)) {
            checked = true;
            if (!foreign_refuse_bytes(buffer_span(bytes), name, error))
                return false;
        }
    }
    return true;
}

bool file_read(const char *path, Buffer *bytes, Error *error)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return file_fail(path, errno, error);
    bool done = file_read_descriptor(descriptor, path, bytes, error);
    (void)close(descriptor);
    return done;
}
