// What the audit can find wrong with a level.
#pragma once

#include "base/compiler.h"
#include "map/atlas.h"
#include "map/kind.h"

typedef enum {
    FINDING_NO_ROUTE,
    FINDING_LOCKED_OUT,
    FINDING_LOCK_WITHOUT_KEY,
    FINDING_KEY_OUT_OF_REACH,
    FINDING_LOCK_BYPASSED,
    FINDING_DOOR_TO_NOWHERE,
    FINDING_SEALED_AREA,
    FINDING_SOFT_LOCK,
    FINDING_NO_START,
    FINDING_NO_GOAL,
    FINDING_GOAL_OUT_OF_REACH,
    FINDING_UNUSED_KEY,
    FINDING_NOT_REQUIRED,
    FINDING_SEQUENCE_BREAK,
    FINDING_TOO_SHORT,
    FINDING_TOO_LONG,
    FINDING_BROKEN_PORTAL,
    FINDING_MAP_OUT_OF_REACH,
    FINDING_PORTAL_OUT_OF_REACH,
    FINDING_NO_WAY_BACK,
} FindingKind;
enum { FINDING_KIND_COUNT = FINDING_NO_WAY_BACK + 1 };

typedef enum { SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct {
    FindingKind kind;
    Point at;
    const MapPart *part; // of a game, once the findings are sorted
    char message[400];
    Name key;      // the name that it concerns, if any
    Point from;    // the start in question, and where the path begins
    Points doors;  // locked-out: the doors to unlock
    bool fewest;   // locked-out: whether no fewer would do
    Path path;     // the proof, which a walker can replay
    bool has_path; // even if it has no steps
    Name expected; // sequence-break: the key that should have come first
    double cost;   // too-short and too-long: of the path
} Finding;
typedef ARRAY(Finding) Findings;

const char *finding_kind_name(FindingKind kind);
Severity finding_severity(FindingKind kind);
const char *severity_name(Severity severity);

// Whether findings of this kind are made for each start.
bool finding_is_per_start(FindingKind kind);

static inline bool finding_has_place(FindingKind kind)
{
    return kind != FINDING_NO_START && kind != FINDING_NO_GOAL;
}

// Whether two findings say the same thing of different starts. Sorting puts such together.
bool finding_repeats(const Finding *a, const Finding *b);

// By kind, then map, then place.
void findings_sort(Findings *findings, const Atlas *atlas);

// A new finding, to be filled in further; NULL when memory is out.
Finding *findings_add(Findings *findings, FindingKind kind, Point at, const char *format, ...)
    PRINTF_LIKE(4, 5);
void finding_free(Finding *finding);
