#include "cli/files/output.h"

#include "base/number.h"
#include "cli/files/interrupt.h"
#include "cli/files/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <sys/sendfile.h>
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

// The N of /dev/fd/N, or -1.
static int descriptor_named(const char *path)
{
    Span folder = path_folder(path);
    long long number;
    bool is_named = (span_is(folder, "/dev/fd/") || span_is(folder, "/proc/self/fd/")) &&
                    number_parse_whole(span_of(path_base(path)), &number);
    return is_named && number >= 0 && number <= INT_MAX ? (int)number : -1;
}

// Renaming over a link would replace the link, and leave the file that it names as it was.
static int follow_links(Buffer *path)
{
    for (int links = 0; links < MOST_LINKS; links++) {
        char link[PATH_MAX];
        ssize_t size = readlink(buffer_string(path), link, sizeof link);
        if (path->failed)
            return ENOMEM;
        if (size <= 0 || descriptor_named(path->items) >= 0)
            return 0;
        path->count = link[0] == '/' ? 0 : path_folder(path->items).size;
        buffer_add(path, link, (size_t)size);
    }
    return ELOOP;
}

// These return an errno, or 0.
static int create_temporary(Output *output)
{
    Span folder = path_folder(output->target.items);
    int reason = EEXIST;
    for (int try = 0; try < MOST_TRIES && reason == EEXIST; try++) {
        output->temporary.count = 0;
        buffer_add(&output->temporary, folder.data, folder.size);
        buffer_printf(&output->temporary, ".doorpath-%ld-%d", (long)getpid(), try);
        const char *path = buffer_string(&output->temporary);
        if (output->temporary.failed)
            return ENOMEM;
        output->descriptor = interrupt_create_file(path);
        reason = output->descriptor < 0 ? errno : 0;
    }
    if (reason)
        output->temporary.count = 0;
    return reason;
}

static int create_unnamed(Output *output)
{
    FILE *file = tmpfile();
    if (!file)
        return errno;
    output->descriptor = fcntl(fileno(file), F_DUPFD_CLOEXEC, 0);
    int reason = output->descriptor < 0 ? errno : 0;
    (void)fclose(file);
    return reason;
}

static int prepare_to_replace(Output *output, const struct stat *old)
{
    if (access(output->name, W_OK) != 0)
        return errno;
    int reason = create_temporary(output);
    if (reason == EACCES || reason == EPERM || reason == EROFS) {
        output->copies = true;
        return create_unnamed(output);
    }
    if (reason)
        return reason;
    output->copies = old->st_nlink > 1 || fchown(output->descriptor, old->st_uid, old->st_gid) != 0;
    // Some file systems have no modes, which is no reason to lose the result.
    (void)fchmod(output->descriptor, old->st_mode & 0777);
    return 0;
}

static int open_descriptor(Output *output)
{
    buffer_text(&output->target, output->name);
    int reason = follow_links(&output->target);
    if (reason)
        return reason;
    struct stat old;
    int inherited = descriptor_named(output->target.items);
    if (stat(output->name, &old) != 0)
        return errno != ENOENT ? errno : inherited >= 0 ? EBADF : create_temporary(output);
    for (int standard = STDOUT_FILENO; inherited < 0 && standard <= STDERR_FILENO; standard++) {
        struct stat stream;
        if (fstat(standard, &stream) == 0 && file_is_same(&old, &stream))
            inherited = standard;
    }
    // Whoever opened it chose between appending and replacing.
    if (inherited >= 0) {
        output->descriptor = inherited;
        output->owned = false;
        return 0;
    }
    if (S_ISREG(old.st_mode))
        return prepare_to_replace(output, &old);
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

// Claims the room first, so that a full disk leaves the old content as it was.
static int copy_content(int from, int to)
{
    off_t size = lseek(from, 0, SEEK_END);
    off_t old_size = lseek(to, 0, SEEK_END);
    int reason = size > old_size ? posix_fallocate(to, old_size, size - old_size) : 0;
    if (reason)
        return ftruncate(to, old_size) == 0 ? reason : errno;
    if (lseek(to, 0, SEEK_SET) != 0)
        return errno;
    for (off_t copied = 0; copied < size;)
        if (sendfile(to, from, &copied, (size_t)(size - copied)) <= 0)
            return errno ? errno : EIO;
    return ftruncate(to, size) == 0 && fsync(to) == 0 ? 0 : errno;
}

static int copy_into_place(const Output *output)
{
    int target = open(output->target.items, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    if (target < 0)
        return errno;
    sigset_t held = interrupt_hold();
    int reason = copy_content(output->descriptor, target);
    interrupt_release(&held);
    return close(target) == 0 || reason ? reason : errno;
}

static int put_in_place(const Output *output)
{
    if (output->copies)
        return copy_into_place(output);
    // EINVAL is a file system that cannot sync.
    if (!output->skips_sync && fsync(output->descriptor) != 0 && errno != EINVAL)
        return errno;
    if (rename(output->temporary.items, output->target.items) == 0)
        return 0;
    // A file that is mounted into a container can be written but not replaced.
    return errno == EBUSY || errno == EXDEV ? copy_into_place(output) : errno;
}

bool output_close(Output *output, bool keep, Error *error)
{
    output_flush(output);
    bool is_named = output->temporary.count > 0;
    if (keep && !output->failure && (is_named || output->copies))
        output->failure = put_in_place(output);
    if (output->owned && close(output->descriptor) != 0 && !output->failure)
        output->failure = errno;
    if (is_named) {
        unlink(output->temporary.items);
        interrupt_forget_file(output->temporary.items);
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
