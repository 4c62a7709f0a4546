// Sixteen headings, and the turns between them that a shortest route can make.
//
// An even heading is a Direction, doubled. An odd one mixes the straight and the diagonal step on
// either side of it. With 4 moves a diagonal heading stands for its whole quadrant.
#pragma once

#include "map/rules.h"

typedef unsigned Heading;
typedef uint16_t Headings; // a bit for each
enum { HEADING_COUNT = 16, ALL_HEADINGS = 0xffff };

static inline Heading heading_of(Direction direction)
{
    return 2 * (Heading)direction;
}

// From `left` sixteenths anticlockwise of a heading to `right` clockwise.
static inline Headings headings_around(Heading middle, unsigned left, unsigned right)
{
    uint32_t fan = ((1U << (left + right + 1)) - 1) << (middle - left) % HEADING_COUNT;
    return (Headings)(fan | fan >> HEADING_COUNT);
}

// A jump's steps can come in any order. So none of them may be more than a right angle from one of
// the next jump's, and a right angle must be between straight steps round a closed block: anything
// else could be cut short. `moves` are those of the corner between the jumps.
static inline Headings headings_onward(Heading arrival, Moves moves)
{
    if (arrival % 4 == 2)
        return headings_around(arrival, 2, 2);
    Heading straight = (arrival + 1) & 12;
    Direction back = opposite(straight / 2);
    bool may_turn_left = arrival % 4 != 1 && !(moves & move_of(turned(back, 1)));
    bool may_turn_right = arrival % 4 != 3 && !(moves & move_of(turned(back, -1)));
    return headings_around(straight, (arrival % 4 == 1 ? 0 : 2) + 2U * may_turn_left,
                           (arrival % 4 == 3 ? 0 : 2) + 2U * may_turn_right);
}

// The same where corners may be cut, away from doors and thin walls. There the right angle must be
// between diagonal steps, on either side of a wall.
static inline Headings headings_onward_cutting(Heading arrival, Moves moves)
{
    if (arrival % 2 == 1)
        return headings_around(arrival, 1, 1);
    Headings onward = headings_around(arrival, 2, 2);
    for (int side = -1; arrival % 4 == 2 && side <= 1; side += 2)
        if (!(moves & move_of(turned(arrival / 2, 3 * side))))
            onward |= headings_around(heading_of(turned(arrival / 2, 2 * side)), 0, 0);
    return onward;
}

// The directions to scan in, to find the jumps with these headings.
static inline Moves headings_to_moves(Headings headings)
{
    // A diagonal scan also finds the mixed headings beside its own.
    uint32_t mixed = (headings & 0xaaaaU) * 0x10001U;
    uint32_t bits = (headings | ((mixed << 1 | mixed >> 1) & 0x4444)) & 0x5555;
    bits = (bits | bits >> 1) & 0x3333;
    bits = (bits | bits >> 2) & 0x0f0f;
    return (Moves)(bits | bits >> 4);
}
