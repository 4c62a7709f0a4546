// The fast writers of directions and points, beside the plain way of writing them.
#include "fixture.h"

static unsigned next_below(unsigned *seed, unsigned limit)
{
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 16) % limit;
}

// Long runs, straight steps only, or anything, so that blocks of each sort come up.
static void make_path(Path *path, unsigned seed)
{
    unsigned sort = seed % 3;
    size_t length = seed / 3;
    path->count = 0;
    while (path->count < length) {
        Direction step = sort == 1 ? 2 * next_below(&seed, 4) : next_below(&seed, USE + 1);
        ck_assert(path_add(path, step, sort == 0 ? 1 + next_below(&seed, 50) : 1));
    }
    path->count = length;
}

static const char *const SEPARATORS[] = {" ", "\",\"", ", "};

TEST_EACH(directions_are_the_names_of_the_steps, LENGTH(SEPARATORS))
{
    Path path = {0};
    Buffer expected = {0};
    for (unsigned seed = 0; seed < 600; seed++) {
        make_path(&path, seed);
        for (DirectionStyle style = STYLE_COMPASS; style <= STYLE_RELATIVE; style++) {
            Notation notation = {style, seed % DIRECTION_COUNT};
            Buffer out = {0};
            write_directions(&out, &path, notation, SEPARATORS[_i]);
            expected.count = 0;
            for (size_t i = 0; i < path.count; i++)
                buffer_printf(&expected, "%s%s", i ? SEPARATORS[_i] : "",
                              notation_name(&notation, path.items[i]));
            REQUIRE(strcmp(buffer_string(&out), buffer_string(&expected)) == 0, "seed %u", seed);
            buffer_free(&out);
        }
    }
    buffer_free(&expected);
    array_free(&path);
}

TEST(points_are_written_as_printf_would)
{
    Buffer out = {0};
    Buffer expected = {0};
    for (int x = -3; x < 10020; x++) {
        write_point(&out, (Point){x, x * 100});
        buffer_printf(&expected, "%d,%d", x, x * 100);
    }
    ck_assert(strcmp(buffer_string(&out), buffer_string(&expected)) == 0);
    buffer_free(&out);
    buffer_free(&expected);
}
