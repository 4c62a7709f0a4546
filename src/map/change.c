#include "map/change.h"

#include "map/links.h"
#include "map/traits.h"

// Compaction costs as much as a copy of the map, so it waits for this many kinds.
enum { SPARE_KINDS = 1024 };

// An edge's owner holds these two.
static const Direction OWNED_SIDES[] = {EAST, SOUTH};

MapEdit map_edit_of(Map *map)
{
    return (MapEdit){map, true, {.only_doors = true}};
}

static void widen(MapEdit *edit, Tile tile)
{
    Point at = map_point(edit->map, tile);
    if (!map_contains(edit->map, at))
        return;
    Box *box = &edit->delta.box;
    *box = edit->is_empty ? (Box){at, at}
                          : (Box){{MIN(box->low.x, at.x), MIN(box->low.y, at.y)},
                                  {MAX(box->high.x, at.x), MAX(box->high.y, at.y)}};
    edit->is_empty = false;
}

static bool is_fixture(const Kind *kind)
{
    return kind->feature != FLOOR && kind->feature != WALL;
}

static bool has_partner(const Kind *kind)
{
    return kind->feature >= LINK && kind->feature <= PORTAL;
}

// Whether some step may have become possible or cheaper, with every door open.
static bool opens_a_way(const Kind *before, const Kind *after)
{
    if (after->feature == WALL)
        return false;
    bool was_restricted = before->feature >= WARP && !(is_door(before) && is_door(after));
    return was_restricted || before->also || after->also || has_partner(after) ||
           after->cost < before->cost || after->toll < before->toll;
}

static void describe(MapDelta *delta, const Kind *before, const Kind *after)
{
    delta->only_doors &= is_door(before) && is_door(after) && !before->also && !after->also &&
                         before->cost == after->cost && before->toll == after->toll;
    delta->opens |= opens_a_way(before, after);
    delta->fixtures |= is_fixture(before) || is_fixture(after);
}

static void unpair(Map *map, const Kind *kind, Tile tile)
{
    Partners *partners = &map->partners.items[kind->name];
    if (kind->feature == LANDING) {
        partners->landing = 0;
    } else if (kind->feature == LINK) {
        partners->ends[0] = partners->ends[partners->ends[0] == tile];
        partners->ends[1] = 0;
    }
}

static bool pair(Map *map, const Kind *kind, Tile tile)
{
    while (map->partners.count <= kind->name)
        if (!array_push(&map->partners, (Partners){0}))
            return false;
    Partners *partners = &map->partners.items[kind->name];
    partners->has_warp |= kind->feature == WARP;
    if (kind->feature == LANDING)
        partners->landing = tile;
    else if (kind->feature == LINK)
        partners->ends[partners->ends[0] != 0] = tile;
    return true;
}

// With its cost, which a tile may have of its own.
static Kind kind_at(const Map *map, Tile tile)
{
    Kind kind = *map_kind(map, tile);
    kind.cost = map_cost(map, tile);
    return kind;
}

static bool paint_tile(MapEdit *edit, Tile tile, KindNumber number, const Kind *kind)
{
    Map *map = edit->map;
    Kind before = kind_at(map, tile);
    bool has_own_cost = number == KIND_OWN_COST;
    if (number == map_kind_number(map, tile) && (!has_own_cost || before.cost == kind->cost))
        return true;
    widen(edit, tile);
    describe(&edit->delta, &before, kind);
    EACH_KIND(old, map, &before)
        if (is_link_end(old, tile))
            unpair(map, old, tile);
    EACH_KIND(fresh, map, &map->kinds[number])
        if (is_link_end(fresh, tile) && !pair(map, fresh, tile))
            return false;
    return has_own_cost ? map_set_own_cost(map, tile, kind->cost) : map_set_tile(map, tile, number);
}

static bool paint_edge(MapEdit *edit, Tile tile, Direction side, KindNumber number)
{
    Map *map = edit->map;
    if (number == map_edge_number(map, tile, side))
        return true;
    if (!map_add_open_edges(map))
        return false;
    widen(edit, tile);
    widen(edit, map_step(map, tile, side));
    describe(&edit->delta, map_edge(map, tile, side), &map->kinds[number]);
    return map_set_edge(map, tile, side, number);
}

