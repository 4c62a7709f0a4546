// Walks a folder's files in the byte order of their paths. Hidden names, linked folders and
// anything that is not a regular file are left out.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    void *context;
    // Whether to leave out a file or a folder; may be NULL.
    bool (*skips)(void *context, const char *path, ino_t inode);
    // `failure` is 0 for a file, or the errno of a folder that could not be listed.
    bool (*visit)(void *context, const char *path, int failure);
} FolderVisitor;

// False if memory is out, or as soon as `visit` returns false.
bool folder_walk(const char *folder, const FolderVisitor *visitor);
