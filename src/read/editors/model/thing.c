#include "read/editors/model/thing.h"

#include "base/number.h"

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
    uint32_t id = cell & TILE_ID_MASK;
    const TilesetUse *use = NULL;
    for (size_t i = 0; i < tilesets.count && tilesets.items[i].first_id <= id; i++)
        use = &tilesets.items[i];
    thing->global_id = id;
    thing->flips = cell - id;
    thing->tileset = use ? use->tileset : NULL;
    thing->local_id = use ? id - use->first_id : 0;
    thing->tile = use ? find_tile(use->tileset, thing->local_id) : (TileTypes){0};
}

Thing thing_of_cell(const LayerInfo *layer, uint32_t cell)
{
    Thing thing = {.layer = layer, .name = "", .type = ""};
    thing_set_tile(&thing, layer->tilesets, cell);
    if (layer->type != LAYER_TILED_TILES && layer->type != LAYER_INT_GRID)
        thing.global_id = 0;
    return thing;
}

Outlines thing_shapes(const Thing *thing)
{
    return thing->tile.count ? thing->tile.items->shapes : (Outlines){0};
}

Spot thing_picture_size(const Thing *thing, Spot fallback)
{
    if (thing->tile.count && thing->tile.items->size.x > 0)
        return thing->tile.items->size;
    return thing->tileset && thing->tileset->tile_size.x > 0 ? thing->tileset->tile_size : fallback;
}

static Transform flip_of(const Thing *thing)
{
    Transform flip = transform_shift((Spot){0, 0});
    if (thing->flips & FLIPPED_DIAGONALLY)
        flip = (Transform){{0, 1}, {1, 0}};
    if (thing->flips & FLIPPED_ACROSS)
        flip = transform_then(flip, transform_to_box((Spot){1, 0}, (Spot){-1, 1}));
    if (thing->flips & FLIPPED_DOWN)
        flip = transform_then(flip, transform_to_box((Spot){0, 1}, (Spot){1, -1}));
    return flip;
}

Transform thing_picture_in_frame(const Thing *thing, Spot frame)
{
    Spot size = thing_picture_size(thing, frame);
    if (thing->flips & FLIPPED_DIAGONALLY)
        size = (Spot){size.y, size.x};
    Spot share = {1, 1};
    if (thing->tileset->keeps_aspect) {
        double excess = frame.x * size.y / (frame.y * size.x);
        share = (Spot){MIN(1 / excess, 1), MIN(excess, 1)};
    }
    Spot offset = thing->tileset->offset;
    Spot corner = {(1 - share.x) / 2 + offset.x / size.x * share.x,
                   (1 - share.y) / 2 + offset.y / size.y * share.y};
    return transform_then(flip_of(thing), transform_to_box(corner, share));
}

Direction thing_flipped(const Thing *thing, Direction side)
{
    Transform flip = flip_of(thing);
    Point delta = direction_delta(side);
    Spot way = transform_apply((Transform){flip.across, flip.down}, (Spot){delta.x, delta.y});
    return direction_towards((Point){0, 0}, spot_tile(way));
}

int32_t words_next_letter(const char **text)
{
    while (is_word_gap(**text))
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

bool words_match(const char *a, const char *b)
{
    for (int32_t letter; (letter = words_next_letter(&a)) == words_next_letter(&b);)
        if (letter == 0)
            return true;
    return false;
}

Properties thing_properties_of(const Thing *thing, PropertyOwner owner)
{
    switch (owner) {
    case OF_LAYER:
        return thing->layer->properties;
    case OF_TILESET:
        return thing->tileset ? thing->tileset->properties : (Properties){0};
    case OF_CLASS:
        return thing->of_class;
    case OF_TILE:
        EACH(const TileType, tile, &thing->tile)
            if (tile->properties.count)
                return tile->properties;
        return (Properties){0};
    case OF_TEMPLATE:
        return thing->of_template;
    default:
        return thing->of_object;
    }
}

Properties thing_property(const Thing *thing, const char *name)
{
    for (int owner = OF_OBJECT; owner >= OF_LAYER; owner--) {
        Properties all = thing_properties_of(thing, (PropertyOwner)owner);
        for (size_t first = 0; first < all.count; first++) {
            const char *found = all.items[first].name;
            if (!words_match(found, name))
                continue;
            size_t end = first + 1;
            while (end < all.count && strcmp(all.items[end].name, found) == 0)
                end++;
            return (Properties){all.items + first, end - first};
        }
    }
    return (Properties){0};
}

bool thing_has_in_force(const Thing *thing, const Property *property)
{
    Properties values = thing_property(thing, property->name);
    EACH(const Property, value, &values)
        if (value == property)
            return true;
    return false;
}

bool property_has_value(const Property *property)
{
    return property->value[0] && property->type != PROPERTY_ALIAS &&
           !span_is_any_case(span_of(property->value), "false");
}

bool property_is_set(const Property *property)
{
    double number = 1;
    return property_has_value(property) &&
           !(number_parse(span_of(property->value), '.', &number) && number == 0);
}

bool thing_any_name(const Thing *thing, NameVisitor *visit, void *context)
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
            if (property_has_value(property) && visit(context, property->value))
                return true;
    return false;
}

const char *thing_label(const Thing *thing)
{
    if (thing->type[0] || thing->name[0])
        return thing->type[0] ? thing->type : thing->name;
    EACH(const TileType, tile, &thing->tile)
        if (tile->name[0])
            return tile->name;
    return "";
}

ThingText thing_describe(const Thing *thing)
{
    const LayerInfo *layer = thing->layer;
    char level[80] = "";
    if (layer->level)
        (void)snprintf(level, sizeof level, "level %.60s, ", layer->level);

    char what[100] = "";
    bool is_entity = thing->id && thing->id[strspn(thing->id, "0123456789")];
    if (thing->id)
        (void)snprintf(what, sizeof what, ", %s %.60s", is_entity ? "entity" : "object",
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
