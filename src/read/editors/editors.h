// Reads the files of the level editors Tiled and LDtk.
//
// A file is parsed once into a Project, which holds one map or several. A map is then painted from
// it with the legends, like any other. A build without the parsers still recognises these files,
// and says what it lacks. Given no project, map_read() opens the file, which must then hold one
// map.
#pragma once

#include "read/draft/reading.h"

// It is constant, so threads may share it, and it keeps no pointer into the file's bytes.
typedef struct Project Project;

// "tiled", "ldtk", or NULL for any other file.
const char *editors_detect(Span bytes);

// Whether a JSON file is a map or a project, and not a tileset, a template or a lone level.
bool editors_is_json_map(Span bytes);

// Parses the file and those that it refers to, and keeps only the level that the options pick, if
// any. Succeeds with NULL if it is not an editor's file.
bool project_open(Project **project, const MapFile *file, const ReadOptions *options, Error *error);
void project_free(Project *project);

// Keeps only what has this name among a project's results: one of its games, or else a level.
bool project_pick(Project *project, const char *name, const ReadOptions *options, Error *error);

// Paints the file's one map, or the part of a project that is open already.
bool editors_read(Reading *reading);

// As editors_detect() gives it.
const char *project_format(const Project *project);

// At least one.
size_t project_map_count(const Project *project);
const char *project_map_name(const Project *project, size_t part);

// The first of the maps that references tie this one to, directly or not. They are one game.
size_t project_map_group(const Project *project, size_t part);

// How many maps are in the group that starts with this one; 0 if none does.
size_t project_group_size(const Project *project, size_t part);

// The paths of all the files that it refers to, be they read or not. NULL after the last.
const char *project_file(const Project *project, size_t index);
