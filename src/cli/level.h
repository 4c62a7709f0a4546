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
} Level;

// `bytes` is scratch. Keeps the source's path. Free the level even after a failure.
bool level_load(Level *level, const Session *session, const Source *source, Buffer *bytes,
                Report *report, Error *error);
void level_free(Level *level);

// From the options, else the markers, else a maze's openings.
bool level_require_ends(Level *level, const Options *options, Report *report, Error *error);

// Encodes the picture as the report's output, and frees it.
bool report_picture(Report *report, Picture *picture);

// Reports a map that gave no answer, also among the results if the format has room for that.
void report_bad_map(Report *report, const Session *session, const Source *source, Error *error);

// Runs a command that takes one map. `play` speaks through the session's own report.
typedef bool LevelPlay(Session *session, Level *level, Error *error);
bool play_only_level(Session *session, LevelPlay *play);
