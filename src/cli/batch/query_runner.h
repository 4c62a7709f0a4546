// Takes the queries about one map at a time to the solver, and their routes to the writers.
//
// A runner with a pool spreads the queries over its threads. One without is itself on a pool's
// thread, solving one map of many, and answers at once.
#pragma once

#include "cli/batch/pool.h"
#include "cli/commands/loaded_map.h"

typedef struct {
    Point from;
    Point to; // only in a list, as is all that follows
    size_t line;
    double expected; // a scenario's length
    bool has_expected;
    Span keys;     // in place of --keys, unless the data is NULL
    Span id;       // likewise absent if the data is NULL
    bool is_range; // it asks for the tiles within `range` of `from`, and not for a route
    double range;
} RouteQuery;

// The caller sets the first group of fields and zeroes the rest. A runner must not move.
typedef struct {
    const Session *session;
    Report *report;    // the calling thread's
    Worker *worker;    // likewise, if there is no pool
    Pool *pool;        // whose job is query_runner_job()
    bool follows;      // the next result comes after others in the same output
    const char *list;  // the title of the query list, or NULL if the map's own ends are asked about
    Forecast forecast; // of the list

    bool is_open;
    LoadedMap loaded;
    Picture *picture; // with a picture, only one thread may answer
    Word *searched;
    Buffer texts;   // of the item being queued
    bool has_asked; // since the last change
} QueryRunner;

Job query_runner_job(QueryRunner *runner);

// False if the map is bad; the Error, which nobody has reported yet, says why. The source's path
// must last until query_runner_close(), which is due even after a failure.
bool query_runner_open(QueryRunner *runner, const MapInput *source, Error *error);

// The rest return false if the session has stopped, or must stop because memory is out.

// Finishes with the map, if there is one, and writes its picture.
bool query_runner_close(QueryRunner *runner);

bool query_runner_ask(QueryRunner *runner, RouteQuery query);

// Makes the change that a line of the list gives, and answers it.
bool query_runner_change(QueryRunner *runner, const MapChange *change, size_t line, Span id);

// Puts an error in the place of an answer. One that is `repeated` is not said again.
bool query_runner_refuse(QueryRunner *runner, const char *error, bool repeated, Span id);

// Reports a failure of the whole source, after the answers so far.
bool query_runner_give_up(QueryRunner *runner, const MapInput *source, Error *error);
