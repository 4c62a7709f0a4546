// One input, and what is learned of it before it is read: how many maps it holds, if it is an
// editor's project, and which files it refers to.
// FILE#NAME, where no file has that whole name, stands for one map or level of FILE.
#pragma once

#include "cli/files/legends.h"
#include "read/editors/editors.h"

#define TEXT_EXTENSIONS ".txt .map .maze .lay .csv .tsv"
#define PICTURE_EXTENSIONS ".png .jpg .jpeg .pbm .pgm .ppm"

typedef struct {
    const char *path;     // FILE#NAME for one of a project's several maps
    size_t mirrored_from; // where in the path its name below --out-dir begins
    bool is_operand;
    int failure;        // the errno of a folder that could not be listed, or 0
    const char *folder; // the operand that it was found in, or NULL

    // It stands for many maps: with a project, for all that `part` refers to; else as an operand,
    // for all the operands; else for those of them that its legend serves.
    bool is_game;

    // For the visitor to fill in.
    const FolderLegend *legend;
    const struct Project *project; // if it has been parsed already
    size_t part;
    Inspection *inspection;
    Span bytes;   // if they have been read already
    bool follows; // its results come after others in the same output
} MapInput;

// Returns the NAME of a FILE#NAME, or NULL. Either way `file` becomes the path to open.
const char *projects_split_name(const MapInput *input, char file[PATH_BYTES]);

// A quick look, which rules out most other files without reading them.
bool projects_may_hold_many(const MapInput *input, const Options *options);

// Succeeds with NULL if the input is not a project.
bool projects_open(Project **project, const MapInput *input, const Options *options, Error *error);

// Likewise, but a FILE#NAME that is the name of a game in the results stands for that whole game.
bool projects_open_result(Project **project, const MapInput *input, const Options *options,
                          Error *error);

// The same for any input, also one whose project is open. Returns the name of the map within the
// file, or NULL if it is the only one.
const char *projects_find_file(const MapInput *input, char file[PATH_BYTES]);

// FILE#NAME, written into `path`.
const char *projects_name_part(Buffer *path, const char *file, const Project *project, size_t part);

// Adds every file that a project or a ROS map refers to, and the FILE of a FILE#NAME.
bool projects_add_files(FileSet *files, const MapInput *input, const Options *options);
