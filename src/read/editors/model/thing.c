#include "read/editors/model/thing.h"

#include <stdio.h>
#include <utf8proc.h>

static TileTypes find_tile(const Tileset *tileset, uint32_t id)
{
    const TileTypes *all = &tileset->tiles;
    size_t low = 0;
    for (size_t high = all->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (all->items[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    size_t end = low;
    while (end < all->count && all->items[end].id == id)
        end++;
    return end > low ? (TileTypes){all->items + low, end - low} : (TileTypes){0};
}

void thing_set_tile(Thing *thing, TilesetUses tilesets, uint32_t cell)
{
    const TilesetUse *use = NULL;
    for (size_t i = 0; i < tilesets.count && tilesets.items[i].first_id <= cell; i++)
        use = &tilesets.items[i];
    thing->global_id = cell;
    thing->tileset = use ? use->tileset : NULL;
    thing->local_id = use ? cell - use->first_id : 0;
    thing->tile = use ? find_tile(use->tileset, thing->local_id) : (TileTypes){0};
    thing->properties[OF_TILESET] = use ? use->tileset->properties : (Properties){0};
    thing->properties[OF_TILE] = (Properties){0};
    EACH(const TileType, tile, &thing->tile)
        if (tile->properties.count)
            thing->properties[OF_TILE] = tile->properties;
}

Thing thing_of_cell(const LayerInfo *layer, uint32_t cell)
{
    Thing thing = {.layer = layer, .name = "", .type = ""};
    thing_set_tile(&thing, layer->tilesets, cell);
    if (layer->type != LAYER_TILED_TILES && layer->type != LAYER_INT_GRID)
        thing.global_id = 0;
    return thing;
}

// The next character that counts, in lower case; 0 at the end.
static inline int32_t next_letter(const char **text)
{
    while (**text == ' ' || **text == '_' || **text == '-')
        ++*text;
    int32_t code = (uint8_t) * *text;
    if (code < 0x80) {
        *text += code != 0;
        return code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
    }
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)*text, -1, &code);
    *text += MAX(size, 1);
    return utf8proc_tolower(code);
}

bool thing_words_match(const char *a, const char *b)
{
    // Nearly all comparisons end here, with two different ASCII letters.
    uint8_t first = (uint8_t)(*a | 0x20) - 'a';
    uint8_t second = (uint8_t)(*b | 0x20) - 'a';
    if (first != second && first < 26 && second < 26)
        return false;
    for (int32_t letter; (letter = next_letter(&a)) == next_letter(&b);)
        if (letter == 0)
            return true;
    return false;
}

Properties thing_property(const Thing *thing, const char *name)
{
    for (int owner = PROPERTY_OWNERS - 1; owner >= 0; owner--) {
        const Properties *all = &thing->properties[owner];
        for (size_t first = 0; first < all->count; first++) {
            const char *found = all->items[first].name;
            if (!thing_words_match(found, name))
                continue;
            size_t end = first + 1;
            while (end < all->count && strcmp(all->items[end].name, found) == 0)
                end++;
            return (Properties){all->items + first, end - first};
        }
    }
    return (Properties){0};
}

bool property_is_set(const Property *property)
{
    return property->value[0] && !span_is_any_case(span_of(property->value), "false");
}

bool thing_any_name(const Thing *thing, NameVisitor *visit, const void *context)
{
    if (thing->type[0] && visit(context, thing->type))
        return true;
    if (thing->name[0] && visit(context, thing->name))
        return true;
    EACH(const TileType, tile, &thing->tile)
        if (!thing->type[0] && tile->name[0] && visit(context, tile->name))
            return true;
    const Properties named_by[] = {thing_property(thing, "type"), thing_property(thing, "class")};
    for (size_t i = 0; i < LENGTH(named_by); i++)
        EACH(const Property, property, &named_by[i])
            if (property_is_set(property) && visit(context, property->value))
                return true;
    return false;
}

const char *thing_label(const Thing *thing)
{
    if (thing->type[0] || thing->name[0])
        return thing->type[0] ? thing->type : thing->name;
    return thing->tile.count ? thing->tile.items->name : "";
}

ThingText thing_describe(const Thing *thing)
{
    const LayerInfo *layer = thing->layer;
    char level[80] = "";
    if (layer->level)
        (void)snprintf(level, sizeof level, "level %.60s, ", layer->level);

    char what[100] = "";
    if (thing->id)
        (void)snprintf(what, sizeof what, ", %s %.60s", layer->level ? "entity" : "object",
                       thing->id[0] ? thing->id : "with no id");
    else if (thing->global_id || thing->tileset)
        (void)snprintf(what, sizeof what, ", %s %u",
                       layer->type == LAYER_INT_GRID ? "value" : "tile",
                       thing->global_id ? thing->global_id : thing->local_id);

    ThingText out;
    const char *label = thing_label(thing);
    (void)snprintf(out.text, sizeof out.text, "%slayer '%.60s'%s%s%.60s%s", level, layer->name,
                   what, label[0] ? " (" : "", label, label[0] ? ")" : "");
    return out;
}
