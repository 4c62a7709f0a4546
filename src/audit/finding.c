#include "audit/finding.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    Severity severity;
    bool is_per_start;
} KINDS[FINDING_KIND_COUNT] = {
    [FINDING_NO_ROUTE] = {"no-route", SEVERITY_ERROR, true},
    [FINDING_LOCKED_OUT] = {"locked-out", SEVERITY_ERROR, true},
    [FINDING_LOCK_WITHOUT_KEY] = {"lock-without-key", SEVERITY_WARNING},
    [FINDING_KEY_OUT_OF_REACH] = {"key-out-of-reach", SEVERITY_WARNING},
    [FINDING_LOCK_BYPASSED] = {"lock-bypassed", SEVERITY_WARNING},
    [FINDING_DOOR_TO_NOWHERE] = {"door-to-nowhere", SEVERITY_WARNING},
    [FINDING_SEALED_AREA] = {"sealed-area", SEVERITY_WARNING},
    [FINDING_SOFT_LOCK] = {"soft-lock", SEVERITY_ERROR, true},
    [FINDING_NO_START] = {"no-start", SEVERITY_ERROR},
    [FINDING_NO_GOAL] = {"no-goal", SEVERITY_ERROR},
    [FINDING_GOAL_OUT_OF_REACH] = {"goal-out-of-reach", SEVERITY_ERROR},
    [FINDING_UNUSED_KEY] = {"unused-key", SEVERITY_WARNING},
    [FINDING_NOT_REQUIRED] = {"not-required", SEVERITY_ERROR, true},
    [FINDING_SEQUENCE_BREAK] = {"sequence-break", SEVERITY_ERROR, true},
    [FINDING_TOO_SHORT] = {"too-short", SEVERITY_ERROR, true},
    [FINDING_TOO_LONG] = {"too-long", SEVERITY_ERROR, true},
    [FINDING_BROKEN_PORTAL] = {"broken-portal", SEVERITY_ERROR},
    [FINDING_MAP_OUT_OF_REACH] = {"map-out-of-reach", SEVERITY_WARNING},
    [FINDING_PORTAL_OUT_OF_REACH] = {"portal-out-of-reach", SEVERITY_WARNING},
    [FINDING_NO_WAY_BACK] = {"no-way-back", SEVERITY_WARNING},
};

const char *finding_kind_name(FindingKind kind)
{
    return KINDS[kind].name;
}

Severity finding_severity(FindingKind kind)
{
    return KINDS[kind].severity;
}

const char *severity_name(Severity severity)
{
    return severity == SEVERITY_ERROR ? "error" : "warning";
}

bool finding_is_per_start(FindingKind kind)
{
    return KINDS[kind].is_per_start;
}

// Leaves out the start, and the message, which may name it.
static int claim_order(const Finding *a, const Finding *b)
{
    if (a->kind != b->kind)
        return (int)a->kind - (int)b->kind;
    if (a->part != b->part)
        return a->part < b->part ? -1 : 1;
    int order = point_reading_order(&a->at, &b->at);
    if (order || !finding_is_per_start(a->kind))
        return order;
    if (a->key != b->key)
        return (int)a->key - (int)b->key;
    if (a->expected != b->expected)
        return (int)a->expected - (int)b->expected;
    for (size_t i = 0; !order && i < MIN(a->doors.count, b->doors.count); i++)
        order = point_reading_order(&a->doors.items[i], &b->doors.items[i]);
    return order ? order : (int)a->doors.count - (int)b->doors.count;
}

bool finding_repeats(const Finding *a, const Finding *b)
{
    return finding_is_per_start(a->kind) && claim_order(a, b) == 0 &&
           !point_equals(a->from, b->from);
}

static int finding_order(const void *first, const void *second)
{
    const Finding *a = first;
    const Finding *b = second;
    int order = claim_order(a, b);
    if (!order && finding_is_per_start(a->kind))
        order = point_reading_order(&a->from, &b->from);
    return order ? order : strcmp(a->message, b->message);
}

void findings_sort(Findings *findings, const Atlas *atlas)
{
    EACH(Finding, finding, findings)
        finding->part = atlas_part_at(atlas, finding->at);
    array_sort(findings, finding_order);
}

Finding *findings_add(Findings *findings, FindingKind kind, Point at, const char *format, ...)
{
    if (!array_push(findings, (Finding){.kind = kind, .at = at}))
        return NULL;
    Finding *finding = &array_last(findings);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(finding->message, sizeof finding->message, format, arguments);
    va_end(arguments);
    return finding;
}

void finding_free(Finding *finding)
{
    free(finding->doors.items);
    free(finding->path.items);
}
