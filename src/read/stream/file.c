#include "read/stream/file.h"

#include "read/foreign.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK = 1 << 16 };

bool file_fail(const char *name, int failure, Error *error)
{
    char reason[128];
    return fail_at(error, ERROR_INPUT, (Place){.file = name}, "cannot read it: %s; check the %s",
                   strerror_r(failure, reason, sizeof reason),
                   failure == EACCES ? "permissions" : "path");
}

static bool fail_too_large(const char *name, Error *error)
{
    return fail_at(error, ERROR_INPUT, (Place){.file = name},
                   "the file is past the limit of 1 GiB; split the map, or save it as a PNG");
}

// Reads until `bytes` holds `wanted` or the file ends.
static bool read_up_to(int descriptor, const char *name, size_t wanted, Buffer *bytes, Error *error)
{
    if (!array_reserve(bytes, wanted - bytes->count))
        return false;
    while (bytes->count < wanted) {
        ssize_t got = read(descriptor, bytes->items + bytes->count, wanted - bytes->count);
        if (got == 0)
            break;
        if (got > 0)
            bytes->count += (size_t)got;
        else if (errno != EINTR)
            return file_fail(name, errno, error);
    }
    return true;
}

bool file_read_descriptor(int descriptor, const char *name, Buffer *bytes, Error *error)
{
    bytes->count = 0;
    struct stat status;
    bool sized = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    if (sized && status.st_size > MAX_FILE_BYTES)
        return fail_too_large(name, error);

    // Asking for a byte more than there should be finds the end.
    size_t whole = sized ? (size_t)status.st_size + 1 : CHUNK;
    size_t wanted = MIN(whole, CHUNK);
    if (!read_up_to(descriptor, name, wanted, bytes, error) ||
        !refuse_foreign_bytes(buffer_span(bytes), name, error))
        return false;
    while (bytes->count == wanted) {
        if (wanted > MAX_FILE_BYTES)
            return fail_too_large(name, error);
        wanted = wanted < whole ? whole : MIN(2 * wanted, (size_t)MAX_FILE_BYTES + 1);
        if (!read_up_to(descriptor, name, wanted, bytes, error))
            return false;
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
