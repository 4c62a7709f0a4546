#include "cli/files/output.h"

#include "base/path.h"

#include <errno.h>

enum { PENDING_BYTES = 1 << 16 };

static bool fail_to_write(const char *name, int reason, Error *error)
{
    if (reason == ENOMEM)
        return false;
    const char *remedy = "choose another place";
    if (reason == ENOENT)
        remedy = "make its folder first";
    else if (reason == EISDIR)
        remedy = "name a file, or use --out-dir";
    else if (system_is_full(reason))
        remedy = "make room, or write elsewhere";
    return fail_at(error, ERROR_SYSTEM, (Place){.file = name}, "cannot write: %s; %s",
                   strerror(reason), remedy);
}

void output_adopt(Output *output, int descriptor, const char *name)
{
    *output = (Output){.descriptor = descriptor, .name = name};
}

bool output_open(Output *output, const char *path, Error *error)
{
    *output = (Output){.name = path};
    int reason = system_draft_open(path, &output->draft, &output->descriptor);
    return !reason || fail_to_write(path, reason, error);
}

static void write_all(Output *output, Span bytes)
{
    if (!output->failure)
        output->failure = system_write(output->descriptor, bytes.data, bytes.size);
}

void output_flush(Output *output)
{
    write_all(output, buffer_span(&output->pending));
    output->pending.count = 0;
}

void output_write(Output *output, Span bytes)
{
    if (output->pending.count + bytes.size > PENDING_BYTES)
        output_flush(output);
    if (bytes.size <= PENDING_BYTES && array_reserve(&output->pending, bytes.size)) {
        buffer_add(&output->pending, bytes.data, bytes.size);
    } else {
        output_flush(output);
        write_all(output, bytes);
    }
}

bool output_close(Output *output, bool keep, Error *error)
{
    output_flush(output);
    buffer_free(&output->pending);
    if (output->draft && (!keep || output->failure))
        (void)system_draft_close(output->draft, DRAFT_DISCARD);
    else if (output->draft)
        output->failure =
            system_draft_close(output->draft, output->skips_sync ? DRAFT_KEEP : DRAFT_KEEP_ON_DISK);
    return !output->failure || fail_to_write(output->name, output->failure, error);
}

bool output_make_folders(const char *path, Error *error)
{
    char folder[PATH_BYTES];
    size_t length = path_folder(path).size;
    if (length >= sizeof folder)
        return fail_to_write(path, ENAMETOOLONG, error);
    size_t root = system_root_size(path);
    for (size_t end = 0; end < length; end++) {
        folder[end] = '\0';
        int reason = end > root && system_is_separator(path[end]) ? system_make_folder(folder) : 0;
        if (reason)
            return fail_to_write(folder, reason, error);
        folder[end] = path[end];
    }
    return true;
}
