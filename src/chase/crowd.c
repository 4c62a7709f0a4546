#include "chase/crowd.h"

#include "map/atlas.h"

typedef enum {
    UNDECIDED,
    DECIDING,
    MOVED,
    WAITS, // for a rest, its own or another's, or for a tile that has just been taken
    STUCK,
} Turn;

// A mark is the direction in which a search came to a tile, and these.
enum { DIRECTION_BITS = 15, SEEN = 16, ON_PLAN = 32 };

typedef enum {
    OFF_THE_PLAN, // a free tile that is not marked
    BACK_ON_PLAN, // a marked tile
    A_JUNCTION,   // a tile with two free ones beyond it
} Aim;

bool crowd_init(Crowd *crowd, Error *error)
{
    crowd->occupants = memory_zeroed(crowd->map->size, sizeof *crowd->occupants);
    crowd->marks = memory_zeroed(crowd->map->size, 1);
    crowd->turns = memory_alloc(crowd->count, 1);
    crowd->ranked = memory_alloc(crowd->count, sizeof(Pursuer *));
    if (!crowd->occupants || !crowd->marks || !crowd->turns || !crowd->ranked)
        return false;
    for (uint32_t i = 0; i < crowd->count; i++) {
        const Agent *agent = &crowd->pursuers[i].agent;
        if (crowd->occupants[agent->walker.at])
            return fail(error, ERROR_INPUT,
                        "two pursuers start at %s; move one, or leave out " SETTING_NO_OVERLAP,
                        atlas_text(crowd->map->atlas, agent->at).text);
        crowd->occupants[agent->walker.at] = i + 1;
    }
    return true;
}

void crowd_free(Crowd *crowd)
{
    free(crowd->occupants);
    free(crowd->ranked);
    free(crowd->turns);
    free(crowd->marks);
    free(crowd->marked.items);
    free(crowd->queue.items);
    free(crowd->way.items);
}

static Pursuer *occupant_of(const Crowd *crowd, Tile tile)
{
    return crowd->occupants[tile] ? &crowd->pursuers[crowd->occupants[tile] - 1] : NULL;
}

static uint8_t *turn_of(const Crowd *crowd, const Pursuer *pursuer)
{
    return &crowd->turns[pursuer - crowd->pursuers];
}

static void mark(Crowd *crowd, Tile tile, unsigned bits)
{
    if (array_push(&crowd->marked, tile))
        crowd->marks[tile] |= (uint8_t)bits;
    else
        crowd->failed = true;
}

static void clear_marks(Crowd *crowd)
{
    while (crowd->marked.count > 0)
        crowd->marks[crowd->marked.items[--crowd->marked.count]] = 0;
}

// Whether a pursuer could step from a tile, and neither spend a key, flip a switch nor be sent
// away.
static bool is_harmless(const Crowd *crowd, const Pursuer *pursuer, Tile from, Direction step)
{
    Walker walker = pursuer->agent.walker;
    walker.in_portal &= from == walker.at;
    walker.at = from;
    if (step == USE || !walker_can_step(&walker, step) ||
        walker_preview(&walker, from, step) != DOORS_OPEN)
        return false;
    Tile to = map_step(crowd->map, from, step);
    return !map_find(crowd->map, to, SWITCH) && !map_find(crowd->map, to, WARP) &&
           !map_find(crowd->map, to, PORTAL);
}

// Marks the tiles of a pursuer's plan; with `to_rejoin`, those that it could go straight to without
// missing anything.
static void mark_plan(Crowd *crowd, const Pursuer *pursuer, bool to_rejoin)
{
    Tile tile = pursuer->agent.walker.at;
    for (size_t i = pursuer->walked; i < pursuer->plan.path.count && !map_is_wall(crowd->map, tile);
         i++) {
        Direction step = pursuer->plan.path.items[i];
        if (to_rejoin && !is_harmless(crowd, pursuer, tile, step))
            return;
        tile = step_target(crowd->map, tile, step);
        mark(crowd, tile, ON_PLAN);
        if (to_rejoin && map_find(crowd->map, tile, KEY))
            return;
    }
}

// Only one that is going round may take a step of no return. One that is making way cannot go
// through those who have had their turn.
static bool can_enter(const Crowd *crowd, Tile tile, Aim aim)
{
    const Pursuer *occupant = occupant_of(crowd, tile);
    Turn turn = occupant ? *turn_of(crowd, occupant) : UNDECIDED;
    return !(crowd->marks[tile] & SEEN) && turn != STUCK &&
           (turn != DECIDING || aim == A_JUNCTION) &&
           (aim == BACK_ON_PLAN || !map_find(crowd->map, tile, ONEWAY));
}

