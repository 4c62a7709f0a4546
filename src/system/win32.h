// What windows.c and windows_draft.c share.
#pragma once

#include "system/system.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef struct {
    wchar_t text[PATH_BYTES];
} WidePath;

// A path that is too long for the old limit of 260 characters gets the prefix that lifts it.
int windows_widen(const char *path, WidePath *wide);

// The last error of this thread, as an errno.
int windows_failure(void);

// Opens with every kind of sharing, as POSIX does.
int windows_open(const char *path, DWORD access, DWORD creation, HANDLE *file);

// The descriptor takes over the handle, which is closed after a failure.
int windows_adopt(HANDLE file, int *descriptor);

// Undoes what system_start() did to the console.
void windows_restore_console(void);

// Makes Ctrl-C clean up before the program ends.
void windows_catch_interrupts(void);
