// What the libFuzzer targets share: reading a map, and checking all that the readers promise of it.
#pragma once

#include "read/read.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Aborts, for the fuzzer to report.
#define EXPECT(condition) ((condition) ? (void)0 : abort())

// Reads the bytes as `input`, and again with the format told from the content. The options vary
// with the size, so that every input is also a file that doorpath can be given.
void fuzz_map(const uint8_t *data, size_t size, const char *format);
