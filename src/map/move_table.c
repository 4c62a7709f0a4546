#include "map/move_table.h"

#include "base/bits.h"
#include "base/compiler.h"

// Part of one row of the map, with both ends included.
typedef struct {
    Tile first;
    Tile last;
} RowSpan;

static ALWAYS_INLINE Moves all_if(bool condition)
{
    return condition ? ALL_MOVES : 0;
}

// The straight directions whose bytes, given clockwise from north, are not walls.
static ALWAYS_INLINE Moves open_sides(uint8_t north, uint8_t east, uint8_t south, uint8_t west)
{
    return (all_if(north != KIND_WALL) & 0x01) | (all_if(east != KIND_WALL) & 0x04) |
           (all_if(south != KIND_WALL) & 0x10) | (all_if(west != KIND_WALL) & 0x40);
}

static ALWAYS_INLINE Moves if_bare(uint8_t first, uint8_t second, Direction diagonal)
{
    return all_if((first == KIND_BARE_EDGE) & (second == KIND_BARE_EDGE)) & move_of(diagonal);
}

// What rules_judge() says where every tile is a wall or floor, in a form that vectorises. A
// diagonal has two ways around: by the tile on its left, and by the tile on its right.
static ALWAYS_INLINE void compile_floor(const Map *map, Rules rules, RowSpan span, bool has_edges,
                                        Moves *restrict moves)
{
    const uint8_t *restrict tiles = map->tiles;
    const uint8_t *restrict east = map->east_edges;
    const uint8_t *restrict south = map->south_edges;
    size_t row = map->stride;
    Moves allowed = rules.four_moves ? STRAIGHT_MOVES : ALL_MOVES;
    Moves one_way_will_do = all_if(rules.corners != CUT_NEVER);
    Moves passes_walls = all_if(rules.corners == CUT_BOTH);
    for (size_t i = span.first; i <= span.last; i++) {
        size_t up = i - row;
        size_t down = i + row;
        Moves straight = open_sides(tiles[up], tiles[i + 1], tiles[down], tiles[i - 1]);
        Moves ends = open_sides(tiles[up + 1], tiles[down + 1], tiles[down - 1], tiles[up - 1]);
        Moves left = (Moves)(straight + straight) | passes_walls;
        Moves next = open_sides(tiles[i + 1], tiles[down], tiles[i - 1], tiles[up]);
        Moves right = (Moves)(next + next) | passes_walls;
        if (has_edges) {
            straight &= open_sides(south[up], east[i], south[i], east[i - 1]);
            left &= if_bare(south[up], east[up], NORTHEAST) |
                    if_bare(east[i], south[i + 1], SOUTHEAST) |
                    if_bare(south[i], east[down - 1], SOUTHWEST) |
                    if_bare(east[i - 1], south[up - 1], NORTHWEST);
            right &= if_bare(east[i], south[up + 1], NORTHEAST) |
                     if_bare(south[i], east[down], SOUTHEAST) |
                     if_bare(east[i - 1], south[i - 1], SOUTHWEST) |
                     if_bare(south[up], east[up - 1], NORTHWEST);
        }
        Moves diagonal =
            (Moves)(ends + ends) & ((left & right) | ((left | right) & one_way_will_do));
        moves[i] = (straight | diagonal) & allowed & all_if(tiles[i] != KIND_WALL);
    }
}

CPU_DISPATCHED static void compile_floor_span(const MoveTable *table, RowSpan span)
{
    if (table->map->east_edges)
        compile_floor(table->map, table->rules, span, true, table->moves);
    else
        compile_floor(table->map, table->rules, span, false, table->moves);
}

// The position of the first item that is at or after `tile`. Each item begins with its tile.
static size_t first_from(const void *items, size_t count, size_t size, Tile tile)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        if (*(const Tile *)((const char *)items + middle * size) < tile)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

#define FIRST_FROM(list, tile) first_from((list)->items, (list)->count, sizeof *(list)->items, tile)

