#include "read/stream/file.h"

#include "read/stream/foreign.h"
#include "system/system.h"

#include <errno.h>

enum { CHUNK = 1 << 16 };

bool file_fail(const char *name, int failure, Error *error)
{
    if (failure == ENOMEM)
        return false;
    return fail_at(error, ERROR_SYSTEM, (Place){.file = name}, "cannot read it: %s; check the %s",
                   strerror(failure), failure == EACCES ? "permissions" : "path");
}

static bool fail_too_large(const char *name, Error *error)
{
    return fail_at(error, ERROR_LIMIT, (Place){.file = name},
                   "the file is past the limit of 1 GiB; split the map, or save it as a PNG");
}

int file_read_some(int descriptor, size_t most, Buffer *bytes, bool *ended)
{
    if (!array_reserve(bytes, most))
        return ENOMEM;
    size_t got = 0;
    int failure = system_read(descriptor, bytes->items + bytes->count, most, &got);
    bytes->count += got;
    *ended = !failure && got == 0;
    return failure;
}

bool file_read_descriptor(int descriptor, const char *name, Buffer *bytes, Error *error)
{
    bytes->count = 0;
    FileStatus status;
    bool sized = system_status_of(descriptor, &status) == 0 && status.type == FILE_REGULAR;
    if (sized && status.size > MAX_FILE_BYTES)
        return fail_too_large(name, error);

    bool checked = false;
    for (bool ended = false; !ended;) {
        // Asking for a byte more than there should be finds the end without growing the buffer.
        bool expects_more = sized && bytes->count <= status.size;
        size_t most = expects_more ? status.size + 1 - bytes->count : CHUNK;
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
    int descriptor;
    int failure = system_open(path, &descriptor);
    if (failure)
        return file_fail(path, failure, error);
    bool done = file_read_descriptor(descriptor, path, bytes, error);
    system_close(descriptor);
    return done;
}
