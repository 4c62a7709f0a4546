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

uint32_t walker_key_count(const Walker *walker, Name name)
{
    uint32_t counter = walker->mechanics->names[name].counter;
    return counter ? (uint32_t)walker->inventory[counter] : bits_test(walker->inventory, name - 1);
}

Name walker_start(Walker *walker, Tile at)
{
    const Kind *kind = map_kind(walker->mechanics->map, at);
    walker->at = at;
    if (kind->feature != KEY || walker_has_taken(walker, at))
        return NO_NAME;
    bits_set(walker->inventory, mechanics_key_bit(walker->mechanics, at));
    walker_give_key(walker, kind->name);
    return kind->name;
}

// `before` is the step's earlier door, whose keys are gone by the time that this one is met.
static ALWAYS_INLINE DoorMet meet(const Walker *walker, const Kind *kind, Tile from, Direction step,
                                  const DoorMet *before)
{
    if (!can_bar(kind))
        return (DoorMet){is_door(kind) ? kind : NULL, DOOR_UNLOCKED};
    if (kind->feature == GATE)
        return (DoorMet){kind, walker_has_flipped(walker, kind->name) != kind->open ? DOOR_OPENED
                                                                                    : DOOR_LOCKED};
    DoorMet met = {kind, DOOR_OPENED, walker_key_count(walker, kind->name)};
    if (before && before->spent && before->kind->name == kind->name)
        met.held -= before->spent;
    if (kind->spends &&
        bits_test(walker->inventory, mechanics_door_bit(walker->mechanics, from, step, !before)))
        return met;
    uint32_t needed = mechanics_keys_needed(walker->mechanics, kind);
    if (met.held < needed)
        met.state = DOOR_LOCKED;
    else if (kind->spends)
        met.spent = needed;
    return met;
}

static ALWAYS_INLINE void meet_doors(const Walker *walker, Tile from, Direction step,
                                     DoorMet met[2])
{
    const Map *map = walker->mechanics->map;
    met[0] = meet(walker, step_edge(map, from, step), from, step, NULL);
    met[1] = meet(walker, map_kind(map, step_target(map, from, step)), from, step, &met[0]);
}

const Kind *walker_barred_by(const Walker *walker, Tile from, Direction direction)
{
    DoorMet met[2];
    meet_doors(walker, from, direction, met);
    if (met[0].state == DOOR_LOCKED)
        return met[0].kind;
    return met[1].state == DOOR_LOCKED ? met[1].kind : NULL;
}

DoorOutlook walker_preview(const Walker *walker, Tile from, Direction direction)
{
    DoorMet met[2];
    meet_doors(walker, from, direction, met);
    if (met[0].state == DOOR_LOCKED || met[1].state == DOOR_LOCKED)
        return DOORS_BAR;
    return met[0].spent || met[1].spent ? DOORS_TAKE_KEYS : DOORS_OPEN;
}

bool walker_can_step(const Walker *walker, Direction direction)
{
    const Mechanics *mechanics = walker->mechanics;
    return !map_is_wall(mechanics->map, walker->at) &&
           rules_judge(mechanics->map, mechanics->rules, walker->at, direction) == STEP_LEGAL &&
           !walker_barred_by(walker, walker->at, direction);
}

static void pay(Walker *walker, DoorMet door, Direction step, bool on_edge)
{
    const Mechanics *mechanics = walker->mechanics;
    Word *count = &walker->inventory[mechanics->names[door.kind->name].counter];
    *count -= door.spent;
    if (*count == 0)
        bits_clear(walker->inventory, door.kind->name - 1);
    bits_set(walker->inventory, mechanics_door_bit(mechanics, walker->at, step, on_edge));
}

static void pass_doors(Walker *walker, Direction step, DoorMet met[2])
{
    meet_doors(walker, walker->at, step, met);
    for (size_t i = 0; i < 2; i++)
        if (met[i].spent)
            pay(walker, met[i], step, i == 0);
}

void walker_pay(Walker *walker, Tile from, Direction direction)
{
    walker->at = from;
    pass_doors(walker, direction, (DoorMet[2]){{0}});
}

StepEffect walker_step(Walker *walker, Direction direction)
{
    const Mechanics *mechanics = walker->mechanics;
    const Map *map = mechanics->map;
    StepEffect effect = {.cost = step_cost(map, mechanics->rules, walker->at, direction) +
                                 turn_cost(mechanics->rules, walker->heading, direction)};
    pass_doors(walker, direction, effect.doors);

    effect.taken = walker_start(walker, step_target(map, walker->at, direction));
    walker->heading = direction == USE ? walker->heading : direction;
    const Kind *entered = map_kind(map, walker->at);
    if (entered->feature == SWITCH) {
        walker_flip(walker, entered->name);
        effect.flipped = entered->name;
    }
    return effect;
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
