#include "cli/io/output.h"

#include "cli/io/files.h"
#include "cli/io/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

enum { PENDING_BYTES = 1 << 16, MOST_LINKS = 40, MOST_TRIES = 100 };

static bool fail_to_write(const char *name, int reason, Error *error)
{
    if (reason == ENOMEM)
        return memory_fail();
    const char *remedy = "choose another place";
    if (reason == ENOENT)
        remedy = "make its folder first";
    else if (reason == EISDIR)
        remedy = "name a file, or use --out-dir";
    else if (reason == ENOSPC || reason == EDQUOT || reason == EFBIG)
        remedy = "make room, or write elsewhere";
    return fail_at(error, ERROR_SYSTEM, (Place){.file = name}, "cannot write: %s; %s",
                   strerror(reason), remedy);
}

void output_adopt(Output *output, int descriptor, const char *name)
{
    *output = (Output){.descriptor = descriptor, .name = name};
}

// Renaming over a link would replace the link, and leave the file that it names as it was.
static int follow_links(Buffer *path)
{
    for (int links = 0; links < MOST_LINKS; links++) {
        char link[PATH_MAX];
        ssize_t size = readlink(buffer_string(path), link, sizeof link);
        if (path->failed)
            return ENOMEM;
        if (size <= 0)
            return 0;
        path->count = link[0] == '/' ? 0 : path_folder(path->items).size;
        buffer_add(path, link, (size_t)size);
    }
    return ELOOP;
}

// These return an errno, or 0. `old` is the file to be replaced, if there is one.
static int create_temporary(Output *output, const struct stat *old)
{
    buffer_text(&output->target, output->name);
    int reason = follow_links(&output->target);
    if (reason)
        return reason;
    if (old && access(output->name, W_OK) != 0)
        return errno;

    Span folder = path_folder(output->target.items);
    for (int try = 0; try < MOST_TRIES && output->descriptor < 0; try++) {
        output->temporary.count = 0;
        buffer_add(&output->temporary, folder.data, folder.size);
        buffer_printf(&output->temporary, ".doorpath-%ld-%d", (long)getpid(), try);
        const char *path = buffer_string(&output->temporary);
        if (output->temporary.failed)
            return ENOMEM;
        output->descriptor = interrupt_create_file(path);
        if (output->descriptor < 0 && errno != EEXIST)
            return errno;
    }
    if (output->descriptor < 0)
        return EEXIST;
    // Some file systems have no modes, which is no reason to lose the result.
    if (old)
        (void)fchmod(output->descriptor, old->st_mode & 0777);
    return 0;
}

static int open_descriptor(Output *output)
{
    struct stat old;
    if (stat(output->name, &old) != 0)
        return errno == ENOENT ? create_temporary(output, NULL) : errno;
    for (int standard = STDOUT_FILENO; standard <= STDERR_FILENO; standard++) {
        struct stat stream;
        if (fstat(standard, &stream) == 0 && file_is_same(&old, &stream)) {
            output_adopt(output, standard, output->name);
            return 0;
        }
    }
    if (S_ISREG(old.st_mode))
        return create_temporary(output, &old);
    output->descriptor = open(output->name, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    return output->descriptor < 0 ? errno : 0;
}

static void release(Output *output)
{
    buffer_free(&output->target);
    buffer_free(&output->temporary);
    buffer_free(&output->pending);
}

bool output_open(Output *output, const char *path, Error *error)
{
    *output = (Output){.descriptor = -1, .owned = true, .name = path};
    int reason = open_descriptor(output);
    if (reason)
        release(output);
    return !reason || fail_to_write(path, reason, error);
}

static void write_all(Output *output, Span bytes)
{
    while (bytes.size > 0 && !output->failure) {
        ssize_t written = write(output->descriptor, bytes.data, bytes.size);
        if (written >= 0)
            bytes = span_from(bytes, (size_t)written);
        else if (errno == EAGAIN) // the parent left the descriptor non-blocking
            poll(&(struct pollfd){.fd = output->descriptor, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            output->failure = errno;
    }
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
    if (output->owned && close(output->descriptor) != 0 && !output->failure)
        output->failure = errno;
    if (output->temporary.count > 0) {
        if (keep && !output->failure && rename(output->temporary.items, output->target.items) != 0)
            output->failure = errno;
        if (!keep || output->failure)
            unlink(output->temporary.items);
        interrupt_forget_file();
    }
    release(output);
    return !output->failure || fail_to_write(output->name, output->failure, error);
}

bool output_make_folders(const char *path, Error *error)
{
    char folder[PATH_MAX];
    size_t length = path_folder(path).size;
    if (length >= sizeof folder)
        return fail_to_write(path, ENAMETOOLONG, error);
    for (size_t end = 0; end < length; end++) {
        folder[end] = '\0';
        if (end > 0 && path[end] == '/' && access(folder, F_OK) != 0 && mkdir(folder, 0777) != 0 &&
            errno != EEXIST)
            return fail_to_write(folder, errno, error);
        folder[end] = path[end];
    }
    return true;
}
