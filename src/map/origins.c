#include "map/origins.h"

static bool keep_text(Origins *origins, const char *text, uint32_t *number)
{
    *number = 0;
    if (!text || !text[0])
        return true;
    *number = interner_add_bytes(&origins->texts, text, strlen(text) + 1) + 1;
    return *number != 0;
}

static const char *text_of(const Origins *origins, uint32_t number)
{
    return number ? interner_key(&origins->texts, number - 1) : NULL;
}

bool origins_add_level(Origins *origins, Box box, const char *name)
{
    OriginRecord record = {box};
    return keep_text(origins, name, &record.level) && array_push(&origins->levels, record);
}

bool origins_add_tile(Origins *origins, Point at, Origin origin)
{
    OriginRecord record = {{at, at}, .line = (uint32_t)origin.line};
    if (!keep_text(origins, origin.level, &record.level))
        return false;
    if (!keep_text(origins, origin.layer, &record.layer))
        return false;
    return keep_text(origins, origin.id, &record.id) && array_push(&origins->tiles, record);
}

static int record_order(const void *a, const void *b)
{
    return point_reading_order(&((const OriginRecord *)a)->box.low,
                               &((const OriginRecord *)b)->box.low);
}

void origins_finish(Origins *origins)
{
    array_sort(&origins->tiles, record_order);
}

Origin origins_find(const Origins *origins, Point at)
{
    const OriginRecord *found = NULL;
    if (origins->tiles.count > 0)
        found = bsearch(&(OriginRecord){{at, at}}, origins->tiles.items, origins->tiles.count,
                        sizeof *found, record_order);
    EACH(const OriginRecord, level, &origins->levels)
        if (!found && at.x >= level->box.low.x && at.x <= level->box.high.x &&
            at.y >= level->box.low.y && at.y <= level->box.high.y)
            found = level;
    if (!found)
        return (Origin){0};
    return (Origin){text_of(origins, found->level), text_of(origins, found->layer),
                    text_of(origins, found->id), found->line,
                    .numeric_id = found->id && !found->level};
}

void origins_free(Origins *origins)
{
    interner_free(&origins->texts);
    array_free(&origins->levels);
    array_free(&origins->tiles);
}
