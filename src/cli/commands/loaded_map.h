// A map or a game as a command needs it: with its options, and the places and keys that they name.
#pragma once

#include "cli/io/session.h"
#include "cli/options/map_options.h"
#include "core/solver.h"
#include "game/game.h"
#include "plan/ends.h"
#include "write/png/picture.h"

typedef struct {
    const char *name;  // in results
    const char *title; // in messages
    char *file;        // the name without the #NAME of one of a project's maps,
    char *inner_name;  // and that NAME, or NULL
    Map map;
    MapSource source;
    Game game;   // that the map's atlas belongs to, if it has one
    Points from; // these three as the options give them, but as points of the map
    Points to;
    Points vias;
    Notes notes; // on reading it, worded for the results
    Ends ends;   // for the command to fill in
    Names keys;  // held from the start
    Names collect;
    bool collects_all;
    Solver *solver;         // once it has been opened
    const Options *options; // the command line, over those in the map's header and legends
    WriteOptions write;
    MapOptions *own_options; // or NULL, if there are none of those
} LoadedMap;

// `bytes` is scratch. Keeps the input's path. Free the map even after a failure. It must not move.
bool loaded_map_load(LoadedMap *loaded, const Session *session, const MapInput *input,
                     Buffer *bytes, Report *report, Error *error);
void loaded_map_free(LoadedMap *loaded);

// Finds a place that a user has written. One with no name on a lone map is passed on unchecked, for
// plan/ends. `role` is "start", "goal" or the like, for the message.
bool loaded_map_locate(const LoadedMap *loaded, Location location, const char *role, Point *point,
                       Error *error);

// Appends them. Unless they `are_typed`, they come from a legend.
bool loaded_map_locate_all(const LoadedMap *loaded, const Locations *locations, bool are_typed,
                           const char *role, Points *points, Error *error);

// Moves a change from the map that it names to where that lies in the game. `place` is its line.
bool loaded_map_locate_change(const LoadedMap *loaded, MapChange *change, Place place,
                              Error *error);

// Appends the names in a list with commas, which came with this option. Each must be a key's.
bool loaded_map_find_keys(const LoadedMap *loaded, const char *option, const char *list,
                          Names *names, Error *error);

// For a map that may change: gives it a name for every held key, since their locks may come later.
bool loaded_map_name_held_keys(LoadedMap *loaded, Error *error);

// Fills `ends` from the options, else the markers, else a maze's openings. With keys to collect, no
// goal is required.
bool loaded_map_find_ends(LoadedMap *loaded, EndsNeed need, Report *report, Error *error);

// Opens the solver with the map's options. A query list gives its own ends, and leaves `ends`
// empty.
bool loaded_map_open_solver(LoadedMap *loaded, Error *error);

// Refuses a maze whose cheapest route goes around it, for the commands that print no such route but
// would rest on it.
bool loaded_map_check_margin(const LoadedMap *loaded, Error *error);

// The map is drawn over the picture in `source`, if that has one.
Picture *loaded_map_picture(const LoadedMap *loaded, const MapSource *source, Error *error);

// Encodes the picture into the report, and frees it. Under --out-dir, a game gives one for each
// map.
bool report_picture(Report *report, const LoadedMap *loaded, Picture *picture, Error *error);

// Reports a map that gave no answer, also among the results if the format has room for that.
void report_bad_map(Report *report, const Session *session, const MapInput *input, Error *error);

// Runs a command that takes one map. `run` writes to the session's own report.
typedef bool MapCommand(Session *session, LoadedMap *loaded, Error *error);
bool loaded_map_run_single(Session *session, MapCommand *run);