// Breadth first from a pursuer. Returns the tile that it aimed at, or 0. The tiles beyond a
// junction are the last two in the queue.
static Tile search(Crowd *crowd, const Pursuer *pursuer, Aim aim)
{
    Tiles *queue = &crowd->queue;
    queue->count = 0;
    mark(crowd, pursuer->agent.walker.at, SEEN);
    crowd->failed |= !array_push(queue, pursuer->agent.walker.at);
    for (size_t i = 0; i < queue->count && !crowd->failed; i++) {
        Tile tile = queue->items[i];
        size_t free_tiles = 0;
        for (unsigned n = 0; n < DIRECTION_COUNT; n++) {
            Direction step = 2 * n % DIRECTION_COUNT + n / 4; // straight steps first
            Tile next = map_step(crowd->map, tile, step);
            if (!can_enter(crowd, next, aim) || !is_harmless(crowd, pursuer, tile, step))
                continue;
            mark(crowd, next, SEEN | step);
            crowd->failed |= !array_push(queue, next);
            free_tiles = crowd->occupants[next] ? 0 : free_tiles + 1;
            bool on_plan = crowd->marks[next] & ON_PLAN;
            if (aim == A_JUNCTION ? i > 0 && free_tiles == 2
                                  : free_tiles && on_plan == (aim == BACK_ON_PLAN))
                return crowd->failed ? 0 : next;
        }
    }
    return 0;
}

// Sets `way` to the last search's steps between two tiles. False if it did not pass the first.
static bool trace(Crowd *crowd, Tile from, Tile to)
{
    crowd->way.count = 0;
    while (to && to != from && to != crowd->queue.items[0]) {
        Direction step = crowd->marks[to] & DIRECTION_BITS;
        crowd->failed |= !array_push(&crowd->way, (uint8_t)step);
        to = map_step(crowd->map, to, opposite(step));
    }
    path_reverse_from(&crowd->way, 0);
    return to == from && !crowd->failed;
}

// Makes `way` a pursuer's plan, until it has been walked.
static void start_detour(Crowd *crowd, Pursuer *pursuer)
{
    Path old = pursuer->plan.path;
    pursuer->plan.path = crowd->way;
    pursuer->plan.from = pursuer->agent.at;
    pursuer->walked = 0;
    pursuer->is_on_detour = true;
    crowd->way = old;
}

static void abandon_plan(Crowd *crowd, Pursuer *pursuer)
{
    crowd->way.count = 0;
    start_detour(crowd, pursuer);
    pursuer->lets_by = NULL;
}

static Turn take_step(Crowd *crowd, Pursuer *pursuer, Direction step)
{
    Agent *agent = &pursuer->agent;
    crowd->occupants[agent->walker.at] = 0;
    crowd->failed |= !agent_step(agent, step);
    crowd->occupants[agent->walker.at] = (uint32_t)(pursuer - crowd->pursuers) + 1;
    pursuer->stuck_for = 0;
    return MOVED;
}

static Turn take_turn(Crowd *crowd, Pursuer *pursuer, const Pursuer *pusher);

// Has a tile cleared, and returns MOVED if it is then free. Without a pusher, nobody leaves its
// plan.
static Turn clear_tile(Crowd *crowd, Tile tile, const Pursuer *pusher)
{
    Pursuer *occupant = occupant_of(crowd, tile);
    if (!occupant)
        return MOVED;
    Turn turn = *turn_of(crowd, occupant);
    turn = turn == UNDECIDED ? take_turn(crowd, occupant, pusher) : turn;
    return turn == MOVED && crowd->occupants[tile] ? WAITS : turn;
}

// A step towards the nearest tile off the pusher's plan. Those who fail to move are not asked
// again.
static Turn make_way(Crowd *crowd, Pursuer *pursuer, const Pursuer *pusher)
{
    Tile at = pursuer->agent.walker.at;
    for (;;) {
        mark_plan(crowd, pusher, false);
        bool found = trace(crowd, at, search(crowd, pursuer, OFF_THE_PLAN));
        clear_marks(crowd);
        if (!found)
            return STUCK;
        Direction step = crowd->way.items[0];
        Turn turn = clear_tile(crowd, map_step(crowd->map, at, step), pusher);
        if (turn == WAITS)
            return WAITS;
        if (turn == MOVED) {
            take_step(crowd, pursuer, step);
            abandon_plan(crowd, pursuer);
            return MOVED;
        }
    }
}

