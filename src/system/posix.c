// Paths, files, folders and the terminal on Linux and macOS.
#include "system/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <iconv.h>
#include <limits.h>
#include <poll.h>
#include <regex.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(PATH_BYTES >= PATH_MAX, "realpath() has room");

bool system_start(int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    // A file past its size limit is then a failed write, which leaves nothing half done.
    (void)signal(SIGXFSZ, SIG_IGN);
    // Were one of the three left closed, the next file to be opened would take its place. Opened
    // the wrong way round, each still fails as a closed one does.
    for (int descriptor = STANDARD_INPUT; descriptor <= STANDARD_ERROR; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            (void)open("/dev/null", descriptor == STANDARD_INPUT ? O_WRONLY : O_RDONLY);
    return true;
}

size_t system_root_size(const char *path)
{
    return path[0] == '/';
}

int system_real_path(const char *path, char real[PATH_BYTES])
{
    return realpath(path, real) ? 0 : errno;
}

bool system_glob_matches(const char *glob, const char *path)
{
    return fnmatch(glob, path, 0) == 0;
}

int system_match_numbers(const char *expression, const char *name, double numbers[2])
{
    regex_t compiled;
    int result = regcomp(&compiled, expression, REG_EXTENDED);
    if (result != 0)
        return result == REG_ESPACE ? ENOMEM : EINVAL;
    regmatch_t groups[3];
    result = regexec(&compiled, name, 3, groups, 0);
    regfree(&compiled);
    for (int i = 0; result == 0 && i < 2; i++) {
        char digits[10] = "";
        regmatch_t group = groups[i + 1];
        if (group.rm_so >= 0 && group.rm_eo - group.rm_so < (regoff_t)sizeof digits)
            memcpy(digits, name + group.rm_so, (size_t)(group.rm_eo - group.rm_so));
        numbers[i] = (double)strtol(digits, NULL, 10);
    }
    return result == 0 ? 0 : result == REG_NOMATCH ? ENOENT : ENOMEM;
}

static FileType type_of(const struct stat *found)
{
    return S_ISREG(found->st_mode)   ? FILE_REGULAR
           : S_ISDIR(found->st_mode) ? FILE_FOLDER
                                     : FILE_OTHER;
}

// `result` is that of the call that filled in `found`.
static int take_status(int result, const struct stat *found, FileStatus *status)
{
    *status = (FileStatus){0};
    if (result != 0)
        return errno;
    *status = (FileStatus){type_of(found), (uint64_t)found->st_dev, found->st_ino,
                           (uint64_t)found->st_size};
    return 0;
}

int system_status(const char *path, FileStatus *status)
{
    struct stat found;
    return take_status(stat(path, &found), &found, status);
}

int system_status_of(int descriptor, FileStatus *status)
{
    struct stat found;
    return take_status(fstat(descriptor, &found), &found, status);
}

int system_open(const char *path, int *descriptor)
{
    *descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    return *descriptor < 0 ? errno : 0;
}

void system_close(int descriptor)
{
    (void)close(descriptor);
}

static bool is_ready(int descriptor, short event, int timeout)
{
    return poll(&(struct pollfd){.fd = descriptor, .events = event}, 1, timeout) > 0;
}

// After a read or a write has failed. The parent may have left the descriptor non-blocking.
static bool is_worth_retrying(int descriptor, short event)
{
    if (errno != EAGAIN)
        return errno == EINTR;
    (void)is_ready(descriptor, event, -1);
    return true;
}

int system_read(int descriptor, void *bytes, size_t room, size_t *size)
{
    ssize_t got;
    while ((got = read(descriptor, bytes, room)) < 0)
        if (!is_worth_retrying(descriptor, POLLIN))
            return errno;
    *size = (size_t)got;
    return 0;
}

bool system_has_input(int descriptor)
{
    return is_ready(descriptor, POLLIN, 0);
}

int64_t system_tell(int descriptor)
{
    FileStatus status;
    system_status_of(descriptor, &status);
    return status.type == FILE_REGULAR ? lseek(descriptor, 0, SEEK_CUR) : -1;
}

bool system_seek(int descriptor, int64_t place)
{
    return lseek(descriptor, place, SEEK_SET) == place;
}

size_t system_peek(const char *path, void *bytes, size_t room)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    if (descriptor < 0)
        return 0;
    ssize_t size = pread(descriptor, bytes, room, 0);
    close(descriptor);
    return size > 0 ? (size_t)size : 0;
}

int system_write(int descriptor, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(descriptor, (const char *)bytes + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (!is_worth_retrying(descriptor, POLLOUT))
            return errno;
    }
    return 0;
}

int system_append(const char *path, const void *bytes, size_t size)
{
    int descriptor = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NOCTTY, 0666);
    if (descriptor < 0)
        return errno;
    int failure = system_write(descriptor, bytes, size);
    return close(descriptor) == 0 || failure ? failure : errno;
}

bool system_is_full(int failure)
{
    return failure == ENOSPC || failure == EDQUOT || failure == EFBIG;
}

static FileType classify(DIR *folder, const struct dirent *entry, uint64_t *number)
{
    *number = entry->d_ino;
    if (entry->d_type == DT_REG)
        return FILE_REGULAR;
    struct stat found;
    if (fstatat(dirfd(folder), entry->d_name, &found, AT_SYMLINK_NOFOLLOW) != 0)
        return entry->d_type == DT_DIR ? FILE_FOLDER : FILE_REGULAR;
    *number = found.st_ino;
    if (!S_ISLNK(found.st_mode))
        return type_of(&found);
    bool is_broken = fstatat(dirfd(folder), entry->d_name, &found, 0) != 0;
    return is_broken || S_ISREG(found.st_mode) ? FILE_REGULAR : FILE_OTHER;
}

int system_list_folder(const char *path, EntryVisitor *visit, void *context)
{
    DIR *folder = opendir(path);
    if (!folder)
        return errno;
    for (struct dirent *entry; errno = 0, entry = readdir(folder);) {
        if (entry->d_name[0] == '.')
            continue;
        uint64_t number;
        FileType type = classify(folder, entry, &number);
        visit(context, entry->d_name, type, number);
    }
    int failure = errno;
    closedir(folder);
    return failure;
}

int system_make_folder(const char *path)
{
    return access(path, F_OK) == 0 || mkdir(path, 0777) == 0 || errno == EEXIST ? 0 : errno;
}

size_t system_decode_utf16(const char *units, size_t size, bool is_big_endian, char *out)
{
    static const char REPLACEMENT[] = {'\xef', '\xbf', '\xbd'};
    iconv_t converter = iconv_open("UTF-8", is_big_endian ? "UTF-16BE" : "UTF-16LE");
    if ((intptr_t)converter == -1)
        return SIZE_MAX;
    char *from = (char *)units;
    char *to = out;
    for (size_t room = size / 2 * 3; iconv(converter, &from, &size, &to, &room) == SIZE_MAX;) {
        memcpy(to, REPLACEMENT, sizeof REPLACEMENT);
        to += sizeof REPLACEMENT;
        from += 2;
        size -= 2;
    }
    iconv_close(converter);
    return (size_t)(to - out);
}

bool system_is_terminal(int descriptor)
{
    return isatty(descriptor);
}

bool system_terminal_is_dumb(void)
{
    const char *terminal = getenv("TERM");
    return terminal && strcmp(terminal, "dumb") == 0;
}

size_t system_terminal_rows(int descriptor)
{
    struct winsize size;
    return ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 ? size.ws_row : SIZE_MAX;
}
