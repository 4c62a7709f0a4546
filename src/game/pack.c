#include "game/pack.h"

#include "base/bits.h"

typedef struct {
    int width; // both with the line of wall that follows
    int height;
    size_t part;
} Slot;

static int tallest_first(const void *a, const void *b)
{
    const Slot *p = a;
    const Slot *q = b;
    return p->height != q->height ? q->height - p->height : p->part < q->part ? -1 : 1;
}

typedef struct {
    size_t width;
    size_t height;
} Extent;

// Fills rows no wider than `limit`, and sets the parts' boxes.
static Extent fill_rows(Atlas *atlas, const Slot *slots, size_t limit)
{
    Extent extent = {0};
    size_t x = 0;
    size_t y = 0;
    for (const Slot *slot = slots; slot < slots + atlas->parts.count; slot++) {
        if (x + (size_t)slot->width > limit) {
            x = 0;
            y = extent.height;
        }
        Point low = {(int)MIN(x, MAX_SIDE), (int)MIN(y, MAX_SIDE)}; // past that it is refused
        atlas->parts.items[slot->part].box =
            (Box){low, {low.x + slot->width - 2, low.y + slot->height - 2}};
        x += (size_t)slot->width;
        extent = (Extent){MAX(extent.width, x), MAX(extent.height, y + (size_t)slot->height)};
    }
    return (Extent){extent.width - 1, extent.height - 1};
}

bool pack_lay_out(Map *packed, Atlas *atlas, const Map *maps, Error *error)
{
    size_t count = atlas->parts.count;
    Slot *slots = memory_alloc(count, sizeof *slots);
    if (!slots)
        return false;
    size_t widest = 0;
    size_t all_in_a_row = 0;
    for (size_t i = 0; i < count; i++) {
        slots[i] = (Slot){maps[i].width + 1, maps[i].height + 1, i};
        widest = MAX(widest, (size_t)slots[i].width);
        all_in_a_row += (size_t)slots[i].width;
    }
    qsort(slots, count, sizeof *slots, tallest_first);

    // Widths a quarter apart are tried. A Map pads each row to a multiple of 64 tiles.
    size_t best = widest;
    uint64_t least = UINT64_MAX;
    for (size_t limit = widest; limit <= MIN(2 * all_in_a_row, MAX_SIDE); limit += limit / 4 + 1) {
        Extent extent = fill_rows(atlas, slots, limit);
        uint64_t size = (uint64_t)bits_round_up(extent.width + 2) * (extent.height + 2);
        if (size < least && extent.height <= MAX_SIDE) {
            least = size;
            best = limit;
        }
    }
    Extent extent = fill_rows(atlas, slots, best);
    free(slots);
    return map_check_size(extent.width, extent.height, "tiles, for these maps side by side,",
                          error) &&
           map_init(packed, extent.width, extent.height, error) && atlas_index(atlas);
}

typedef struct {
    Map *packed;
    Error *error;
    ARRAY(Kind) things;

    // The map in hand.
    const Map *map;
    Point corner;
    uint32_t objects; // is added to its own
    const Tiles *landings;
    ARRAY(KindNumber) numbers; // in the packed map, by its own
} Packer;

static Tile packed_tile(const Packer *packer, Point at)
{
    return map_tile(packer->packed, (Point){at.x + packer->corner.x, at.y + packer->corner.y});
}

static bool add_kind(Packer *packer, const Kind *first)
{
    const Map *map = packer->map;
    packer->things.count = 0;
    EACH_KIND(kind, map, first) {
        Kind thing = *kind;
        thing.object += thing.object ? packer->objects : 0;
        if (kind->feature == PORTAL)
            thing.arrival = packer->landings->items[kind->object - 1];
        else if (kind->arrival)
            thing.arrival = packed_tile(packer, map_point(map, kind->arrival));
        if (thing.arrival == PORTAL_IS_FLOOR)
            thing = (Kind){FLOOR, .cost = kind->cost};
        if (thing.name && !map_intern_name(packer->packed, span_of(map_name(map, kind->name)),
                                           &thing.name, packer->error))
            return false;
        if (!array_push(&packer->things, thing))
            return false;
    }
    KindNumber number = 0;
    return map_intern_chain(packer->packed, packer->things.items, packer->things.count, &number) &&
           array_push(&packer->numbers, number);
}

