// Willem van Schaik's PngSuite, if it lies beside the checkout.
#include "examples.h"
#include "pngs.h"

#include <glob.h>
#include <stdio.h>

enum { EXIT_SKIPPED = 77 };

static glob_t found;

__attribute__((constructor)) static void find_pictures_or_skip(void)
{
    char pattern[4096];
    (void)snprintf(pattern, sizeof pattern, "%s/../shared/data/pngsuite/*.png",
                   getenv("DOORPATH_SOURCE"));
    if (glob(pattern, 0, NULL, &found) != 0)
        exit(EXIT_SKIPPED);
}

TEST(pngsuite)
{
    ck_assert_uint_eq(found.gl_pathc, 161);
    uint64_t seed = 1;
    Buffer file = {0};
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = strstr(found.gl_pathv[i], "../shared/data");
        StoredPng stored;
        ck_assert(load_from_source(path, &file));
        stored_read(&stored, buffer_span(&file));
        expect_colours_pick_pixels(&stored, buffer_span(&file), &seed, path);
        free(stored.samples);
    }
    buffer_free(&file);
}
