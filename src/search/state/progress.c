#include "search/state/progress.h"

static size_t width_of(const ProgressSet *set)
{
    return set->task->walker->mechanics->width;
}

static uint32_t intern(ProgressSet *set, const Walker *walker, uint32_t stage)
{
    const Tiles *vias = set->task->vias;
    while (stage < vias->count && vias->items[stage] == walker->at)
        stage++;
    size_t width = width_of(set);
    memcpy(set->key.items, walker->inventory, width * sizeof(Word));
    set->key.items[width] = stage;
    if (!array_reserve(&set->all, 1))
        return NOT_INTERNED;
    uint32_t number = interner_add_bytes(&set->keys, set->key.items, (width + 1) * sizeof(Word));
    if (number != set->all.count)
        return number;

    Progress progress = {stage, stage == vias->count, {NAN, NAN}};
    for (size_t i = 0; i < width; i++)
        progress.is_done &= !(set->collected.items[i] & ~walker->inventory[i]);
    set->all.items[set->all.count++] = progress;
    return number;
}

bool progress_begin(ProgressSet *set, const RouteTask *task)
{
    const Mechanics *mechanics = task->walker->mechanics;
    const Map *map = mechanics->map;
    set->task = task;
    set->all.count = set->loaded = 0;
    interner_clear(&set->keys);
    if (!walker_copy(&set->walker, task->walker) ||
        !array_reserve(&set->key, mechanics->width + 1) ||
        !array_reserve(&set->collected, mechanics->width))
        return false;
    memset(set->collected.items, 0, mechanics->width * sizeof(Word));
    for (size_t i = 0; task->collects && i < mechanics->tracked_keys.count; i++) {
        Tile tile = mechanics->tracked_keys.items[i];
        EACH_KIND(key, map, map_kind(map, tile))
            if (key->feature == KEY && task_collects(task, key->name))
                bits_set(set->collected.items, mechanics_key_bit(mechanics, key, tile));
    }
    return intern(set, task->walker, 0) != NOT_INTERNED;
}

void progress_free(ProgressSet *set)
{
    free(set->all.items);
    walker_free(&set->walker);
    interner_free(&set->keys);
    walker_free(&set->next);
    free(set->key.items);
    free(set->collected.items);
}

void progress_load(ProgressSet *set, uint32_t number)
{
    if (number != set->loaded)
        memcpy(set->walker.inventory, progress_inventory(set, number),
               width_of(set) * sizeof(Word));
    set->loaded = number;
}

uint32_t progress_on_tile(ProgressSet *set, Tile tile)
{
    if (!walker_copy(&set->next, &set->walker))
        return NOT_INTERNED;
    walker_start(&set->next, tile);
    return intern(set, &set->next, progress_loaded(set)->stage);
}

Walker *progress_try_step(ProgressSet *set, Tile from, Direction step)
{
    if (!walker_copy(&set->next, &set->walker))
        return NULL;
    set->next.at = from;
    if (set->task->ignores_doors)
        walker_start(&set->next, step_target(set->walker.mechanics->map, from, step));
    else
        walker_step(&set->next, step);
    return &set->next;
}

uint32_t progress_of(ProgressSet *set, const Walker *walker)
{
    return walker ? intern(set, walker, progress_loaded(set)->stage) : NOT_INTERNED;
}

typedef enum { BY_VIAS, BY_KEPT, BY_SWITCHES, BY_COUNTED, BY_SPENT, BY_COLLECTED, CAUSES } Cause;

#define HOLD_SOME "hold some keys from the start with " SETTING_HELD_KEYS

static const struct {
    const char *what;
    const char *remedy;
} CAUSE_TEXTS[] = {
    [BY_VIAS] = {"vias on a map of this size", "ask for the route in several parts"},
    [BY_KEPT] = {"keys that may be fetched in many orders",
                 HOLD_SOME ", or let several locks share a name"},
    [BY_SWITCHES] = {"switches that may be flipped in many orders",
                     "let several gates share a name, or read the needless switches as floor"},
    [BY_COUNTED] = {"keys to choose from for a door that needs several", HOLD_SOME},
    [BY_SPENT] = {"keys to choose from for the doors that spend them", HOLD_SOME},
    [BY_COLLECTED] = {"keys to collect in any order", "collect fewer of them"},
};

// `changed` is used up.
static void count_causes(const RouteTask *task, Word *changed, size_t counts[CAUSES])
{
    const Mechanics *mechanics = task->walker->mechanics;
    const Map *map = mechanics->map;
    for (Name name = 1; name <= (Name)map->name_count; name++) {
        counts[BY_KEPT] += mechanics->names[name].has_key && !mechanics_tracks(mechanics, name) &&
                           bits_test(changed, name - 1);
        counts[BY_SWITCHES] += task_heeds_switch(task, name) &&
                               bits_test(changed, mechanics->first_switch_bit + name - 1);
    }
    EACH(const Tile, tile, &mechanics->tracked_keys) {
        EACH_KIND(key, map, map_kind(map, *tile)) {
            if (key->feature != KEY || !mechanics_tracks(mechanics, key->name))
                continue;
            const NameUse *use = &mechanics->names[key->name];
            Cause cause = use->is_spent ? BY_SPENT : use->counter ? BY_COUNTED : BY_KEPT;
            size_t bit = mechanics_key_bit(mechanics, key, *tile);
            counts[task_collects(task, key->name) ? BY_COLLECTED : cause] +=
                bits_test(changed, bit);
            bits_clear(changed, bit);
        }
    }
}

bool progress_fail_over_budget(const ProgressSet *set, size_t most_states, Error *error)
{
    const RouteTask *task = set->task;
    Word *changed = set->key.items;
    memset(changed, 0, width_of(set) * sizeof(Word));
    for (uint32_t number = 0; number < set->all.count; number++)
        for (size_t i = 0; i < width_of(set); i++)
            changed[i] |= progress_inventory(set, number)[i] ^ task->walker->inventory[i];
    size_t counts[CAUSES] = {0};
    count_causes(task, changed, counts);

    // Each of the others may double the states, and a via only adds to them.
    Cause cause = BY_KEPT;
    for (Cause other = BY_KEPT; other < CAUSES; other++)
        cause = counts[other] > counts[cause] ? other : cause;
    counts[BY_VIAS] = task->vias->count;
    cause = (double)counts[BY_VIAS] >= exp2((double)counts[cause]) ? BY_VIAS : cause;
    return fail(error, ERROR_BUDGET,
                "the search is past its limit of %zu states, for it has met %zu %s; %s%s",
                most_states, counts[cause], CAUSE_TEXTS[cause].what,
                task->approximate ? ""
                                  : "add " SETTING_APPROXIMATE
                                    " for a route that may not be the cheapest, or ",
                CAUSE_TEXTS[cause].remedy);
}
