// What the paths that the user gives lead to: inputs, sets of files, and the files in a folder.
#pragma once

#include "base/error.h"
#include "base/interner.h"
#include "base/path.h"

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

bool path_exists(const char *path);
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

typedef struct {
    void *context;
    // Whether to leave out a file or a folder, whose `number` is as in FileStatus; may be NULL.
    bool (*skips)(void *context, const char *path, uint64_t number);
    // `failure` is 0 for a file, or the errno of a folder that could not be listed.
    bool (*visit)(void *context, const char *path, int failure);
} FolderVisitor;

// Visits the regular files below a folder in the byte order of their paths, without hidden names
// and linked folders. False if memory is out, or as soon as `visit` returns false.
bool folder_walk(const char *folder, const FolderVisitor *visitor);
