// Parses an editor's file into the model. This folder is all that needs expat, yajl, zlib and zstd;
// a build without them has missing.c in its place.
#pragma once

#include "read/draft/map_file.h"
#include "read/editors/model/project.h"

// Fills a zeroed project, whose `is_ldtk` is set, with at least one level and one map. Free it even
// after a failure.
bool project_load(Project *project, const MapFile *file, const ReadOptions *options, Error *error);
