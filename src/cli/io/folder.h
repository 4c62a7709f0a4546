// Walks a folder for maps, in the byte order of their paths.
#pragma once

#include "base/buffer.h"

#include <sys/stat.h>

typedef struct {
    void *context;
    // `failure` is 0 for a map, or the errno of a folder that could not be listed. A false ends
    // the walk.
    bool (*visit)(void *context, const char *path, int failure);
    const struct stat *skipped; // the output's folder or file; may be NULL
} FolderVisitor;

// Leaves out hidden names and linked folders. False if memory is out, or if `visit` said so.
bool folder_walk(const char *folder, const FolderVisitor *visitor);