// Returns DECIDING if its way leads into one who is waiting for it to move.
static Turn follow_plan(Crowd *crowd, Pursuer *pursuer, bool pushes)
{
    if (!pursuer_can_go_on(pursuer))
        return DECIDING;
    Direction step = pursuer->plan.path.items[pursuer->walked];
    Turn turn = clear_tile(crowd, step_target(crowd->map, pursuer->agent.walker.at, step),
                           pushes ? pursuer : NULL);
    if (turn != MOVED)
        return turn;
    pursuer->walked++;
    return take_step(crowd, pursuer, step);
}

static Turn take_turn(Crowd *crowd, Pursuer *pursuer, const Pursuer *pusher)
{
    *turn_of(crowd, pursuer) = DECIDING;
    Turn turn = follow_plan(crowd, pursuer, pusher != NULL);
    if (turn == DECIDING || turn == STUCK)
        turn = pusher ? make_way(crowd, pursuer, pusher) : STUCK;
    *turn_of(crowd, pursuer) = (uint8_t)turn;
    return turn;
}

static bool go_round(Crowd *crowd, Pursuer *pursuer)
{
    mark_plan(crowd, pursuer, true);
    bool found = crowd->marked.count > 1 &&
                 trace(crowd, pursuer->agent.walker.at, search(crowd, pursuer, BACK_ON_PLAN));
    clear_marks(crowd);
    if (found)
        start_detour(crowd, pursuer);
    return found;
}

// The two go back to a junction and take a branch each, after which the first is in front.
static void back_out(Crowd *crowd, Pursuer *pursuer, Pursuer *blocker)
{
    if (search(crowd, blocker, A_JUNCTION)) {
        const Tile *branches = &array_last(&crowd->queue) - 1;
        Direction step = crowd->marks[branches[1]] & DIRECTION_BITS;
        bool own =
            is_harmless(crowd, pursuer, map_step(crowd->map, branches[1], opposite(step)), step);
        if (trace(crowd, pursuer->agent.walker.at, branches[own])) {
            start_detour(crowd, pursuer);
            pursuer->lets_by = blocker;
            if (trace(crowd, blocker->agent.walker.at, branches[!own]))
                start_detour(crowd, blocker);
        }
    }
    clear_marks(crowd);
}

// The searches for a way past can cover the map, so they come less often the longer it is stuck.
static void lead(Crowd *crowd, Pursuer *pursuer)
{
    Direction step = pursuer->plan.path.items[pursuer->walked];
    Pursuer *blocker = occupant_of(crowd, step_target(crowd->map, pursuer->agent.walker.at, step));
    bool outranks = blocker && *turn_of(crowd, blocker) == UNDECIDED;
    *turn_of(crowd, pursuer) = DECIDING;
    Turn turn = follow_plan(crowd, pursuer, true);
    if (turn == STUCK && pursuer->is_on_detour) {
        abandon_plan(crowd, pursuer);
    } else if (turn == STUCK && ++pursuer->stuck_for &&
               (pursuer->stuck_for & (pursuer->stuck_for - 1)) == 0) {
        if (!go_round(crowd, pursuer) && outranks)
            back_out(crowd, pursuer, blocker);
    }
    *turn_of(crowd, pursuer) =
        (uint8_t)(turn == MOVED || (turn == STUCK && !pursuer->is_on_detour) ? turn : WAITS);
}

static int rank_order(const void *first, const void *second)
{
    const Pursuer *a = *(Pursuer *const *)first;
    const Pursuer *b = *(Pursuer *const *)second;
    if (a->fewest_steps != b->fewest_steps)
        return a->fewest_steps < b->fewest_steps ? -1 : 1;
    return (a > b) - (a < b);
}

bool crowd_move(Crowd *crowd)
{
    Pursuer **ranked = crowd->ranked;
    for (size_t i = 0; i < crowd->count; i++) {
        Pursuer *pursuer = ranked[i] = &crowd->pursuers[i];
        *turn_of(crowd, pursuer) = pursuer->is_ready ? UNDECIDED : WAITS;
        if (pursuer->plan.status == REACHED && !pursuer->is_on_detour)
            pursuer->fewest_steps =
                MIN(pursuer->fewest_steps, pursuer->plan.path.count - pursuer->walked);
    }
    qsort(ranked, crowd->count, sizeof(Pursuer *), rank_order);
    for (size_t i = 0; i < crowd->count; i++)
        if (*turn_of(crowd, ranked[i]) == UNDECIDED && pursuer_can_go_on(ranked[i]) &&
            (ranked[i]->plan.status == REACHED || ranked[i]->is_on_detour))
            lead(crowd, ranked[i]);
    for (size_t i = 0; i < crowd->count; i++)
        if (*turn_of(crowd, ranked[i]) == UNDECIDED)
            take_turn(crowd, ranked[i], NULL);
    return !crowd->failed;
}
