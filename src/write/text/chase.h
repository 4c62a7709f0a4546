// What `doorpath chase` prints: something for each tick, from tick 0, and then the outcome.
#pragma once

#include "chase/chase.h"
#include "write/format.h"

// FORMAT_TEXT or FORMAT_JSON, a line; or FORMAT_ASCII, the map and a line below it.
void write_chase_tick(Buffer *out, Format format, const Chase *chase, const MapSource *source,
                      const WriteOptions *options);
void write_chase_outcome(Buffer *out, Format format, const Chase *chase);