static bool announce(MapEditor *editor, const MapEdit *edit)
{
    editor->has_leftovers |= !edit->is_empty;
    return edit->is_empty || editor->listener(editor->context, edit->delta);
}

static bool mark_changed(MapEditor *editor, Tile tile)
{
    uint32_t word = tile / WORD_BITS;
    if (!editor->changed[word] && !array_push(&editor->changed_words, word))
        return false;
    bits_set(editor->changed, tile);
    return true;
}

static bool intern(Map *map, Kind *kind, const char *name, KindNumber *number, Error *error)
{
    if (feature_has_name(kind->feature) && !map_intern_name(map, span_of(name), &kind->name, error))
        return false;
    return map_intern_kind(map, *kind, number);
}

// A kind of one map as a number of another, which began as a copy of it or of its original.
static bool translate(const Map *from, Map *to, const Kind *kind, KindNumber *number)
{
    Error error;
    return map_import_kind(to, from, *kind, (Inset){0}, number, &error);
}

bool map_edit_copy(MapEdit *edit, const Map *from, Tile tile, bool seals)
{
    Kind kind = kind_at(from, tile);
    KindNumber number;
    if (!translate(from, edit->map, &kind, &number) || (seals && !map_seal(edit->map, &number)))
        return false;
    kind = seals ? edit->map->kinds[number] : kind;
    if (!paint_tile(edit, tile, number, &kind))
        return false;
    for (size_t i = 0; i < LENGTH(OWNED_SIDES); i++) {
        kind = *map_edge(from, tile, OWNED_SIDES[i]);
        number = KIND_BARE_EDGE;
        if (kind.feature != FLOOR && !translate(from, edit->map, &kind, &number))
            return false;
        if (!paint_edge(edit, tile, OWNED_SIDES[i], number))
            return false;
    }
    return true;
}

static bool copy_tile(MapEdit *edit, const Map *from, Tile tile)
{
    return map_edit_copy(edit, from, tile, false);
}

// Walls up a link or a landing that is to go, so that no name has one too many meanwhile.
static bool clear_link(MapEdit *edit, const Map *from, Tile tile)
{
    (void)from;
    return !(map_find(edit->map, tile, LINK) || map_find(edit->map, tile, LANDING)) ||
           paint_tile(edit, tile, KIND_WALL, &edit->map->kinds[KIND_WALL]);
}

// Makes the changed tiles of `to` what they are in `from`, a word of them at a time.
static bool copy_changed(MapEditor *editor, const Map *from, Map *to)
{
    bool (*const passes[])(MapEdit *, const Map *, Tile) = {clear_link, copy_tile};
    for (size_t pass = to->partners.count > 0 ? 0 : 1; pass < LENGTH(passes); pass++) {
        EACH(const uint32_t, word, &editor->changed_words) {
            MapEdit edit = map_edit_of(to);
            for (Word tiles = editor->changed[*word]; tiles;)
                if (!passes[pass](&edit, from, *word * WORD_BITS + word_take_lowest(&tiles)))
                    return false;
            if (to == editor->map && !announce(editor, &edit))
                return false;
        }
    }
    return true;
}

static bool reset(MapEditor *editor)
{
    if (!copy_changed(editor, &editor->original, editor->map))
        return false;
    EACH(const uint32_t, word, &editor->changed_words)
        editor->changed[*word] = 0;
    editor->changed_words.count = 0;
    return true;
}

static bool check_place(const Map *map, Box box, Error *error)
{
    Point outside = map_contains(map, box.low) ? box.high : box.low;
    return map_contains(map, outside) ||
           fail(error, ERROR_INPUT, "%d,%d is off the map, which runs from 0,0 to %d,%d", outside.x,
                outside.y, map->width - 1, map->height - 1);
}

static bool check_partners(const Map *map, const MapChange *change, Error *error)
{
    bool is_link = change->kind.feature == LINK;
    if (!is_link && change->kind.feature != LANDING)
        return true;
    Name name = map_find_name(map, span_of(change->name));
    Partners old = name < map->partners.count ? map->partners.items[name] : (Partners){0};
    Tile ends[] = {is_link ? old.ends[0] : old.landing, is_link ? old.ends[1] : 0};
    Box box = change->box;
    int count = (box.high.x - box.low.x + 1) * (box.high.y - box.low.y + 1);
    for (size_t i = 0; i < LENGTH(ends); i++)
        count += ends[i] && !map_change_covers(change, map_point(map, ends[i]));
    if (is_link && count > 2)
        return fail(error, ERROR_INPUT,
                    "the link '%s' would have %d ends, and a link has two; set an old end to floor "
                    "first, or use another name",
                    change->name, count);
    if (!is_link && count > 1)
        return fail(error, ERROR_INPUT,
                    "there would be %d landings named '%s', and a warp leads to one; set the old "
                    "one to floor first, or use another name",
                    count, change->name);
    return true;
}

