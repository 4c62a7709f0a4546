// Parses the command line. Options that come back have been checked, alone and against each other.
#pragma once

#include "cli/options/options.h"

// Free the options even after a failure.
bool options_parse(Options *options, int argc, char **argv, Error *error);
void options_free(Options *options);
