// Paths, what they lead to, and opening them for reading.
#pragma once

#include "base/error.h"
#include "base/interner.h"

#include <sys/stat.h>

// "-" stands for standard input, or for standard output.
static inline bool path_is_dash(const char *path)
{
    return path && path[0] == '-' && !path[1];
}

// What messages call an input.
static inline const char *input_title(const char *path)
{
    return path_is_dash(path) ? "standard input" : path;
}

// Up to and including the last slash.
static inline Span path_folder(const char *path)
{
    const char *slash = strrchr(path, '/');
    return (Span){path, slash ? (size_t)(slash - path) + 1 : 0};
}

static inline const char *path_base(const char *path)
{
    return path + path_folder(path).size;
}

static inline bool file_is_same(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

// `extensions` are separated by spaces. Letter case is ignored.
bool path_has_extension(const char *path, const char *extensions);

bool path_is_folder(const char *path);
bool path_is_regular(const char *path);

bool input_open(const char *path, int *descriptor, Error *error);
void input_close(int descriptor);
bool input_read(const char *path, Buffer *bytes, Error *error);

// The first bytes of a regular file, read into `bytes`; none if it cannot be read.
Span input_peek(const char *path, char *bytes, size_t room);

// What a regular file is, whatever it is called. False for anything else.
bool file_identify(const char *path, Pair *identity);

typedef Interner FileSet;

// Leaves out NULL, and whatever is not a regular file. False if memory is out.
bool file_set_add(FileSet *set, const char *path);
bool file_set_has(const FileSet *set, const char *path);
