// ascii: the map with a route on it.
//
//     *  walked once     =  walked again     ?  beyond the stop     !  as close as it gets
//
// Where the map uses one of these itself, another stands in.
#pragma once

#include "write/result.h"

void write_ascii(Buffer *out, const Result *result, const WriteOptions *options);
