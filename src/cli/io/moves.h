// Reads directions from a file or a pipe, one at a time, separated by white space or commas.
// The script of a chase may also hold `wait`, positions, and changes to the map.
#pragma once

#include "cli/io/session.h"
#include "map/atlas.h"
#include "map/change.h"
#include "read/stream/lines.h"

typedef enum { MOVE_STEP, MOVE_WAIT, MOVE_POSITION, MOVE_CHANGE, MOVE_END, MOVE_FAILED } MoveStatus;

typedef struct {
    Session *session; // flushed before each wait for input
    LineReader words;
    Notation notation;
    bool in_chase;

    // What the last move held, as its status says.
    Place place;
    Location position;
    MapChange change;
    Buffer text; // that those two point into
} MoveReader;

// After a failure there is nothing to close.
bool moves_open(MoveReader *reader, Session *session, const char *path, Error *error);
void moves_close(MoveReader *reader);

MoveStatus moves_next(MoveReader *reader, Direction *step, Error *error);
