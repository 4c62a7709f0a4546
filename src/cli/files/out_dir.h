// The folder that --out-dir names. It mirrors the tree of maps with one file for each.
#pragma once

#include "cli/files/output.h"
#include "cli/files/paths.h"
#include "cli/options/options.h"

typedef struct {
    const Options *options;
    Buffer path; // of the present file
    FileSet written;
} OutDir;

// Makes the folder, and says what it is in `status`. Free it even after a failure.
bool out_dir_init(OutDir *folder, const Options *options, struct stat *status, Error *error);
void out_dir_free(OutDir *folder);

// Sets `path` to the file for the map that is mirrored as `name`, and makes its folders.
bool out_dir_prepare_file(OutDir *folder, const char *name, Error *error);

// Gives a note if the present file is a picture of some other map than this one.
void out_dir_note_replaced(const OutDir *folder, const char *map_path, Notes *notes);

// Gives a note for the pictures, left by earlier runs, of maps that have since failed or gone.
bool out_dir_note_stale(const OutDir *folder, const FileSet *inputs, Notes *notes);
