// Reads a map for a command, by the session's options, and holds it with its ends and starting
// keys.
#pragma once

#include "cli/io/session.h"
#include "cli/options/map_options.h"
#include "plan/ends.h"
#include "write/png/picture.h"

typedef struct {
    const char *name;  // in results
    const char *title; // in messages
    Map map;
    MapSource source;
    Notes notes; // on reading it, worded for the results
    Ends ends;   // for the command to fill in
    Names keys;  // held from the start
    Names collect;
    const Options *options; // the command line, over those in the map's header and legends
    WriteOptions write;
    MapOptions *own_options; // or NULL, if there are none of those
} LoadedMap;

// `bytes` is scratch. Keeps the input's path. Free the map even after a failure.
bool loaded_map_load(LoadedMap *loaded, const Session *session, const MapInput *input,
                     Buffer *bytes, Report *report, Error *error);
void loaded_map_free(LoadedMap *loaded);

// Appends the names in a list with commas, which came with this option. Each must be a key's.
bool loaded_map_find_keys(const LoadedMap *loaded, const char *option, const char *list,
                          Names *names, Error *error);

// For a map that is about to change, or has gained a kind of key: gives every held key a name in
// the map, and finds `keys` and `collect` again.
bool loaded_map_refresh_names(LoadedMap *loaded, Error *error);

// Fills `ends` from the options, else the markers, else a maze's openings. With keys to collect, no
// goal is required.
bool loaded_map_find_ends(LoadedMap *loaded, EndsNeed need, Report *report, Error *error);

// Encodes the picture into the report, and frees it.
bool report_picture(Report *report, Picture *picture);

// Reports a map that gave no answer, also among the results if the format has room for that.
void report_bad_map(Report *report, const Session *session, const MapInput *input, Error *error);

// Runs a command that takes one map. `run` writes to the session's own report.
typedef bool MapCommand(Session *session, LoadedMap *loaded, Error *error);
bool loaded_map_run_single(Session *session, MapCommand *run);
