#include "write/text/directions.h"

// Compass names are written a block of steps at a time. Each copy has a fixed size and may run on
// into spare room, which the next copy overwrites.
enum { BLOCK = 16, LONGEST_NAME = sizeof "\",\"USE" - 1, SPARE_ROOM = BLOCK * LONGEST_NAME };

// A whole block of one step, each with its separator before it.
typedef struct {
    char text[BLOCK * LONGEST_NAME + 1];
    uint8_t step_size;
} RepeatedName;

#define FOUR_TIMES(text) text text text text
#define REPEATED(text)                                 \
    {                                                  \
        FOUR_TIMES(FOUR_TIMES(text)), sizeof(text) - 1 \
    }
#define COMPASS(separator)                                                               \
    {                                                                                    \
        REPEATED(separator "N"), REPEATED(separator "NE"), REPEATED(separator "E"),      \
            REPEATED(separator "SE"), REPEATED(separator "S"), REPEATED(separator "SW"), \
            REPEATED(separator "W"), REPEATED(separator "NW"), REPEATED(separator "USE") \
    }
static const RepeatedName SPACED[] = COMPASS(" ");
static const RepeatedName QUOTED[] = COMPASS("\",\"");

static inline char *put_each(char *end, const uint8_t *steps, size_t count,
                             const RepeatedName *names)
{
    for (size_t i = 0; i < count; i++) {
        const RepeatedName *name = &names[steps[i]];
        size_t size = name->step_size;
        memcpy(end, name->text, sizeof(uint64_t));
        end += size;
    }
    return end;
}

// Names of one letter take the same room, so the compiler makes this a few vector instructions.
static inline char *put_straight_block(char *restrict end, const uint8_t *restrict steps,
                                       const RepeatedName *names, size_t width)
{
#pragma GCC unroll 1
    for (size_t i = 0; i < BLOCK; i++) {
        uint8_t step = steps[i];
        for (size_t j = 0; j + 1 < width; j++)
            end[i * width + j] = names->text[j];
        uint8_t north_or_east = step == NORTH ? 'N' : 'E';
        uint8_t south_or_west = step == SOUTH ? 'S' : 'W';
        end[i * width + width - 1] = (char)(step < SOUTH ? north_or_east : south_or_west);
    }
    return end + BLOCK * width;
}

// `width` is that of a name of one letter, with its separator.
static inline char *put_compass(char *end, const uint8_t *steps, size_t count,
                                const RepeatedName *names, size_t width)
{
    const uint64_t each_byte = UINT64_MAX / 0xff;
    for (; count >= BLOCK; count -= BLOCK, steps += BLOCK) {
        uint64_t halves[2];
        memcpy(halves, steps, BLOCK);
        uint64_t same = steps[0] * each_byte;
        if (!((halves[0] | halves[1]) & (NORTHEAST | USE) * each_byte)) {
            end = put_straight_block(end, steps, names, width);
        } else if (halves[0] == same && halves[1] == same && steps[0] != USE) {
            memcpy(end, names[steps[0]].text, BLOCK * (width + 1));
            end += BLOCK * (width + 1);
        } else {
            end = put_each(end, steps, BLOCK, names);
        }
    }
    return put_each(end, steps, count, names);
}

CPU_DISPATCHED static char *put_spaced(char *end, const uint8_t *steps, size_t count)
{
    return put_compass(end, steps, count, SPACED, 2);
}

CPU_DISPATCHED static char *put_quoted(char *end, const uint8_t *steps, size_t count)
{
    return put_compass(end, steps, count, QUOTED, 4);
}

// One step's text in any style, in a slot that a single copy moves.
typedef struct {
    char text[23];
    uint8_t size;
} NameSlot;

static char *put_any_style(char *end, const uint8_t *steps, size_t count, Notation notation,
                           const char *separator)
{
    // Facing north, a relative name is that of the turn.
    NameSlot slots[USE + 1] = {0};
    for (Direction step = NORTH; step <= USE; step++) {
        const char *name = notation_name(&(Notation){notation.style, NORTH}, step);
        char *text = slots[step].text;
        slots[step].size = (uint8_t)(stpcpy(stpcpy(text, separator), name) - text);
    }
    int relative = notation.style == STYLE_RELATIVE;
    for (size_t i = 0; i < count; i++) {
        Direction step = steps[i];
        const NameSlot *slot =
            &slots[step == USE ? USE : turned(step, -relative * (int)notation.facing)];
        notation.facing = step == USE ? notation.facing : step;
        memcpy(end, slot, sizeof *slot);
        end += slot->size;
    }
    return end;
}

void write_directions(Buffer *out, const Path *path, Notation notation, const char *separator)
{
    if (path->count == 0)
        return;
    buffer_text(out, notation_name(&notation, path->items[0]));
    bool compass = notation.style == STYLE_COMPASS;
    size_t longest = strlen(separator) + (compass ? strlen("USE") : strlen("forward-right"));
    if (!array_reserve(out, path->count * longest + SPARE_ROOM)) {
        out->failed = true;
        return;
    }
    char *end = out->items + out->count;
    const uint8_t *rest = path->items + 1;
    if (compass && strcmp(separator, " ") == 0)
        end = put_spaced(end, rest, path->count - 1);
    else if (compass && strcmp(separator, "\",\"") == 0)
        end = put_quoted(end, rest, path->count - 1);
    else
        end = put_any_style(end, rest, path->count - 1, notation, separator);
    out->count = (size_t)(end - out->items);
}
