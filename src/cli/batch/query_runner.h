// Many questions about one map at a time, answered on several threads.
//
// An index changes which of two equally cheap routes is found. So the planner may build one only
// before certain questions, with all earlier ones answered: then neither the number of threads nor
// the timing of a pipe can show in the output.
#pragma once

#include "cli/commands/solve_context.h"

// What is known of the questions to come.
typedef struct {
    size_t count; // 0 if that cannot be known
    double squared_spans;
} Forecast;

typedef struct {
    Session *session;
    BatchRunner crew;
    bool follows;

    SolveContext puzzle;
    bool has_puzzle;
    bool is_solvable; // whether the puzzle opened
    Forecast forecast;
    size_t asked;
    size_t next_checkpoint;
    uint64_t earlier_work; // the session's, before this puzzle
} QueryRunner;

// The functions return false if the session has stopped, or must stop because memory is out.

// Free the inquiry even after a failure. It must not move.
bool query_runner_init(QueryRunner *inquiry, Session *session, bool follows);
void query_runner_free(QueryRunner *inquiry);

// Opens a map, whose path must last until query_runner_close(). If it is bad, `is_solvable` is
// false and the Error, which nobody has reported yet, says why.
bool query_runner_open(QueryRunner *inquiry, const MapInput *source, const char *list,
                       Error *error);

// Finishes with the map, if one is open.
bool query_runner_close(QueryRunner *inquiry);

bool query_runner_ask(QueryRunner *inquiry, RouteQuery question);

// Puts an error in the place of an answer. One that is `repeated` is not said again.
bool query_runner_refuse(QueryRunner *inquiry, const char *error, bool repeated);

// Reports a failure of the whole source, after the answers so far.
bool query_runner_give_up(QueryRunner *inquiry, const MapInput *source, Error *error);
