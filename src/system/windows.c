// Paths, files, folders and the console on Windows. Its functions take UTF-16, and a descriptor is
// the C runtime's number for a handle, which is then used directly so that no byte is translated.
#include "system/win32.h"

#include <errno.h>
#include <io.h>
#include <shellapi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_TRANSFER = 1 << 20, LONGEST_PLAIN_PATH = 240 };

// The console outlives the program, so what is changed here is put back at the end.
static struct {
    UINT input_page;
    UINT output_page;
    DWORD modes[STANDARD_ERROR + 1];
    bool is_dumb;
} console;

int windows_failure(void)
{
    switch (GetLastError()) {
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_FILE_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_PATH_NOT_FOUND:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_LOCK_VIOLATION:
    case ERROR_SHARING_VIOLATION:
    case ERROR_UNABLE_TO_REMOVE_REPLACED:
        return EBUSY;
    case ERROR_ALREADY_EXISTS:
    case ERROR_FILE_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
        return EPIPE;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_INVALID_HANDLE:
        return EBADF;
    default:
        return EIO;
    }
}

static HANDLE handle_of(int descriptor)
{
    return (HANDLE)_get_osfhandle(descriptor);
}

// Returns the size with its NUL, or 0 if there is no room. Given no room at all, it only measures.
static int narrow(const wchar_t *wide, char *text, int room)
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, room, NULL, NULL);
}

int windows_widen(const char *path, WidePath *wide)
{
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide->text, PATH_BYTES))
        return windows_failure();
    WidePath full;
    DWORD size = GetFullPathNameW(wide->text, PATH_BYTES, full.text, NULL);
    if (size <= LONGEST_PLAIN_PATH || wcsncmp(wide->text, L"\\\\?\\", 4) == 0)
        return 0;
    if (size >= PATH_BYTES - sizeof "\\\\?\\UNC")
        return ENAMETOOLONG;
    bool is_shared = full.text[0] == L'\\';
    wcscpy(wide->text, is_shared ? L"\\\\?\\UNC" : L"\\\\?\\");
    wcscat(wide->text, full.text + is_shared);
    return 0;
}

void windows_restore_console(void)
{
    SetConsoleCP(console.input_page);
    SetConsoleOutputCP(console.output_page);
    // Backwards, since the two may be one console.
    for (int stream = STANDARD_ERROR; stream >= STANDARD_OUTPUT; stream--)
        if (console.modes[stream])
            SetConsoleMode(handle_of(stream), console.modes[stream]);
}

// A program that only uses pipes leaves the console alone, since others may be using it.
static void prepare_console(void)
{
    if (!system_is_terminal(STANDARD_INPUT) && !system_is_terminal(STANDARD_OUTPUT) &&
        !system_is_terminal(STANDARD_ERROR))
        return;
    console.input_page = GetConsoleCP();
    console.output_page = GetConsoleOutputCP();
    SetConsoleCP(CP_UTF8);
    SetConsoleOutputCP(CP_UTF8);
    for (int stream = STANDARD_OUTPUT; stream <= STANDARD_ERROR; stream++)
        if (GetConsoleMode(handle_of(stream), &console.modes[stream]))
            console.is_dumb |= !SetConsoleMode(
                handle_of(stream), console.modes[stream] | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    (void)atexit(windows_restore_console);
}

// The arguments last as long as the program.
bool system_start(int *argc, char ***argv)
{
    prepare_console();
    windows_catch_interrupts();
    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), argc);
    *argv = words ? calloc((size_t)*argc + 1, sizeof **argv) : NULL;
    for (int i = 0; *argv && i < *argc; i++) {
        int size = narrow(words[i], NULL, 0);
        (*argv)[i] = malloc((size_t)size);
        if (!(*argv)[i] || !narrow(words[i], (*argv)[i], size))
            return false;
    }
    LocalFree(words);
    return *argv != NULL;
}

size_t system_root_size(const char *path)
{
    // A network path's root takes in the names of its server and its share.
    if (system_is_separator(path[0]) && system_is_separator(path[1])) {
        size_t size = 2;
        for (int names = 0; names < 2; names++) {
            size += strcspn(path + size, SYSTEM_SEPARATORS);
            size += path[size] != '\0';
        }
        return size;
    }
    char letter = path[0] | ('a' - 'A');
    size_t drive = letter >= 'a' && letter <= 'z' && path[1] == ':' ? 2 : 0;
    return drive + system_is_separator(path[drive]);
}

