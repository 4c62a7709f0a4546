#include "map/walker.h"

static bool make_room(Walker *walker, const Mechanics *mechanics)
{
    walker->mechanics = mechanics;
    return walker->room >= mechanics->width ||
           array_grow(&walker->inventory, &walker->room, mechanics->width, sizeof(Word));
}

bool walker_init(Walker *walker, const Mechanics *mechanics, const Names *held)
{
    if (!make_room(walker, mechanics))
        return false;
    walker->at = 0;
    walker->in_portal = false;
    walker->heading = mechanics->rules.has_facing ? mechanics->rules.facing : NO_HEADING;
    memset(walker->inventory, 0, mechanics->width * sizeof(Word));
    for (size_t i = 0; held && i < held->count; i++)
        walker_give_key(walker, held->items[i]);
    return true;
}

bool walker_copy(Walker *copy, const Walker *walker)
{
    if (!make_room(copy, walker->mechanics))
        return false;
    copy->at = walker->at;
    copy->heading = walker->heading;
    copy->in_portal = walker->in_portal;
    memcpy(copy->inventory, walker->inventory, walker->mechanics->width * sizeof(Word));
    return true;
}

void walker_free(Walker *walker)
{
    free(walker->inventory);
    *walker = (Walker){0};
}

bool walker_same_inventory(const Walker *walker, const Walker *other)
{
    if (walker->mechanics != other->mechanics)
        return false;
    size_t size = walker->mechanics->width * sizeof(Word);
    return memcmp(walker->inventory, other->inventory, size) == 0;
}

void walker_give_key(Walker *walker, Name name)
{
    uint32_t counter = walker->mechanics->names[name].counter;
    bits_set(walker->inventory, name - 1);
    if (counter)
        walker->inventory[counter]++;
}

void walker_take_key(Walker *walker, const Kind *key, Tile tile)
{
    bits_set(walker->inventory, mechanics_key_bit(walker->mechanics, key, tile));
    walker_give_key(walker, key->name);
}

uint32_t walker_key_count(const Walker *walker, Name name)
{
    uint32_t counter = walker->mechanics->names[name].counter;
    return counter ? (uint32_t)walker->inventory[counter] : bits_test(walker->inventory, name - 1);
}

// `met` is NULL, or has room.
static void note(Encounters *met, Encounter encounter)
{
    if (met)
        met->items[met->count++] = encounter;
}

static void stand(Walker *walker, Tile at, Encounters *met)
{
    const Map *map = walker->mechanics->map;
    walker->at = at;
    walker->in_portal = false;
    EACH_KIND(key, map, map_kind(map, at)) {
        if (key->feature != KEY || walker_has_taken(walker, key, at))
            continue;
        walker_take_key(walker, key, at);
        note(met, (Encounter){key});
    }
}

void walker_start(Walker *walker, Tile at)
{
    stand(walker, at, NULL);
}

const Kind *walker_has_yet_to_collect(const Walker *walker, Tile tile)
{
    const Mechanics *mechanics = walker->mechanics;
    EACH_KIND(key, mechanics->map, map_kind(mechanics->map, tile))
        if (key->feature == KEY && mechanics->names[key->name].is_collected &&
            !walker_has_taken(walker, key, tile))
            return key;
    return NULL;
}

// One of the doors on a step: first come those on its edge, then those on the tile that it enters.
typedef struct {
    const Kind *kind; // NULL after the last
    Tile tile;
    Direction side; // NO_HEADING on the tile
} StepDoor;

// Moves on to the first door at or after this one.
static ALWAYS_INLINE StepDoor find_door(const Map *map, StepDoor door)
{
    if (door.kind && is_door(door.kind))
        return door;
    if (door.side == NO_HEADING)
        return (StepDoor){0};
    const Kind *entry = step_entry(map, door.tile, door.side);
    return (StepDoor){is_door(entry) ? entry : NULL, map_step(map, door.tile, door.side),
                      NO_HEADING};
}

static ALWAYS_INLINE StepDoor first_door(const Map *map, Tile from, Direction step)
{
    return find_door(map, (StepDoor){step_edge(map, from, step), from, step});
}

static ALWAYS_INLINE StepDoor next_door(const Map *map, StepDoor door)
{
    door.kind = map_next_kind(map, door.kind);
    return find_door(map, door);
}

static size_t paid_bit(const Walker *walker, StepDoor door)
{
    return mechanics_door_bit(walker->mechanics, door.kind, door.tile, door.side);
}

// `gone` of the walker's keys for this door will have been spent by the time that it gets there.
static ALWAYS_INLINE Encounter meet(const Walker *walker, StepDoor door, uint32_t gone)
{
    const Kind *kind = door.kind;
    Encounter met = {kind, door.side != NO_HEADING, can_bar(kind) ? DOOR_OPENED : DOOR_UNLOCKED};
    if (kind->feature == GATE && walker_has_flipped(walker, kind->name) == kind->open)
        met.state = DOOR_LOCKED;
    if (kind->feature != LOCK)
        return met;
    met.held = walker_key_count(walker, kind->name) - gone;
    if (kind->spends && bits_test(walker->inventory, paid_bit(walker, door)))
        return met;
    uint32_t needed = mechanics_keys_needed(walker->mechanics, kind);
    if (met.held < needed)
        met.state = DOOR_LOCKED;
    else if (kind->spends)
        met.spent = needed;
    return met;
}

// The keys for `door` that the earlier doors of its step take.
static uint32_t spent_before(const Walker *walker, StepDoor first, StepDoor door)
{
    uint32_t spent = 0;
    for (; first.kind && (first.kind != door.kind || first.side != door.side);
         first = next_door(walker->mechanics->map, first))
        if (first.kind->name == door.kind->name)
            spent += meet(walker, first, spent).spent;
    return spent;
}

