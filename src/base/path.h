// Paths as text. On Windows, backslashes separate names too, and a drive may come first.
#pragma once

#include "base/span.h"
#include "system/system.h"

// Up to and including the last separator.
Span path_folder(const char *path);

static inline const char *path_base(const char *path)
{
    return path + path_folder(path).size;
}

static inline bool path_is_absolute(const char *path)
{
    return system_root_size(path) > 0;
}

// `extensions` are separated by spaces. Letter case is ignored.
bool path_has_extension(const char *path, const char *extensions);

// The last name, without its extension.
const char *path_stem(const char *path, char stem[PATH_BYTES]);
