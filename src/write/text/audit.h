// What `doorpath check` prints.
#pragma once

#include "audit/audit.h"
#include "write/format.h"

// `MAP:X,Y: KIND: message` for each finding.
void write_audit_text(Buffer *out, const char *name, const Audit *audit,
                      const WriteOptions *options);
void write_audit_json(Buffer *out, const char *name, const Map *map, const Audit *audit,
                      const WriteOptions *options);

// The object for a map that could not be checked.
void write_audit_error_json(Buffer *out, const char *name, const char *error);