// Replaces the items of a list in tile order that lie in `span`. The list must have room.
static void splice(void *items, size_t *count, size_t size, RowSpan span, const void *fresh,
                   size_t fresh_count)
{
    size_t first = first_from(items, *count, size, span.first);
    size_t end = first_from(items, *count, size, span.last + 1);
    char *bytes = items;
    if (end - first != fresh_count)
        memmove(bytes + (first + fresh_count) * size, bytes + end * size, (*count - end) * size);
    if (fresh_count > 0)
        memcpy(bytes + first * size, fresh, fresh_count * size);
    *count += fresh_count - (end - first);
}

typedef struct {
    MoveTable *table;
    RowSpan span;
    Word *irregular; // a bit for each tile of the span that needs the full rules
    Steps passages;  // of the span
} RowCompiler;

static void mark_irregular(RowCompiler *compiler, Tile tile)
{
    if (tile >= compiler->span.first && tile <= compiler->span.last)
        bits_set(compiler->irregular, tile - compiler->span.first);
}

// Marks the tiles of the span that the fixtures in the row `dy` away affect.
static void mark_near_fixtures(RowCompiler *compiler, int dy)
{
    const MoveTable *table = compiler->table;
    RowSpan span = compiler->span;
    Tile offset = (Tile)dy * table->map->stride;
    const Tiles *fixtures = &table->fixtures;
    for (size_t i = FIRST_FROM(fixtures, span.first + offset - 1);
         i < fixtures->count && fixtures->items[i] <= span.last + offset + 1; i++) {
        Tile level = fixtures->items[i] - offset;
        mark_irregular(compiler, level);
        if (dy == 0) {
            mark_irregular(compiler, level - 1);
            mark_irregular(compiler, level + 1);
        } else if (!is_plain(table->map, fixtures->items[i])) {
            // A tile diagonal to the fixture loses only the step onto it.
            table->moves[level - 1] &= (Moves)~move_of(dy < 0 ? NORTHEAST : SOUTHEAST);
            table->moves[level + 1] &= (Moves)~move_of(dy < 0 ? NORTHWEST : SOUTHWEST);
        }
    }
}

static ALWAYS_INLINE bool has_edge_door(const Map *map, size_t tile)
{
    const uint8_t *east = map->east_edges + tile;
    const uint8_t *south = map->south_edges + tile;
    return (east[0] | east[-1] | south[0] | south[-(ptrdiff_t)map->stride]) > KIND_BARE_EDGE;
}

CPU_DISPATCHED static void mark_near_edge_doors(RowCompiler *compiler)
{
    const Map *map = compiler->table->map;
    RowSpan span = compiler->span;
    uint8_t any = 0;
    for (size_t tile = span.first; tile <= span.last; tile++)
        any |= has_edge_door(map, tile);
    for (Tile tile = span.first; any && tile <= span.last; tile++)
        if (has_edge_door(map, tile))
            mark_irregular(compiler, tile);
}

static void mark_near_posts(RowCompiler *compiler)
{
    const Map *map = compiler->table->map;
    for (Tile tile = compiler->span.first; tile <= compiler->span.last; tile++)
        for (Direction corner = NORTHEAST; corner <= NORTHWEST; corner += 2)
            if (map_has_post(map, tile, corner))
                mark_irregular(compiler, tile);
}

// Takes out of a tile's moves those that the full rules forbid, and lists its passages.
static bool compile_irregular_tile(RowCompiler *compiler, Tile tile)
{
    const MoveTable *table = compiler->table;
    const Map *map = table->map;
    for (Moves moves = table->moves[tile]; moves;) {
        Direction direction = moves_take(&moves);
        if (rules_judge(map, table->rules, tile, direction) != STEP_LEGAL)
            table->moves[tile] &= (Moves)~move_of(direction);
        else if (!step_is_plain(map, tile, direction) &&
                 !array_push(&compiler->passages, (Step){tile, direction}))
            return false;
    }
    return true;
}

