// Where results go: standard output, one file, or a file a map under --out-dir. Never an input.
#pragma once

#include "cli/io/map_inputs.h"
#include "cli/io/output.h"

typedef struct {
    const Options *options;
    Output output;
    bool is_open; // under --out-dir, only from destination_begin() to destination_end()
    bool is_terminal;
    bool is_console; // standard error goes to the same place
    Buffer path;     // of the present file under --out-dir
    FileSet inputs;
    FileSet written;
    struct stat status; // of the folder, or of the output
    bool hides_from_walks;
} Destination;

// Free the destination even after a failure.
bool destination_init(Destination *destination, const Options *options, Error *error);
void destination_free(Destination *destination);

// Under --out-dir, opens the file for the map that is mirrored as `name`.
bool destination_begin(Destination *destination, const char *name, Error *error);

// Closes the output, if one is open. Without `keep`, any old file stays as it was.
bool destination_end(Destination *destination, bool keep, Error *error);

// What a walk through folders must leave out, or NULL.
static inline const struct stat *destination_skipped(const Destination *destination)
{
    return destination->hides_from_walks ? &destination->status : NULL;
}