static bool copy_tile(const Packer *packer, Tile from, Tile to)
{
    KindNumber number = packer->numbers.items[map_kind_number(packer->map, from)];
    return number == KIND_OWN_COST
               ? map_set_own_cost(packer->packed, to, map_cost(packer->map, from))
               : map_set_tile(packer->packed, to, number);
}

static bool copy_tiles(const Packer *packer)
{
    // What is more than a byte in either map takes the slow way.
    uint8_t bytes[BYTE_KINDS];
    for (size_t i = 0; i < MIN(packer->numbers.count, BYTE_KINDS); i++) {
        KindNumber number = packer->numbers.items[i];
        bytes[i] = number == KIND_OWN_COST || number >= BYTE_KINDS ? KIND_WIDE : (uint8_t)number;
    }
    const Map *map = packer->map;
    for (int y = 0; y < map->height; y++) {
        Tile from = map_tile(map, (Point){0, y});
        Tile to = packed_tile(packer, (Point){0, y});
        const uint8_t *row = map->tiles + from;
        uint8_t *copy = packer->packed->tiles + to;
        for (Tile x = 0, width = (Tile)map->width; x < width; x++)
            if ((copy[x] = bytes[row[x]]) == KIND_WIDE && !copy_tile(packer, from + x, to + x))
                return false;
    }
    return true;
}

// The edges to the north and west of a map belong to the wall around it.
static bool copy_edges(const Packer *packer)
{
    const Map *map = packer->map;
    for (int y = -1; y < map->height; y++) {
        for (int x = -1; x < map->width; x++) {
            for (Direction side = EAST; side <= SOUTH; side += 2) {
                KindNumber number = map_edge_number(map, map_tile(map, (Point){x, y}), side);
                if (!map_set_edge(packer->packed, packed_tile(packer, (Point){x, y}), side,
                                  packer->numbers.items[number]))
                    return false;
            }
            if (map_has_post(map, map_tile(map, (Point){x, y}), SOUTHEAST) &&
                !map_add_post(packer->packed, packed_tile(packer, (Point){x, y}), SOUTHEAST))
                return false;
        }
    }
    return true;
}

static bool copy_map(Packer *packer)
{
    const Map *map = packer->map;
    packer->numbers.count = 0;
    for (KindNumber number = 0; number < FIRST_FREE_KIND; number++)
        if (!array_push(&packer->numbers, number))
            return false;
    for (int number = FIRST_FREE_KIND; number < map->kind_count; number++)
        if (!add_kind(packer, &map->kinds[number]))
            return false;
    return copy_tiles(packer) && (!packer->packed->east_edges || copy_edges(packer));
}

// Floor is numbered first, since searches are slow on floor whose number is more than a byte.
static bool add_ground(Map *packed, const Map *map)
{
    for (int number = FIRST_FREE_KIND; number < map->kind_count; number++)
        if (map->kinds[number].feature == FLOOR &&
            !map_intern_kind(packed, map->kinds[number], &(KindNumber){0}))
            return false;
    return !map->east_edges || packed->east_edges || map_add_edges(packed);
}

bool pack_paint(Map *packed, const Atlas *atlas, const Map *maps, const Tiles *landings,
                Error *error)
{
    bool painted = true;
    for (size_t i = 0; painted && i < atlas->parts.count; i++)
        painted = add_ground(packed, &maps[i]);
    Packer packer = {packed, error};
    for (size_t i = 0; painted && i < atlas->parts.count; i++) {
        packer.map = &maps[i];
        packer.corner = atlas->parts.items[i].box.low;
        packer.objects = packed->last_object;
        packer.landings = &landings[i];
        painted = copy_map(&packer);
    }
    free(packer.things.items);
    free(packer.numbers.items);
    return painted;
}
