// All that doorpath asks of the operating system. Nothing outside this folder includes a system
// header, and nothing in it includes the rest of doorpath.
//
// Paths and text are UTF-8 everywhere, and streams are binary. A function that returns an int gives
// 0 or an errno.
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Readies the standard streams, and makes the arguments UTF-8. False if memory is out.
bool system_start(int *argc, char ***argv);

// Paths

enum { PATH_BYTES = 4096 };

#ifdef _WIN32
#define SYSTEM_SEPARATORS "/\\"
#else
#define SYSTEM_SEPARATORS "/"
#endif

static inline bool system_is_separator(char byte)
{
    return byte == '/' || (byte == '\\' && SYSTEM_SEPARATORS[1]);
}

// The length of the "/" or "C:\" that an absolute path starts with; 0 for a relative one.
size_t system_root_size(const char *path);

// The absolute path of something that exists, with its links followed.
int system_real_path(const char *path, char real[PATH_BYTES]);

// As a shell would match it, except that `*` also matches a separator.
bool system_glob_matches(const char *glob, const char *path);

// Finds an extended regular expression in a name, and gives the numbers in its first two groups.
// ENOENT is no match, EINVAL a bad expression, and ENOSYS a system that has none.
int system_match_numbers(const char *expression, const char *name, double numbers[2]);

// Files and folders

enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR };

typedef enum { FILE_OTHER, FILE_REGULAR, FILE_FOLDER } FileType;

// `device` and `number` say which file it is, whatever it is called.
typedef struct {
    FileType type;
    uint64_t device;
    uint64_t number;
    uint64_t size;
} FileStatus;

static inline bool system_is_same_file(const FileStatus *a, const FileStatus *b)
{
    return a->device == b->device && a->number == b->number;
}

// Follows links. After a failure the status is zeroed.
int system_status(const char *path, FileStatus *status);
int system_status_of(int descriptor, FileStatus *status);

// For reading.
int system_open(const char *path, int *descriptor);
void system_close(int descriptor);

// Waits for at least one byte; `*size` is 0 only at the end.
int system_read(int descriptor, void *bytes, size_t room, size_t *size);

// Whether a read would return at once.
bool system_has_input(int descriptor);

// The place in a regular file, or -1.
int64_t system_tell(int descriptor);
bool system_seek(int descriptor, int64_t place);

// Reads the start of a regular file, without ever waiting. Returns its size, which is 0 on failure.
size_t system_peek(const char *path, void *bytes, size_t room);

// Writes all of it.
int system_write(int descriptor, const void *bytes, size_t size);

// Adds to the end of a file, and makes it if need be.
int system_append(const char *path, const void *bytes, size_t size);

// Whether a write failed for lack of room, on the disk or in a quota.
bool system_is_full(int failure);

// A link to a folder is FILE_OTHER, so that walks end. What cannot be looked at, such as a broken
// link, is FILE_REGULAR, so that its reader reports it. `number` is as in FileStatus.
typedef void EntryVisitor(void *context, const char *name, FileType type, uint64_t number);

// Visits a folder's entries in no order, but for those whose names start with a dot.
int system_list_folder(const char *path, EntryVisitor *visit, void *context);

// Succeeds if something has that name already.
int system_make_folder(const char *path);

// Writing a file whole or not at all
//
// A draft is written under a hidden name, which an interrupt removes, and then takes the place of
// the old file, with its owner, permissions, attributes and links. A device or a pipe is simply
// opened. There are at most two drafts at a time.

typedef struct Draft Draft;
typedef enum { DRAFT_DISCARD, DRAFT_KEEP, DRAFT_KEEP_ON_DISK } DraftFate;

// `*draft` is NULL after a failure, and if the path names a stream that was open already.
int system_draft_open(const char *path, Draft **draft, int *descriptor);
int system_draft_close(Draft *draft, DraftFate fate);

// Text

// Converts `size` bytes of whole UTF-16 units into `out`, which has room for half as many again.
// A lone surrogate becomes U+FFFD. Returns the size of the UTF-8, or SIZE_MAX if memory is out.
size_t system_decode_utf16(const char *units, size_t size, bool is_big_endian, char *out);

// The terminal

bool system_is_terminal(int descriptor);

// Whether terminals here take no escape sequences.
bool system_terminal_is_dumb(void);

// SIZE_MAX if it is not known.
size_t system_terminal_rows(int descriptor);

// Sets what an interrupt writes to standard output before the program ends or is suspended, and
// what it writes when the program goes on. NULL writes nothing.
void system_guard_terminal(const char *leave, const char *enter);

// Time, processors and memory

// On a clock that only goes forward.
double clock_seconds(void);
void system_sleep(int milliseconds);

// How many this process may use; at least 1.
size_t system_processors(void);

// A hint about a new block, which only Linux takes. The first large one also tunes malloc.
void system_prefer_huge_pages(void *block, size_t size);

// Threads, which are POSIX's on every platform

typedef pthread_t Thread;
typedef pthread_mutex_t Mutex;
typedef pthread_cond_t Condition;
typedef pthread_once_t Once;

#define MUTEX_INIT PTHREAD_MUTEX_INITIALIZER
#define CONDITION_INIT PTHREAD_COND_INITIALIZER
#define ONCE_INIT PTHREAD_ONCE_INIT

// False if the system has no more threads to give.
bool thread_start(Thread *thread, void *(*run)(void *), void *argument);
void thread_join(Thread thread);

void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);

void condition_wait(Condition *condition, Mutex *mutex);
void condition_signal(Condition *condition);
void condition_broadcast(Condition *condition);

void once_run(Once *once, void (*run)(void));
