// Replaces a file whole on Windows, and undoes what Ctrl-C would leave behind: a half-written file,
// a console in another mode. ReplaceFileW() keeps the old file's ACL, attributes and streams, and
// until then nobody else can open the draft.
#include "system/win32.h"

#include <errno.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DRAFTS = 2, MOST_TRIES = 100 };

struct Draft {
    int descriptor;
    DWORD old_links; // how many names the old file has; 0 if there is none
    WidePath target;
    WidePath temporary; // empty for a device
};

// Ctrl-C is handled on a thread of its own. That takes this lock and keeps it, so that no file can
// be made between its cleaning up and the program's end.
static Mutex busy = MUTEX_INIT;
static const Draft *unfinished[MOST_DRAFTS];
static const char *leave_terminal;

static BOOL WINAPI handle_interrupt(DWORD event)
{
    (void)event;
    mutex_lock(&busy);
    for (size_t i = 0; i < MOST_DRAFTS; i++)
        if (unfinished[i])
            DeleteFileW(unfinished[i]->temporary.text);
    if (leave_terminal)
        system_write(STANDARD_OUTPUT, leave_terminal, strlen(leave_terminal));
    windows_restore_console();
    // ExitProcess() would run clean-ups that may wait for the threads that it has just ended.
    return TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

void windows_catch_interrupts(void)
{
    SetConsoleCtrlHandler(handle_interrupt, TRUE);
}

void system_guard_terminal(const char *leave, const char *enter)
{
    (void)enter; // nothing suspends a program here
    mutex_lock(&busy);
    leave_terminal = leave;
    mutex_unlock(&busy);
}

static int try_name(Draft *draft, const char *target, int try)
{
    size_t folder = strlen(target);
    while (folder > system_root_size(target) && !system_is_separator(target[folder - 1]))
        folder--;
    char name[PATH_BYTES];
    if (snprintf(name, sizeof name, "%.*s.doorpath-%lu-%d", (int)folder, target,
                 GetCurrentProcessId(), try) >= PATH_BYTES)
        return ENAMETOOLONG;
    int failure = windows_widen(name, &draft->temporary);
    if (failure)
        return failure;
    HANDLE file = CreateFileW(draft->temporary.text, GENERIC_WRITE, FILE_SHARE_DELETE, NULL,
                              CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
    return file == INVALID_HANDLE_VALUE ? windows_failure()
                                        : windows_adopt(file, &draft->descriptor);
}

static int create_temporary(Draft *draft, const char *target)
{
    int failure = windows_widen(target, &draft->target);
    if (failure)
        return failure;
    mutex_lock(&busy);
    failure = EEXIST;
    for (int try = 0; try < MOST_TRIES && failure == EEXIST; try++)
        failure = try_name(draft, target, try);
    if (!failure)
        unfinished[unfinished[0] != NULL] = draft;
    mutex_unlock(&busy);
    return failure;
}

// Opening the old file for writing refuses one that is read-only, or that a program has locked.
static int open_draft(Draft *draft, const char *path)
{
    HANDLE old;
    int failure = windows_open(path, GENERIC_WRITE, OPEN_EXISTING, &old);
    if (failure)
        return failure == ENOENT ? create_temporary(draft, path) : failure;
    if (GetFileType(old) != FILE_TYPE_DISK)
        return windows_adopt(old, &draft->descriptor);
    BY_HANDLE_FILE_INFORMATION found;
    draft->old_links = GetFileInformationByHandle(old, &found) ? found.nNumberOfLinks : 1;
    CloseHandle(old);
    char real[PATH_BYTES];
    return create_temporary(draft, system_real_path(path, real) == 0 ? real : path);
}

int system_draft_open(const char *path, Draft **draft, int *descriptor)
{
    *draft = calloc(1, sizeof **draft);
    int failure = *draft ? open_draft(*draft, path) : ENOMEM;
    if (failure) {
        free(*draft);
        *draft = NULL;
        return failure;
    }
    *descriptor = (*draft)->descriptor;
    return 0;
}

static bool put_in_place(const Draft *draft)
{
    const wchar_t *from = draft->temporary.text;
    const wchar_t *to = draft->target.text;
    if (draft->old_links > 1)
        return CopyFileW(from, to, FALSE);
    return draft->old_links ? ReplaceFileW(to, from, NULL, 0, NULL, NULL)
                            : MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING);
}

int system_draft_close(Draft *draft, DraftFate fate)
{
    bool is_file = draft->temporary.text[0];
    int failure = is_file && fate == DRAFT_KEEP_ON_DISK && _commit(draft->descriptor) ? EIO : 0;
    system_close(draft->descriptor);
    if (is_file) {
        mutex_lock(&busy);
        if (!failure && fate != DRAFT_DISCARD && !put_in_place(draft))
            failure = windows_failure();
        DeleteFileW(draft->temporary.text);
        unfinished[unfinished[0] != draft] = NULL;
        mutex_unlock(&busy);
    }
    free(draft);
    return failure;
}
