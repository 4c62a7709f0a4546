// Feeds an inquiry from a list of queries, a line at a time.
#pragma once

#include "cli/inquiry.h"

// Asks about `map` what the file of --queries lists.
bool ask_query_list(Inquiry *inquiry, const Source *map);

// Asks what a Moving AI scenario lists, about the maps that it names.
bool ask_scenario(Inquiry *inquiry, const Source *scenario);
