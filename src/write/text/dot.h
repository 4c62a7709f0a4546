// A level as a Graphviz graph, in the manner of a lock-and-key diagram. Areas are boxes, from the
// start downwards; a key is a diamond of the same colour as its locks. A game is drawn as its maps,
// and the portals between them.
#pragma once

#include "write/text/audit.h"

// Unless it is of a game, the audit has its graph, and its waves if they could be found.
void write_audit_dot(Buffer *out, const AuditResult *result);
