// A map as the commands meet it: read by the session's options, with its ends and the keys held.
#pragma once

#include "cli/session.h"
#include "play/ends.h"
#include "write/picture.h"

typedef struct {
    const char *name;  // in results
    const char *title; // in messages
    Map map;
    Ends ends; // for the command to fill in
    KeySet held;
} World;

// `bytes` is scratch. Keeps the source's path. Free the world even after a failure.
bool world_load(World *world, const Session *session, const Source *source, Buffer *bytes,
                Report *report, Error *error);
void world_free(World *world);

// From the options, else the markers, else a maze's openings.
bool world_require_ends(World *world, const Options *options, Report *report, Error *error);

// Encodes the picture as the report's output, and frees it.
bool report_picture(Report *report, Picture *picture);

// Reports a map that gave no answer, also among the results if the format has room for that.
void report_bad_map(Report *report, const Session *session, const Source *source, Error *error);

// Runs a command that takes one map. `play` speaks through the session's own report.
typedef bool WorldPlay(Session *session, World *world, Error *error);
bool play_only_world(Session *session, WorldPlay *play);
