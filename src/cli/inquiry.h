// Many questions about one map at a time, answered on several threads.
//
// An index changes which of two equally cheap routes is found. So the planner may build one only
// before certain questions, with all earlier ones answered: then neither the number of threads nor
// the timing of a pipe can show in the output.
#pragma once

#include "cli/puzzle.h"

// What is known of the questions to come.
typedef struct {
    size_t count; // 0 if that cannot be known
    double squared_spans;
} Forecast;

typedef struct {
    Session *session;
    Crew crew;
    bool follows;

    Puzzle puzzle;
    bool has_puzzle;
    bool is_solvable; // whether the puzzle opened
    Forecast forecast;
    size_t asked;
    size_t next_checkpoint;
    uint64_t earlier_work; // the session's, before this puzzle
} Inquiry;

// The functions return false if the session has stopped, or must stop because memory is out.

// Free the inquiry even after a failure. It must not move.
bool inquiry_init(Inquiry *inquiry, Session *session, bool follows);
void inquiry_free(Inquiry *inquiry);

// Opens a map, whose path must last until inquiry_close(). If it is bad, `is_solvable` is false
// and the Error, which nobody has reported yet, says why.
bool inquiry_open(Inquiry *inquiry, const Source *source, const char *list, Error *error);

// Finishes with the map, if one is open.
bool inquiry_close(Inquiry *inquiry);

bool inquiry_ask(Inquiry *inquiry, Question question);

// Puts an error in the place of an answer. One that is `repeated` is not said again.
bool inquiry_refuse(Inquiry *inquiry, const char *error, bool repeated);

// Reports a failure of the whole source, after the answers so far.
bool inquiry_give_up(Inquiry *inquiry, const Source *source, Error *error);