static bool keep_original(MapEditor *editor)
{
    if (editor->changed)
        return true;
    map_free(&editor->original);
    if (!map_copy_grid(&editor->original, editor->map))
        return false;
    editor->kinds_in_use = editor->map->kind_count;
    editor->changed = bits_new(editor->map->size);
    return editor->changed != NULL;
}

static bool paint_box(MapEditor *editor, MapEdit *edit, Box box, KindNumber number,
                      const Kind *kind)
{
    for (int y = box.low.y; y <= box.high.y; y++) {
        for (int x = box.low.x; x <= box.high.x; x++) {
            Tile tile = map_tile(editor->map, (Point){x, y});
            if (!mark_changed(editor, tile) || !paint_tile(edit, tile, number, kind))
                return false;
        }
    }
    return true;
}

bool map_editor_apply(MapEditor *editor, const MapChange *change, Error *error)
{
    Map *map = editor->map;
    if (change->type == CHANGE_RESET)
        return reset(editor);
    if (!check_place(map, change->box, error) || !check_partners(map, change, error))
        return false;
    if (!keep_original(editor))
        return false;
    Kind kind = change->kind;
    KindNumber number = KIND_BARE_EDGE;
    bool opens_edge = change->type == CHANGE_EDGE && kind.feature == FLOOR;
    if (!opens_edge && !intern(map, &kind, change->name, &number, error))
        return false;

    MapEdit edit = map_edit_of(map);
    Tile tile = map_tile(map, change->box.low);
    bool painted = change->type == CHANGE_TILES
                       ? paint_box(editor, &edit, change->box, number, &kind)
                       : mark_changed(editor, map_edge_owner(map, tile, change->side)) &&
                             paint_edge(&edit, tile, change->side, number);
    return painted && announce(editor, &edit);
}

void map_editor_free(MapEditor *editor)
{
    map_free(&editor->original);
    free(editor->changed);
    free(editor->changed_words.items);
    *editor = (MapEditor){0};
}

void map_change_note(const Map *map, const MapChange *change, Place place, Notes *notes)
{
    Feature feature = change->kind.feature;
    if ((feature == LINK || feature == WARP) && !map_partner(map, map_tile(map, change->box.low)))
        note_at(notes, place, "the %s '%s' leads nowhere until its %s is set",
                feature == LINK ? "link" : "warp", change->name,
                feature == LINK ? "other end" : "landing");
}

bool map_editor_must_compact(const MapEditor *editor)
{
    const Map *map = editor->map;
    return editor->has_leftovers && (map->name_count == MAX_NAMES ||
                                     map->kind_count > 2 * editor->kinds_in_use + SPARE_KINDS);
}

bool map_editor_compact(MapEditor *editor, bool *compacted)
{
    *compacted = false;
    if (!editor->has_leftovers)
        return true;
    Map *map = editor->map;
    Map fresh;
    if (!map_copy_grid(&fresh, &editor->original) || !copy_changed(editor, map, &fresh)) {
        map_free(&fresh);
        return false;
    }
    // Doors come and go all the time, and cost little.
    unsigned changed_traits =
        traits_of(map, (Rules){0}).flags ^ traits_of(&fresh, (Rules){0}).flags;
    *compacted = (changed_traits & ~(unsigned)TRAIT_HAS_LOCKS) ||
                 (map_editor_must_compact(editor) && fresh.kind_count < map->kind_count);
    editor->kinds_in_use = fresh.kind_count;
    if (*compacted) {
        Map old = *map;
        *map = fresh;
        map->starts = old.starts;
        map->goals = old.goals;
        fresh = old;
        fresh.starts = fresh.goals = (Points){0};
    }
    map_free(&fresh);
    editor->has_leftovers = false;
    return true;
}