static bool compile_row(RowCompiler *compiler)
{
    MoveTable *table = compiler->table;
    RowSpan span = compiler->span;
    compile_floor_span(table, span);
    for (int dy = -1; dy <= 1; dy++)
        mark_near_fixtures(compiler, dy);
    if (table->map->east_edges)
        mark_near_edge_doors(compiler);
    if (table->map->posts)
        mark_near_posts(compiler);

    Steps *fresh = &compiler->passages;
    fresh->count = 0;
    for (Tile w = 0; w * WORD_BITS <= span.last - span.first; w++) {
        while (compiler->irregular[w]) {
            Tile tile = span.first + w * WORD_BITS + word_take_lowest(&compiler->irregular[w]);
            if (!compile_irregular_tile(compiler, tile))
                return false;
        }
    }
    if (!array_reserve(&table->passages, fresh->count))
        return false;
    splice(table->passages.items, &table->passages.count, sizeof(Step), span, fresh->items,
           fresh->count);
    return true;
}

static RowSpan row_of(const Map *map, Box box, int y)
{
    return (RowSpan){map_tile(map, (Point){box.low.x, y}), map_tile(map, (Point){box.high.x, y})};
}

static bool compile_box(MoveTable *table, Box box)
{
    RowCompiler compiler = {table, .irregular = bits_new((size_t)(box.high.x - box.low.x) + 1)};
    bool ok = compiler.irregular;
    for (int y = box.low.y; ok && y <= box.high.y; y++) {
        compiler.span = row_of(table->map, box, y);
        ok = compile_row(&compiler);
    }
    free(compiler.irregular);
    array_free(&compiler.passages);
    return ok;
}

bool move_table_build(MoveTable *table, const Map *map, Rules rules)
{
    *table = (MoveTable){.map = map, .rules = rules, .traits = traits_of(map, rules)};
    table->moves = memory_zeroed(map->size, sizeof(Moves));
    if (!table->moves || !map_list_fixtures(map, &table->fixtures))
        return false;
    return compile_box(table, (Box){{0, 0}, {map->width - 1, map->height - 1}});
}

static bool update_fixtures(MoveTable *table, RowSpan span, Tiles *fresh)
{
    fresh->count = 0;
    for (Tile tile = span.first; tile <= span.last; tile++) {
        Feature feature = map_kind(table->map, tile)->feature;
        if (feature != FLOOR && feature != WALL && !array_push(fresh, tile))
            return false;
    }
    if (!array_reserve(&table->fixtures, fresh->count))
        return false;
    splice(table->fixtures.items, &table->fixtures.count, sizeof(Tile), span, fresh->items,
           fresh->count);
    return true;
}

Box move_table_affected(const Map *map, Box changed)
{
    return (Box){
        {MAX(changed.low.x - 1, 0), MAX(changed.low.y - 1, 0)},
        {MIN(changed.high.x + 1, map->width - 1), MIN(changed.high.y + 1, map->height - 1)}};
}

bool move_table_update(MoveTable *table, Box changed)
{
    table->traits = traits_of(table->map, table->rules);
    Tiles fresh = {0};
    bool ok = true;
    for (int y = changed.low.y; ok && y <= changed.high.y; y++)
        ok = update_fixtures(table, row_of(table->map, changed, y), &fresh);
    array_free(&fresh);
    return ok && compile_box(table, move_table_affected(table->map, changed));
}

size_t move_table_first_fixture(const MoveTable *table, Tile tile)
{
    return FIRST_FROM(&table->fixtures, tile);
}

size_t move_table_first_passage(const MoveTable *table, Tile tile)
{
    return FIRST_FROM(&table->passages, tile);
}

void move_table_free(MoveTable *table)
{
    free(table->moves);
    free(table->fixtures.items);
    free(table->passages.items);
    *table = (MoveTable){0};
}
