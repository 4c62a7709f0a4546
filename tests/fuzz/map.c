// Built once for each text format, which FORMAT names.
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_map(data, size, FORMAT);
    return 0;
}
