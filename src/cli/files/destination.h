// Where results go: standard output, one file, or a file for each map under --out-dir. Pictures may
// go to --out-dir while the results go to -o. An input is never overwritten, nor is a file that
// one refers to.
#pragma once

#include "cli/files/map_inputs.h"
#include "cli/files/output.h"

typedef struct {
    const Options *options;
    const WriteOptions *write;
    FolderLegends *legends;
    Output output;
    bool is_open; // with a file for each map, only from destination_begin() to destination_end()
    bool is_terminal;
    bool is_console;       // standard error goes to the same place
    bool may_overwrite;    // the file or the folder was there before the run
    FileSet inputs;        // listed only in that case
    FileStatus outputs[2]; // the regular file and the folder, for walks to leave out

    // Under --out-dir, which mirrors the tree of maps with a file for each.
    Buffer path; // of the present file
    FileSet written;
} Destination;

// Free the destination even after a failure.
bool destination_init(Destination *destination, const Options *options, const WriteOptions *write,
                      FolderLegends *legends, Error *error);
void destination_free(Destination *destination);

// For a map that comes to be known along the way, with its legend found.
bool destination_protect(Destination *destination, const MapInput *input);

// Under --out-dir, opens the file for the map that is mirrored as `name`.
bool destination_begin(Destination *destination, const char *name, Error *error);

// Closes the output, if one is open. Without `keep`, any old file stays as it was.
bool destination_end(Destination *destination, bool keep, Error *error);

// Writes the picture of the map at `map_path` under --out-dir.
bool destination_write_picture(Destination *destination, const char *name, const char *map_path,
                               Span png, Notes *notes, Error *error);

// Gives a note for the pictures, left by earlier runs, of maps that have since failed or gone.
bool destination_note_stale(const Destination *destination, Notes *notes);
