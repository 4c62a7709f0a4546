// A level as a Graphviz graph, in the manner of a lock-and-key diagram. Areas are boxes, from the
// start downwards; a key is a diamond of the same colour as its locks.
#pragma once

#include "write/text/audit.h"

// The audit has its graph, and its waves if they could be found.
void write_audit_dot(Buffer *out, const AuditResult *result);
