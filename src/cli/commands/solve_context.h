// One map made ready for `solve`, and the answer to one question about it.
#pragma once

#include "cli/batch/batch_runner.h"
#include "cli/commands/loaded_map.h"
#include "plan/planner.h"

typedef struct {
    const Session *session;
    const char *list; // the title of the query list, or NULL if the map's own ends are asked about
    LoadedMap loaded;
    Points vias;
    Planner planner;
    Picture *picture; // with a picture, only one thread may answer
    Word *searched;
} SolveContext;

typedef struct {
    Point from;
    Point to;        // only in a list
    size_t line;     // likewise
    double expected; // a scenario's length
    bool has_expected;
    bool follows;
} RouteQuery;

// Close the puzzle even after a failure. It must not move.
bool solve_context_open(SolveContext *puzzle, const Session *session, const MapInput *source,
                        const char *list, Buffer *bytes, Report *report, Error *error);

// Adds the picture, if there is one, to the report.
void solve_context_close(SolveContext *puzzle, Report *report);

// What planner_prepare() wants to know about the map's own starts.
double solve_context_squared_spans(const SolveContext *puzzle);

void solve_context_answer(SolveContext *puzzle, const RouteQuery *question, Worker *worker,
                          Report *report);

// Gives an error as the result, without saying or counting it.
void solve_context_refuse(const SolveContext *puzzle, const RouteQuery *question, const char *error,
                          Buffer *out);
