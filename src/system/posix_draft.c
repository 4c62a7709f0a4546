// Replaces a file whole on Linux and macOS, and undoes what a signal would leave behind: a
// half-written file, a terminal in another mode. The program still dies of the signal, or stops, as
// its parent expects.
//
// A draft is renamed over the old file. Where that would lose the old file's owner, attributes or
// hard links, or its folder does not allow it, the finished draft is copied into it instead.
#include "system/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_DRAFTS = 2, MOST_LINKS = 40, MOST_TRIES = 100, COPY_BYTES = 1 << 16 };

struct Draft {
    int descriptor;
    bool copies;
    char target[PATH_BYTES];    // the path with its links followed
    char temporary[PATH_BYTES]; // empty unless the draft has a name
};

// A handler may run on any thread. It takes this lock, so that no file can be made between its
// cleaning up and the program's end.
static atomic_flag busy = ATOMIC_FLAG_INIT;
static const char *unfinished_files[MOST_DRAFTS];
static const char *leave_terminal;
static const char *enter_terminal;
static bool handlers_installed;

static void lock(void)
{
    while (atomic_flag_test_and_set(&busy))
        continue;
}

static bool put(const char *text)
{
    return !text || write(STDOUT_FILENO, text, strlen(text)) >= 0;
}

static void handle_signal(int number)
{
    int interrupted_errno = errno;
    lock();
    for (size_t i = 0; number != SIGTSTP && i < MOST_DRAFTS; i++)
        if (unfinished_files[i])
            unlink(unfinished_files[i]);
    put(leave_terminal);

    struct sigaction ours;
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    (void)raise(number);
    sigset_t raised;
    sigemptyset(&raised);
    sigaddset(&raised, number);
    pthread_sigmask(SIG_UNBLOCK, &raised, NULL);

    // Only Ctrl-Z gets here, once the shell has brought the program back.
    pthread_sigmask(SIG_BLOCK, &raised, NULL);
    sigaction(number, &ours, NULL);
    put(enter_terminal);
    atomic_flag_clear(&busy);
    errno = interrupted_errno;
}

static bool is_harmless(int number)
{
    return number == SIGCHLD || number == SIGCONT || number == SIGURG || number == SIGWINCH ||
           number == SIGTTIN || number == SIGTTOU;
}

