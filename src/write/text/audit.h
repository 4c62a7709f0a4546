// What `doorpath check` prints: lines for people, editors and workflows, and JSON.
#pragma once

#include "audit/audit.h"
#include "write/format.h"

typedef struct {
    const char *name; // of the map
    const char *file; // that holds it
    const Map *map;
    const MapSource *source;
    const Points *starts;
    const Points *goals;
    const Audit *audit; // NULL if the map could not be audited
    const char *error;  // why not, or which check could not be made; or NULL
    bool with_summary;
    Span notes; // on reading the map; each ends in a NUL
} AuditResult;

// Where a finding is: in a game, in its own map's file.
typedef struct {
    const char *name;
    const char *file;
    Point at;
    Origin origin;
    const MapPart *part; // or NULL
} FindingPlace;

// With no finding, or one that has no place, that of the whole result.
FindingPlace finding_place(const AuditResult *result, const Finding *finding);

// In FORMAT_TEXT, FORMAT_GNU or FORMAT_GITHUB: a line for each finding, and one for the summary.
// FORMAT_GITHUB writes only errors to `out`, and leaves the rest in the backlog.
void write_audit_lines(Buffer *out, Backlog *backlog, Format format, const AuditResult *result,
                       Notation notation);

// All the backlog's rows, in Markdown.
void write_job_summary(Buffer *out, const Backlog *backlog);

void write_audit_json(Buffer *out, const AuditResult *result, Notation notation);

// "winnable; 1 error, 2 warnings"
void write_audit_verdict(Buffer *out, const Audit *audit);
