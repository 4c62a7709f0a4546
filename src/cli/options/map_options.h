// Applies the options that legends and a map's header hold, for one map.
//
// The command line wins over all of them, and a later source over an earlier one; only --ignore
// adds up. An option that the command does not take is left out. One that does not describe the
// level is an error, so that a map from a stranger can never name a file.
#pragma once

#include "cli/options/options.h"

typedef struct {
    Options options;
    Buffer values; // what its strings point into
} MapOptions;

// `typed` must outlive the result. Free it even after a failure.
bool map_options_init(MapOptions *merged, const Options *typed, const OptionLines *sources,
                      size_t source_count, Error *error);

// Frees the MapOptions itself too. Takes NULL.
void map_options_free(MapOptions *merged);
