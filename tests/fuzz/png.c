// Mends the checksums of a mutated PNG, so that the mutation gets past libpng's first test.
#include "harness.h"

#include <png.h>
#include <zlib.h>

enum { SIGNATURE = 8, FIELD = 4, CHUNK_FRAME = 3 * FIELD };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *mended = memory_copy(data, size, 1);
    EXPECT(mended);
    for (size_t at = SIGNATURE; at + CHUNK_FRAME <= size;) {
        uint32_t length = png_get_uint_32(mended + at);
        if (length > size - at - CHUNK_FRAME)
            break;
        uLong sum = crc32(0, mended + at + FIELD, FIELD + length);
        at += CHUNK_FRAME + length;
        png_save_uint_32(mended + at - FIELD, (png_uint_32)sum);
    }
    fuzz_map(mended, size, "png");
    free(mended);
    return 0;
}
