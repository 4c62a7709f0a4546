// What an audit is asked to check.
#pragma once

#include "map/rules.h"

// The key `first` should be picked up before the key `second` can be.
typedef struct {
    Name first;
    Name second;
} KeyOrder;
typedef ARRAY(KeyOrder) KeyOrders;

// For a walker of several tiles, whose places are audited: what those were made from.
typedef struct {
    const Map *map; // NULL if it is the audited one
    const Points *goals;
    Point walker_size;
} DrawnMap;

typedef struct AuditOptions {
    Rules rules;
    Names held;
    const Points *starts; // either may be empty, which leaves out the kinds that need it
    const Points *goals;
    double within;            // a win arrives on any tile this near to a goal
    Names collect;            // and first picks up every key of these names; then it needs no goal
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
    DrawnMap drawn;
} AuditOptions;
