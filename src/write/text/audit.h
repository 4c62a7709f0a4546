// What `doorpath check` prints: lines for people, editors and workflows, and JSON.
#pragma once

#include "audit/audit.h"
#include "write/format.h"

typedef struct {
    const char *name; // of the map
    const char *file; // that holds it
    const Map *map;
    const MapSource *source;
    const Audit *audit; // NULL if the map could not be audited
    const char *error;  // why not, or which check could not be made; or NULL
    bool with_summary;
    Span notes; // on reading the map; each ends in a NUL
} AuditResult;

// In FORMAT_TEXT, FORMAT_GNU or FORMAT_GITHUB: a line for each finding, and one for the summary.
void write_audit_lines(Buffer *out, Format format, const AuditResult *result, Notation notation);
void write_audit_json(Buffer *out, const AuditResult *result, Notation notation);

// "winnable; 1 error, 2 warnings"
void write_audit_verdict(Buffer *out, const Audit *audit);
