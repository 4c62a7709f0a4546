// A map read from text, and a route on it, for the writers to write.
#pragma once

#include "audit/audit.h"
#include "base/buffer.h"
#include "chase/chase.h"
#include "core/solver.h"
#include "plan/planner.h"
#include "support/test.h"
#include "write/format.h"
#include "write/text/common.h"

typedef struct {
    Map map;
    MapSource source;
    Route route;
    Buffer out;
    Solver *solver; // of a chase
} Fixture;

// Reads a map in any format, keeping its look. The fixture starts zeroed.
void fixture_read(Fixture *fixture, Span bytes, int cell);
void fixture_read_sample(Fixture *fixture, const char *name, int cell);

// Routes from the map's first start to its goals, by way of `via` unless that is NULL.
void fixture_solve(Fixture *fixture, PlanOptions options, const Point *via);
#define WHOLE_CHAIN ((PlanOptions){.fallback = {true, true}})

// Both, through the whole chain.
void fixture_solve_text(Fixture *fixture, const char *text);

// Reads a map, and replays compass directions from its start. The status follows from the doors.
void fixture_replay(Fixture *fixture, const char *text, const char *directions);
void fixture_audit(const Fixture *fixture, Audit *audit);
void fixture_chase(Fixture *fixture, Chase *chase);
void fixture_free(Fixture *fixture);

// Checks all that was written since the last check.
#define assert_written(buffer, expected)                     \
    do {                                                     \
        ck_assert_str_eq(buffer_string(buffer), (expected)); \
        (buffer)->count = 0;                                 \
    } while (0)
