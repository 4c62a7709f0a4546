#include "map/atlas.h"

#include "base/number.h"

#include <limits.h>
#include <stdio.h>

static int corner_order(const void *a, const void *b)
{
    return point_reading_order(&(*(const MapPart *const *)a)->box.low,
                               &(*(const MapPart *const *)b)->box.low);
}

bool atlas_index(Atlas *atlas)
{
    size_t count = atlas->parts.count;
    atlas->by_corner = (const MapPart **)memory_alloc(count + 1, sizeof(MapPart *));
    if (!atlas->by_corner)
        return false;
    for (size_t i = 0; i < count; i++)
        atlas->by_corner[i] = &atlas->parts.items[i];
    qsort((void *)atlas->by_corner, count, sizeof(MapPart *), corner_order);
    return true;
}

void atlas_drop_parts(Atlas *atlas)
{
    EACH(MapPart, part, &atlas->parts) {
        free(part->name);
        free(part->path);
        free(part->file);
        map_source_free(&part->source);
    }
    array_free(&atlas->parts);
}

void atlas_free(Atlas *atlas)
{
    atlas_drop_parts(atlas);
    EACH(MapPortal, portal, &atlas->portals) {
        free(portal->tiles.items);
        free(portal->target);
        free(portal->fault);
    }
    free(atlas->portals.items);
    free((void *)atlas->by_corner);
    *atlas = (Atlas){0};
}

// The last part whose corner does not come after the point in reading order, or else the first.
static const MapPart *part_before(const Atlas *atlas, Point point)
{
    size_t low = 0;
    size_t high = atlas->parts.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (point_reading_order(&atlas->by_corner[middle]->box.low, &point) <= 0)
            low = middle;
        else
            high = middle;
    }
    return atlas->by_corner[low];
}

const MapPart *atlas_part_at(const Atlas *atlas, Point point)
{
    if (!atlas_is_game(atlas))
        return NULL;
    int top = part_before(atlas, (Point){INT_MAX, point.y})->box.low.y;
    const MapPart *part = part_before(atlas, (Point){point.x, top});
    bool is_inside = point.x >= part->box.low.x && point.x <= part->box.high.x &&
                     point.y >= part->box.low.y && point.y <= part->box.high.y;
    return is_inside ? part : NULL;
}

Place atlas_place(const Atlas *atlas, Point point)
{
    const MapPart *part = atlas_part_at(atlas, point);
    if (!part)
        return (Place){0};
    Origin origin = map_source_origin(&part->source, part_own_point(part, point));
    return (Place){part->file, origin.line, origin.column};
}

static bool parse_coordinate(Span text, int *coordinate)
{
    long long value = 0;
    bool parsed = number_parse_whole(span_trim(text), &value) && llabs(value) <= INT_MAX / 2;
    *coordinate = (int)value;
    return parsed;
}

bool metres_parse(Span text, double *metres)
{
    text = span_trim(text);
    return text.size > 1 && text.data[text.size - 1] == 'm' &&
           number_parse((Span){text.data, text.size - 1}, '.', metres);
}

bool location_parse(Span text, Location *location)
{
    size_t numbers = text.size;
    while (numbers > 0 && text.data[numbers - 1] != ':')
        numbers--;
    *location = (Location){span_trim((Span){text.data, numbers ? numbers - 1 : 0})};
    Span x = span_from(text, numbers);
    const char *comma = x.size ? memchr(x.data, ',', x.size) : NULL;
    if (!comma || (numbers > 0 && location->map.size == 0))
        return false;
    Span y = span_from(x, (size_t)(comma - x.data) + 1);
    x.size = (size_t)(comma - x.data);
    location->in_metres =
        metres_parse(x, &location->metres.x) && metres_parse(y, &location->metres.y);
    return location->in_metres ||
           (parse_coordinate(x, &location->at.x) && parse_coordinate(y, &location->at.y));
}

Location atlas_location(const Atlas *atlas, Point point)
{
    const MapPart *part = atlas_part_at(atlas, point);
    if (!part)
        return (Location){.at = point};
    return (Location){span_of(part->name), part_own_point(part, point)};
}

LocationText atlas_text(const Atlas *atlas, Point point)
{
    Location location = atlas_location(atlas, point);
    bool is_named = location.map.size > 0;
    LocationText text;
    (void)snprintf(text.text, sizeof text.text, "%.128s%s%d,%d", is_named ? location.map.data : "",
                   is_named ? ":" : "", location.at.x, location.at.y);
    return text;
}
