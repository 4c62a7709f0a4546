// A map read from text, and a route on it, for the writers to write.
#pragma once

#include "audit/audit.h"
#include "base/buffer.h"
#include "chase/chase.h"
#include "plan/planner.h"
#include "support/test.h"
#include "write/result.h"

typedef struct {
    Map map;
    MapSource source;
    Route route;
    Buffer out;
} Setting;

// Reads a map in any format, keeping its look. The setting starts zeroed.
void setting_read(Setting *setting, Span bytes, int cell);
void setting_read_sample(Setting *setting, const char *name, int cell);

// Routes from the map's first start to its goals, by way of `via` unless that is NULL.
void setting_solve(Setting *setting, PlanOptions options, const Point *via);
#define WHOLE_CHAIN ((PlanOptions){.fallback = {true, true}})

// Both, through the whole chain.
void setting_solve_text(Setting *setting, const char *text);
void setting_audit(const Setting *setting, Audit *audit);
void setting_chase(const Setting *setting, Chase *chase, bool flee);
void setting_free(Setting *setting);

// Checks all that was written since the last check.
#define assert_written(buffer, expected)                     \
    do {                                                     \
        ck_assert_str_eq(buffer_string(buffer), (expected)); \
        (buffer)->count = 0;                                 \
    } while (0)