// Returns the first door that bars the step, or NULL.
static const Kind *try_doors(const Walker *walker, Tile from, Direction step, bool *spends)
{
    const Map *map = walker->mechanics->map;
    StepDoor first = first_door(map, from, step);
    for (StepDoor door = first; door.kind; door = next_door(map, door)) {
        Encounter met = meet(walker, door, *spends ? spent_before(walker, first, door) : 0);
        if (met.state == DOOR_LOCKED)
            return door.kind;
        *spends |= met.spent > 0;
    }
    return NULL;
}

const Kind *walker_barred_by(const Walker *walker, Tile from, Direction direction)
{
    return try_doors(walker, from, direction, &(bool){false});
}

DoorOutlook walker_preview(const Walker *walker, Tile from, Direction direction)
{
    bool spends = false;
    if (try_doors(walker, from, direction, &spends))
        return DOORS_BAR;
    return spends ? DOORS_TAKE_KEYS : DOORS_OPEN;
}

StepVerdict walker_judge(const Walker *walker, Direction direction)
{
    const Mechanics *mechanics = walker->mechanics;
    if (walker->in_portal && direction != USE)
        return STEP_OFF_PORTAL;
    if (direction != USE && map_find(mechanics->map, walker->at, WARP))
        return STEP_OFF_WARP;
    if (!walker->in_portal && direction == USE && map_find(mechanics->map, walker->at, PORTAL))
        return STEP_BACK_THROUGH_PORTAL;
    return rules_judge(mechanics->map, mechanics->rules, walker->at, direction);
}

bool walker_can_step(const Walker *walker, Direction direction)
{
    return !map_is_wall(walker->mechanics->map, walker->at) &&
           walker_judge(walker, direction) == STEP_LEGAL &&
           !walker_barred_by(walker, walker->at, direction);
}

static void pass_doors(Walker *walker, Direction step, Encounters *met)
{
    const Mechanics *mechanics = walker->mechanics;
    const Map *map = mechanics->map;
    for (StepDoor door = first_door(map, walker->at, step); door.kind;
         door = next_door(map, door)) {
        Encounter passed = meet(walker, door, 0);
        note(met, passed);
        if (!passed.spent)
            continue;
        Word *count = &walker->inventory[mechanics->names[door.kind->name].counter];
        *count -= passed.spent;
        if (*count == 0)
            bits_clear(walker->inventory, door.kind->name - 1);
        bits_set(walker->inventory, paid_bit(walker, door));
    }
}

void walker_pay(Walker *walker, Tile from, Direction direction)
{
    walker->at = from;
    pass_doors(walker, direction, NULL);
}

static double take_step(Walker *walker, Direction direction, Encounters *met)
{
    const Map *map = walker->mechanics->map;
    Rules rules = walker->mechanics->rules;
    Tile from = walker->at;
    double cost =
        step_cost(map, rules, from, direction) + turn_cost(rules, walker->heading, direction);
    pass_doors(walker, direction, met);
    stand(walker, step_target(map, from, direction), met);
    walker->heading = direction == USE ? walker->heading : direction;
    walker->in_portal = step_sets_off_portal(map, from, direction);
    EACH_KIND(lever, map, map_kind(map, walker->at)) {
        if (lever->feature == SWITCH && step_flips(map, from, lever)) {
            walker_flip(walker, lever->name);
            note(met, (Encounter){lever});
        }
    }
    return cost;
}

double walker_step(Walker *walker, Direction direction)
{
    return take_step(walker, direction, NULL);
}

static size_t chain_length(const Map *map, const Kind *first)
{
    size_t length = 0;
    EACH_KIND(kind, map, first)
        length++;
    return length;
}

bool walker_start_noting(Walker *walker, Tile at, Encounters *met)
{
    const Map *map = walker->mechanics->map;
    met->count = 0;
    if (!array_reserve(met, chain_length(map, map_kind(map, at))))
        return false;
    stand(walker, at, met);
    return true;
}

bool walker_step_noting(Walker *walker, Direction direction, Encounters *met, double *cost)
{
    const Map *map = walker->mechanics->map;
    size_t most = chain_length(map, step_edge(map, walker->at, direction)) +
                  chain_length(map, map_kind(map, step_target(map, walker->at, direction)));
    met->count = 0;
    if (!array_reserve(met, most))
        return false;
    *cost = take_step(walker, direction, met);
    return true;
}

size_t walker_cross_floor(Walker *walker, const uint8_t *steps, size_t count, double *cost)
{
    const Map *map = walker->mechanics->map;
    Rules rules = walker->mechanics->rules;
    Tile at = walker->at;
    double sum = *cost;
    // Where a step's cost follows from the kind that it enters, the last one is remembered.
    bool goes_by_kind = !map->east_edges && rules.step_cost != COST_MEAN;
    int last_kinds[2] = {-1, -1}; // straight and diagonal
    double last_costs[2] = {0};
    size_t taken = 0;
    for (; taken < count && steps[taken] != USE && rules.turn_cost == 0; taken++) {
        Direction step = steps[taken];
        Tile next = map_step(map, at, step);
        int kind = map->tiles[next];
        if (kind != last_kinds[is_diagonal(step)]) {
            if (map_kind(map, next)->feature != FLOOR || step_edge(map, at, step)->feature != FLOOR)
                break;
            last_kinds[is_diagonal(step)] = goes_by_kind && kind >= FIRST_FREE_KIND ? kind : -1;
            last_costs[is_diagonal(step)] = step_cost(map, rules, at, step);
        }
        sum += last_costs[is_diagonal(step)];
        at = next;
    }
    walker->at = at;
    walker->heading = taken ? steps[taken - 1] : walker->heading;
    *cost = sum;
    return taken;
}
