// Directions from a file or a pipe, parted by white space or commas, a word at a time. A route is
// one line of any length, so this does not read by lines.
#pragma once

#include "cli/io/session.h"

typedef enum { MOVE_STEP, MOVE_WAIT, MOVE_END, MOVE_FAILED } MoveStatus;

typedef struct {
    Session *session; // flushed before each wait for input
    int descriptor;
    Notation notation;
    bool may_wait; // whether `wait` is a word
    Place place;   // of the next byte
    bool ended;
    int failure; // an errno
    size_t next;
    size_t size;
    char bytes[4096];
} MoveReader;

// After a failure there is nothing to close.
bool moves_open(MoveReader *reader, Session *session, const char *path, Error *error);
void moves_close(MoveReader *reader);

MoveStatus moves_next(MoveReader *reader, Direction *step, Error *error);
