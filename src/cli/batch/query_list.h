// Feeds a query runner, which must have a pool, from a list of queries, a line at a time. The
// functions return false if the session has stopped, or must stop because memory is out.
#pragma once

#include "cli/batch/query_runner.h"

// Asks about `map` what the file of --queries lists.
bool query_list_run(QueryRunner *runner, const MapInput *map);

// Asks what a Moving AI scenario lists, about the maps that it names.
bool query_list_run_scenario(QueryRunner *runner, const MapInput *scenario);
