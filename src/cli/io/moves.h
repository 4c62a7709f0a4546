// Reads directions from a file or a pipe, one at a time, separated by white space or commas.
#pragma once

#include "cli/io/session.h"
#include "read/stream/lines.h"

typedef enum { MOVE_STEP, MOVE_WAIT, MOVE_END, MOVE_FAILED } MoveStatus;

typedef struct {
    Session *session; // flushed before each wait for input
    LineReader words;
    Notation notation;
    bool may_wait; // whether `wait` is a word
} MoveReader;

// After a failure there is nothing to close.
bool moves_open(MoveReader *reader, Session *session, const char *path, Error *error);
void moves_close(MoveReader *reader);

MoveStatus moves_next(MoveReader *reader, Direction *step, Error *error);
