#include "map/direction.h"

static const char *const NAMES[][USE + 1] = {
    [STYLE_COMPASS] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW", "USE"},
    [STYLE_SCREEN] = {"up", "up-right", "right", "down-right", "down", "down-left", "left",
                      "up-left", "use"},
    [STYLE_RELATIVE] = {"forward", "forward-right", "right", "back-right", "back", "back-left",
                        "left", "forward-left", "use"},
};

static const char *const LONG_NAMES[] = {"north",      "north-east", "east",
                                         "south-east", "south",      "south-west",
                                         "west",       "north-west", "use"};

int point_reading_order(const void *a, const void *b)
{
    const Point *p = a;
    const Point *q = b;
    return p->y != q->y ? p->y - q->y : p->x - q->x;
}

Point points_middle(const Point *points, size_t count)
{
    double x = 0;
    double y = 0;
    for (size_t i = 0; i < count; i++) {
        x += points[i].x;
        y += points[i].y;
    }
    Point best = points[0];
    double least = -1;
    for (size_t i = 0; i < count; i++) {
        // Scaled by the count, so that ties are exact.
        double dx = points[i].x * (double)count - x;
        double dy = points[i].y * (double)count - y;
        double distance = dx * dx + dy * dy;
        if (least < 0 || distance < least ||
            (distance == least && point_reading_order(&points[i], &best) < 0)) {
            least = distance;
            best = points[i];
        }
    }
    return best;
}

void path_reverse_from(Path *path, size_t first)
{
    uint8_t *steps = path->items;
    for (size_t end = path->count; first + 1 < end; first++, end--) {
        uint8_t step = steps[first];
        steps[first] = steps[end - 1];
        steps[end - 1] = step;
    }
}

const char *direction_name(Direction direction)
{
    return NAMES[STYLE_COMPASS][direction];
}

const char *direction_long_name(Direction direction)
{
    return LONG_NAMES[direction];
}

static bool find_name(const char *const names[DIRECTION_COUNT], Span word, Direction *direction)
{
    for (*direction = NORTH; *direction <= NORTHWEST; ++*direction)
        if (span_is_any_case(word, names[*direction]))
            return true;
    return false;
}

bool direction_parse(Span word, Direction *direction)
{
    return find_name(NAMES[STYLE_COMPASS], word, direction) ||
           find_name(LONG_NAMES, word, direction);
}

const char *notation_name(Notation *notation, Direction step)
{
    if (step == USE)
        return NAMES[notation->style][USE];
    Direction named =
        notation->style == STYLE_RELATIVE ? turned(step, -(int)notation->facing) : step;
    notation->facing = step;
    return NAMES[notation->style][named];
}

bool notation_parse(Notation *notation, Span word, Direction *step)
{
    if (span_is_any_case(word, direction_name(USE))) {
        *step = USE;
        return true;
    }
    bool relative = notation->style == STYLE_RELATIVE;
    if (!direction_parse(word, step)) {
        if (!find_name(NAMES[relative ? STYLE_RELATIVE : STYLE_SCREEN], word, step))
            return false;
        if (relative)
            *step = turned(*step, (int)notation->facing);
    }
    notation->facing = *step;
    return true;
}