int windows_open(const char *path, DWORD access, DWORD creation, HANDLE *file)
{
    WidePath wide;
    int failure = windows_widen(path, &wide);
    if (failure)
        return failure;
    *file = CreateFileW(wide.text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                        NULL, creation, access ? 0 : FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (*file != INVALID_HANDLE_VALUE)
        return 0;
    failure = windows_failure();
    DWORD attributes = GetFileAttributesW(wide.text);
    bool is_folder = attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
    return access && is_folder ? EISDIR : failure;
}

int windows_adopt(HANDLE file, int *descriptor)
{
    *descriptor = _open_osfhandle((intptr_t)file, 0);
    if (*descriptor < 0)
        CloseHandle(file);
    return *descriptor < 0 ? EMFILE : 0;
}

int system_real_path(const char *path, char real[PATH_BYTES])
{
    HANDLE file;
    int failure = windows_open(path, 0, OPEN_EXISTING, &file);
    if (failure)
        return failure;
    WidePath wide;
    DWORD size = GetFinalPathNameByHandleW(file, wide.text, PATH_BYTES, 0);
    CloseHandle(file);
    if (size == 0 || size >= PATH_BYTES)
        return size ? ENAMETOOLONG : EIO;
    // It is \\?\C:\name or \\?\UNC\server\name, which become C:\name and \\server\name.
    bool is_shared = wcsncmp(wide.text, L"\\\\?\\UNC\\", 8) == 0;
    wchar_t *plain = wide.text + (is_shared ? 6 : 4);
    if (is_shared)
        *plain = L'\\';
    return narrow(plain, real, PATH_BYTES) ? 0 : ENAMETOOLONG;
}

// Matches a set such as [!a-z], and moves `*glob` to its last character.
static bool matches_set(const wchar_t **glob, wchar_t character)
{
    const wchar_t *at = *glob + 1;
    bool is_negated = *at == L'!' || *at == L'^';
    at += is_negated;
    const wchar_t *end = *at ? wcschr(at + 1, L']') : NULL;
    if (!end)
        return character == L'[';
    bool found = false;
    for (; at < end; at++) {
        wchar_t low = *at;
        at += at[1] == L'-' && at + 2 < end ? 2 : 0;
        found |= character >= low && character <= *at;
    }
    *glob = end;
    return found != is_negated;
}

static bool matches_one(const wchar_t **glob, wchar_t character)
{
    if (**glob == L'[')
        return matches_set(glob, character);
    if (**glob == L'/' || **glob == L'\\')
        return character == L'/' || character == L'\\';
    return **glob == L'?' || **glob == character;
}

int system_match_numbers(const char *expression, const char *name, double numbers[2])
{
    (void)expression, (void)name;
    numbers[0] = numbers[1] = 0;
    return ENOSYS;
}

// Windows has no fnmatch(). On a mismatch, the last star takes one more character.
bool system_glob_matches(const char *glob, const char *path)
{
    WidePath pattern;
    WidePath name;
    if (!MultiByteToWideChar(CP_UTF8, 0, glob, -1, pattern.text, PATH_BYTES) ||
        !MultiByteToWideChar(CP_UTF8, 0, path, -1, name.text, PATH_BYTES))
        return false;
    const wchar_t *next = pattern.text;
    const wchar_t *star = NULL;
    for (const wchar_t *at = name.text, *after_star = at; *at; next++) {
        if (*next == L'*') {
            star = next;
            after_star = at;
        } else if (matches_one(&next, *at)) {
            at++;
        } else if (star) {
            next = star;
            at = ++after_star;
        } else {
            return false;
        }
    }
    return !next[wcsspn(next, L"*")];
}

static int status_of_handle(HANDLE file, FileStatus *status)
{
    // Pipes have no identity, but all of a program's console is one.
    DWORD mode;
    *status = (FileStatus){.number = GetConsoleMode(file, &mode) ? 1 : (uintptr_t)file};
    if (GetFileType(file) != FILE_TYPE_DISK)
        return 0;
    BY_HANDLE_FILE_INFORMATION found;
    if (!GetFileInformationByHandle(file, &found)) {
        *status = (FileStatus){0};
        return windows_failure();
    }
    *status = (FileStatus){
        found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR,
        found.dwVolumeSerialNumber, (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow,
        (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow};
    return 0;
}

int system_status(const char *path, FileStatus *status)
{
    *status = (FileStatus){0};
    HANDLE file;
    int failure = windows_open(path, 0, OPEN_EXISTING, &file);
    if (failure)
        return failure;
    failure = status_of_handle(file, status);
    CloseHandle(file);
    return failure;
}

int system_status_of(int descriptor, FileStatus *status)
{
    return status_of_handle(handle_of(descriptor), status);
}

int system_open(const char *path, int *descriptor)
{
    HANDLE file;
    int failure = windows_open(path, GENERIC_READ, OPEN_EXISTING, &file);
    return failure ? failure : windows_adopt(file, descriptor);
}

void system_close(int descriptor)
{
    (void)_close(descriptor);
}

static DWORD transfer_size(size_t size)
{
    return size < LARGEST_TRANSFER ? (DWORD)size : LARGEST_TRANSFER;
}

int system_read(int descriptor, void *bytes, size_t room, size_t *size)
{
    DWORD got = 0;
    bool done = ReadFile(handle_of(descriptor), bytes, transfer_size(room), &got, NULL);
    int failure = done ? 0 : windows_failure();
    *size = got;
    return failure == EPIPE ? 0 : failure; // a pipe ends by breaking
}

bool system_has_input(int descriptor)
{
    HANDLE file = handle_of(descriptor);
    DWORD waiting = 0;
    if (GetFileType(file) == FILE_TYPE_PIPE)
        return PeekNamedPipe(file, NULL, 0, NULL, &waiting, NULL) && waiting > 0;
    return GetFileType(file) == FILE_TYPE_DISK;
}

int64_t system_tell(int descriptor)
{
    return GetFileType(handle_of(descriptor)) == FILE_TYPE_DISK ? _telli64(descriptor) : -1;
}

bool system_seek(int descriptor, int64_t place)
{
    return _lseeki64(descriptor, place, SEEK_SET) == place;
}

size_t system_peek(const char *path, void *bytes, size_t room)
{
    HANDLE file;
    DWORD size = 0;
    if (windows_open(path, GENERIC_READ, OPEN_EXISTING, &file) != 0)
        return 0;
    if (GetFileType(file) == FILE_TYPE_DISK)
        ReadFile(file, bytes, transfer_size(room), &size, NULL);
    CloseHandle(file);
    return size;
}

int system_write(int descriptor, const void *bytes, size_t size)
{
    DWORD written;
    for (size_t done = 0; done < size; done += written)
        if (!WriteFile(handle_of(descriptor), (const char *)bytes + done,
                       transfer_size(size - done), &written, NULL))
            return windows_failure();
    return 0;
}

int system_append(const char *path, const void *bytes, size_t size)
{
    HANDLE file;
    int descriptor;
    int failure = windows_open(path, FILE_APPEND_DATA, OPEN_ALWAYS, &file);
    if (failure || (failure = windows_adopt(file, &descriptor)))
        return failure;
    failure = system_write(descriptor, bytes, size);
    system_close(descriptor);
    return failure;
}

bool system_is_full(int failure)
{
    return failure == ENOSPC;
}

// `path` holds the folder's `size` bytes, and has room for the entry's name after them.
static void visit_entry(char path[PATH_BYTES], size_t size, const WIN32_FIND_DATAW *entry,
                        EntryVisitor *visit, void *context)
{
    narrow(entry->cFileName, path + size, (int)(PATH_BYTES - size));
    FileStatus status;
    system_status(path, &status);
    bool is_link = entry->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
                   IsReparseTagNameSurrogate(entry->dwReserved0);
    FileType type = FILE_REGULAR;
    if (entry->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)
        type = is_link ? FILE_OTHER : FILE_FOLDER;
    visit(context, path + size, type, status.number);
}

int system_list_folder(const char *path, EntryVisitor *visit, void *context)
{
    char inner[PATH_BYTES];
    size_t size = strlen(path);
    if (size + 3 * MAX_PATH + 2 > PATH_BYTES)
        return ENAMETOOLONG;
    memcpy(inner, path, size);
    if (!system_is_separator(path[size - 1]) && size > system_root_size(path))
        inner[size++] = '\\';
    memcpy(inner + size, "*", sizeof "*");
    WidePath pattern;
    int failure = windows_widen(inner, &pattern);
    if (failure)
        return failure;

    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern.text, &entry);
    if (search == INVALID_HANDLE_VALUE) // only an empty drive has not even "."
        return GetLastError() == ERROR_FILE_NOT_FOUND ? 0 : windows_failure();
    do
        if (entry.cFileName[0] != L'.')
            visit_entry(inner, size, &entry, visit, context);
    while (FindNextFileW(search, &entry));
    failure = GetLastError() == ERROR_NO_MORE_FILES ? 0 : windows_failure();
    FindClose(search);
    return failure;
}

int system_make_folder(const char *path)
{
    WidePath wide;
    int failure = windows_widen(path, &wide);
    if (!failure && GetFileAttributesW(wide.text) == INVALID_FILE_ATTRIBUTES &&
        !CreateDirectoryW(wide.text, NULL))
        failure = windows_failure();
    return failure == EEXIST ? 0 : failure;
}

size_t system_decode_utf16(const char *units, size_t size, bool is_big_endian, char *out)
{
    wchar_t *wide = malloc(size + 1);
    if (!wide)
        return SIZE_MAX;
    if (is_big_endian)
        _swab((char *)units, (char *)wide, (int)size);
    else
        memcpy(wide, units, size);
    int count = (int)(size / 2);
    int written = WideCharToMultiByte(CP_UTF8, 0, wide, count, out, 3 * count, NULL, NULL);
    free(wide);
    return (size_t)written;
}

bool system_is_terminal(int descriptor)
{
    DWORD mode;
    return GetConsoleMode(handle_of(descriptor), &mode);
}

bool system_terminal_is_dumb(void)
{
    return console.is_dumb;
}

size_t system_terminal_rows(int descriptor)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(handle_of(descriptor), &screen))
        return SIZE_MAX;
    return (size_t)(screen.srWindow.Bottom - screen.srWindow.Top + 1);
}

size_t system_processors(void)
{
    DWORD_PTR allowed;
    DWORD_PTR all;
    bool known = GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed;
    return known ? (size_t)__builtin_popcountll(allowed) : 1;
}

void system_prefer_huge_pages(void *block, size_t size)
{
    (void)block;
    (void)size;
}