// A signal that the parent chose to ignore, as nohup does, stays ignored.
static void install_handlers(void)
{
    struct sigaction action = {.sa_handler = handle_signal, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    for (int number = 1; number < NSIG; number++) {
        struct sigaction old;
        if (!is_harmless(number) && sigaction(number, NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(number, &action, NULL);
    }
    handlers_installed = true;
}

// Signals wait from here until release_signals(), whichever thread they come to.
static sigset_t hold_signals(void)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    lock();
    if (!handlers_installed)
        install_handlers();
    return before;
}

static void release_signals(const sigset_t *held)
{
    atomic_flag_clear(&busy);
    pthread_sigmask(SIG_SETMASK, held, NULL);
}

void system_guard_terminal(const char *leave, const char *enter)
{
    sigset_t held = hold_signals();
    leave_terminal = leave;
    enter_terminal = enter;
    release_signals(&held);
}

static size_t folder_size(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

// The N of /dev/fd/N, or -1.
static int descriptor_named(const char *path)
{
    size_t size = folder_size(path);
    char *end;
    long number = strtol(path + size, &end, 10);
    bool is_named =
        (size == strlen("/dev/fd/") && strncmp(path, "/dev/fd/", size) == 0) ||
        (size == strlen("/proc/self/fd/") && strncmp(path, "/proc/self/fd/", size) == 0);
    return is_named && end > path + size && !*end && number <= INT_MAX ? (int)number : -1;
}

// Renaming over a link would replace the link, and leave the file that it names as it was.
static int follow_links(const char *path, char target[PATH_BYTES])
{
    if (snprintf(target, PATH_BYTES, "%s", path) >= PATH_BYTES)
        return ENAMETOOLONG;
    for (int links = 0; links < MOST_LINKS; links++) {
        char link[PATH_BYTES];
        ssize_t size = readlink(target, link, sizeof link);
        if (size <= 0 || descriptor_named(target) >= 0)
            return 0;
        size_t kept = link[0] == '/' ? 0 : folder_size(target);
        if (kept + (size_t)size >= PATH_BYTES)
            return ENAMETOOLONG;
        memcpy(target + kept, link, (size_t)size);
        target[kept + (size_t)size] = '\0';
    }
    return ELOOP;
}

static int create_named(Draft *draft, mode_t mode)
{
    sigset_t held = hold_signals();
    int failure = EEXIST;
    for (int try = 0; try < MOST_TRIES && failure == EEXIST; try++) {
        if (snprintf(draft->temporary, PATH_BYTES, "%.*s.doorpath-%d-%d",
                     (int)folder_size(draft->target), draft->target, getpid(), try) >= PATH_BYTES) {
            failure = ENAMETOOLONG;
            break;
        }
        draft->descriptor = open(draft->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        failure = draft->descriptor < 0 ? errno : 0;
    }
    if (failure)
        draft->temporary[0] = '\0';
    else
        unfinished_files[unfinished_files[0] != NULL] = draft->temporary;
    release_signals(&held);
    return failure;
}

static int create_unnamed(Draft *draft)
{
    FILE *file = tmpfile();
    if (!file)
        return errno;
    draft->descriptor = fcntl(fileno(file), F_DUPFD_CLOEXEC, 0);
    int failure = draft->descriptor < 0 ? errno : 0;
    (void)fclose(file);
    return failure;
}

// The draft is private until it has the old file's owner and ACL, so it never allows more.
static int create_replacement(Draft *draft, const struct stat *old)
{
    if (access(draft->target, W_OK) != 0)
        return errno;
    int failure = create_named(draft, 0600);
    if (failure == EACCES || failure == EPERM || failure == EROFS) {
        draft->copies = true;
        return create_unnamed(draft);
    }
    if (failure)
        return failure;
    draft->copies = old->st_nlink > 1 || fchown(draft->descriptor, old->st_uid, old->st_gid) != 0 ||
                    !posix_copy_attributes(draft->target, draft->descriptor) ||
                    fchmod(draft->descriptor, old->st_mode & 0777) != 0;
    return 0;
}

// Whoever opened such a stream chose between appending and replacing.
static int find_open_stream(const char *target, const struct stat *old)
{
    int named = descriptor_named(target);
    for (int standard = STANDARD_OUTPUT; named < 0 && standard <= STANDARD_ERROR; standard++) {
        struct stat stream;
        if (fstat(standard, &stream) == 0 && stream.st_dev == old->st_dev &&
            stream.st_ino == old->st_ino)
            return standard;
    }
    return named;
}

static int open_draft(Draft *draft, const char *path, bool *is_inherited)
{
    int failure = follow_links(path, draft->target);
    if (failure)
        return failure;
    struct stat old;
    if (stat(path, &old) != 0) {
        if (errno != ENOENT)
            return errno;
        return descriptor_named(draft->target) >= 0 ? EBADF : create_named(draft, 0666);
    }
    draft->descriptor = find_open_stream(draft->target, &old);
    *is_inherited = draft->descriptor >= 0;
    if (*is_inherited)
        return 0;
    if (S_ISREG(old.st_mode))
        return create_replacement(draft, &old);
    draft->descriptor = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    return draft->descriptor < 0 ? errno : 0;
}

int system_draft_open(const char *path, Draft **draft, int *descriptor)
{
    *draft = calloc(1, sizeof **draft);
    if (!*draft)
        return ENOMEM;
    bool is_inherited = false;
    int failure = open_draft(*draft, path, &is_inherited);
    *descriptor = (*draft)->descriptor;
    if (failure || is_inherited) {
        free(*draft);
        *draft = NULL;
    }
    return failure;
}

static int copy_range(int from, int to, off_t start, off_t end)
{
    char bytes[COPY_BYTES];
    if (lseek(to, start, SEEK_SET) != start)
        return errno;
    while (start < end) {
        ssize_t size = pread(from, bytes,
                             end - start < COPY_BYTES ? (size_t)(end - start) : COPY_BYTES, start);
        int failure = size > 0 ? system_write(to, bytes, (size_t)size) : EIO;
        if (failure)
            return failure;
        start += size;
    }
    return 0;
}

// What lies past the old end goes first, so that a full disk leaves the old content as it was.
static int copy_content(int from, int to)
{
    off_t size = lseek(from, 0, SEEK_END);
    off_t old_size = lseek(to, 0, SEEK_END);
    int failure = copy_range(from, to, old_size, size);
    if (failure)
        return ftruncate(to, old_size) == 0 ? failure : errno;
    failure = copy_range(from, to, 0, size < old_size ? size : old_size);
    return failure || (ftruncate(to, size) == 0 && fsync(to) == 0) ? failure : errno;
}

static int copy_into_place(const Draft *draft)
{
    int target = open(draft->target, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    if (target < 0)
        return errno;
    sigset_t held = hold_signals();
    int failure = copy_content(draft->descriptor, target);
    release_signals(&held);
    return close(target) == 0 || failure ? failure : errno;
}

static int put_in_place(const Draft *draft, DraftFate fate)
{
    if (draft->copies)
        return copy_into_place(draft);
    if (!draft->temporary[0])
        return 0;
    // EINVAL is a file system that cannot sync.
    if (fate == DRAFT_KEEP_ON_DISK && fsync(draft->descriptor) != 0 && errno != EINVAL)
        return errno;
    if (rename(draft->temporary, draft->target) == 0)
        return 0;
    // A file that is mounted into a container can be written but not replaced.
    return errno == EBUSY || errno == EXDEV ? copy_into_place(draft) : errno;
}

int system_draft_close(Draft *draft, DraftFate fate)
{
    int failure = fate == DRAFT_DISCARD ? 0 : put_in_place(draft, fate);
    if (close(draft->descriptor) != 0 && !failure)
        failure = errno;
    if (draft->temporary[0]) {
        sigset_t held = hold_signals();
        unlink(draft->temporary);
        unfinished_files[unfinished_files[0] != draft->temporary] = NULL;
        release_signals(&held);
    }
    free(draft);
    return failure;
}
