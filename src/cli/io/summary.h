// The messages that end a run: notes on the files skipped and written, the count of results, and
// what --stats asks for.
#pragma once

#include "cli/io/session.h"

// Adds them to the session's own report.
void summary_add(Session *session, bool output_kept);
