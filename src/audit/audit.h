// The level audit behind `doorpath check`.
#pragma once

#include "map/rules.h"

typedef enum {
    FINDING_NO_ROUTE,
    FINDING_LOCKED_OUT,
    FINDING_LOCK_WITHOUT_KEY,
    FINDING_KEY_OUT_OF_REACH,
    FINDING_LOCK_BYPASSED,
    FINDING_DOOR_TO_NOWHERE,
    FINDING_SEALED_AREA,
    FINDING_SOFT_LOCK,
} FindingKind;
enum { FINDING_KIND_COUNT = FINDING_SOFT_LOCK + 1 };
const char *finding_kind_name(FindingKind kind);

typedef struct {
    FindingKind kind;
    Point at;
    char message[320];
    Name key;     // the name that it concerns, if any
    Point from;   // no-route, locked-out and soft-lock: the start in question
    Points doors; // locked-out: the doors to unlock
    bool fewest;  // locked-out: whether no fewer would do
    Path path;    // soft-lock: the way into the trap
} Finding;

typedef struct {
    Rules rules;
    KeySet held;
    const Points *starts; // either may be empty, which leaves out the kinds that need it
    const Points *goals;
    unsigned ignored; // a bit for each FindingKind
    bool wants_waves;
} AuditOptions;

typedef struct {
    ARRAY(Finding) findings; // by kind, then place
    // By Tile, if wanted: 0 where no walker gets, 1 where one needs no key from the map, and n + 1
    // where it needs keys found in wave n.
    uint8_t *waves;
    int wave_count;
} Audit;

// `audit` starts zeroed, and is to be freed even after a failure.
bool audit_level(Audit *audit, const Map *map, const AuditOptions *options, Error *error);
void audit_free(Audit *audit);
