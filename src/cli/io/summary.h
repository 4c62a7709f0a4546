// The messages that end a run: notes on the files skipped and written, the count of results, and
// what --stats asks for.
#pragma once

#include "cli/io/session.h"

void summary_print(Session *session);
