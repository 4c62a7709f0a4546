// words: a route in sentences, a line for each leg and for each thing met on the way.
#pragma once

#include "write/result.h"

void write_words(Buffer *out, const Result *result, const WriteOptions *options);
