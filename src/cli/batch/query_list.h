// Feeds an inquiry from a list of queries, a line at a time.
#pragma once

#include "cli/batch/query_runner.h"

// Asks about `map` what the file of --queries lists.
bool ask_query_list(QueryRunner *inquiry, const MapInput *map);

// Asks what a Moving AI scenario lists, about the maps that it names.
bool ask_scenario(QueryRunner *inquiry, const MapInput *scenario);
