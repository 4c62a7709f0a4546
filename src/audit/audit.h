// The level audit behind `doorpath check`: what is wrong with a level, with a proof of each claim,
// and a summary of how it is won.
#pragma once

#include "audit/finding.h"
#include "audit/level_graph.h"
#include "map/rules.h"

// The key `first` should be picked up before the key `second` can be.
typedef struct {
    Name first;
    Name second;
} KeyOrder;
typedef ARRAY(KeyOrder) KeyOrders;

typedef struct {
    Rules rules;
    Names held;
    const Points *starts; // either may be empty, which leaves out the kinds that need it
    const Points *goals;
    unsigned ignored;         // a bit for each FindingKind
    const Points *ignored_at; // if not NULL, by FindingKind: single findings to drop
    bool strict;
    Names required;
    KeyOrders order;
    double min_cost; // 0 for none
    double max_cost; // with `has_max_cost`
    bool has_max_cost;
    bool wants_summary;
    bool wants_waves;
    bool wants_graph;
} AuditOptions;

typedef enum { WINNABLE_UNKNOWN, WINNABLE_NO, WINNABLE_YES } Winnable;

typedef struct {
    bool has_win; // the cheapest from any start
    double cost;
    size_t steps;
    bool is_approximate; // the search for the cheapest ran out of budget
    double at_least;

    bool has_required;
    Names required; // the keys that every win picks up, sorted by their text

    bool has_waves;
    Names waves; // the keys of each wave, sorted likewise, and then NO_NAME
} AuditSummary;

typedef struct {
    Findings findings; // by kind, then place
    Winnable winnable; // from every start
    size_t start_count;
    AuditSummary summary;
    LevelGraph graph;

    // By Tile, if wanted: 0 where no walker gets, 1 where one needs no key from the map, and n + 1
    // where it needs keys found in wave n. Both stop at UINT8_MAX.
    uint8_t *waves;
    int wave_count;

    Error unfinished; // the first check that could not be made; the others still are
    Notes notes;
} Audit;

// `audit` starts zeroed, and is to be freed even after a failure.
bool audit_level(Audit *audit, const Map *map, const AuditOptions *options, Error *error);
void audit_free(Audit *audit);

size_t audit_count(const Audit *audit, Severity severity);
