// Opens an editor's project ahead of its maps, to learn how many it holds and what it refers to.
// FILE#NAME, where no file has that whole name, stands for one map or level of FILE.
#pragma once

#include "cli/files/map_inputs.h"
#include "read/editors/editors.h"

#include <limits.h>

// Returns the NAME of a FILE#NAME, or NULL. Either way `file` becomes the path to open.
const char *projects_split_name(const MapInput *input, char file[PATH_BYTES]);

// A quick look, which rules out most other files without reading them.
bool projects_may_hold_many(const MapInput *input, const Options *options);

// Succeeds with NULL if the input is not a project.
bool projects_open(Project **project, const MapInput *input, const Options *options, Error *error);

// If the input is a project, adds it and every file that it refers to.
bool projects_add_files(FileSet *files, const MapInput *input, const Options *options);

// The same for any input, also one whose project is open. Returns the name of the map within the
// file, or NULL if it is the only one.
const char *projects_find_file(const MapInput *input, char file[PATH_BYTES]);

// FILE#NAME, written into `path`.
const char *projects_name_part(Buffer *path, const char *file, const Project *project, size_t part);
