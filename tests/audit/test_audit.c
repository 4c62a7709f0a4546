// Each kind of finding against brute force over tiles and key sets.
#include "audit/audit.h"
#include "plan/walk.h"
#include "support/model.h"
#include "support/test.h"

enum { MOST_TILES = 64, MOST_LOCKS = 10 };

// The model's own idea of a door: the tiles or the edge that it is made of.
typedef struct {
    Point at;
    Kind *parts[MOST_TILES];
    int part_count;
    Point beside[4 * MOST_TILES];
    int beside_count;
    Point inside[2];
} ModelDoor;

typedef struct {
    int number;
    Model model;
    Map map;
    Point start;
    Points goals;
    Audit audit;
    ModelDoor doors[3 * MOST_TILES];
    int door_count;
    ModelCosts with_keys;
    ModelCosts locks_open;
    ModelCosts past_no_lock;
} Trial;

static int count_findings(const Trial *trial, FindingKind kind, const Point *at)
{
    int count = 0;
    EACH(const Finding, finding, &trial->audit.findings)
        count += finding->kind == kind && (!at || point_equals(finding->at, *at));
    return count;
}

static bool alike(const Kind *a, const Kind *b)
{
    return a->feature == b->feature && a->name == b->name && a->cost == b->cost &&
           a->toll == b->toll;
}

static bool joined(Model *model, Point at, Point next)
{
    return model_holds(model, next) && model_tile(model, next)->feature != WALL &&
           model_edge(model, at, next)->feature != WALL;
}

static void gather(Model *model, Point at, bool *taken, ModelDoor *door)
{
    taken[at.y * model->width + at.x] = true;
    door->parts[door->part_count++] = &model->tiles[at.y * model->width + at.x];
    for (Direction side = NORTH; side <= NORTHWEST; side += 2) {
        Point next = point_step(at, side);
        if (!joined(model, at, next))
            continue;
        if (!alike(model_tile(model, next), door->parts[0]))
            door->beside[door->beside_count++] = next;
        else if (!taken[next.y * model->width + next.x])
            gather(model, next, taken, door);
    }
}

// Keys are gathered like doors, since a patch of them is reported once too.
static void list_doors_and_keys(Trial *trial)
{
    Model *model = &trial->model;
    bool taken[MOST_TILES] = {0};
    trial->door_count = 0;
    for (int i = 0; i < model->width * model->height; i++) {
        Point at = {i % model->width, i / model->width};
        if (!taken[i] && (is_door(&model->tiles[i]) || model->tiles[i].feature == KEY)) {
            trial->doors[trial->door_count] = (ModelDoor){at, .inside = {at, at}};
            gather(model, at, taken, &trial->doors[trial->door_count++]);
        }
        for (Direction side = EAST; side <= SOUTH; side += 2) {
            Point ends[] = {at, point_step(at, side)};
            if (!model_holds(model, ends[1]) || !is_door(model_edge(model, at, ends[1])))
                continue;
            ModelDoor *door = &trial->doors[trial->door_count++];
            *door = (ModelDoor){at, {model_edge(model, at, ends[1])}, 1, .inside = {at, ends[1]}};
            for (int end = 0; end < 2; end++)
                if (model_tile(model, ends[end])->feature != WALL)
                    door->beside[door->beside_count++] = ends[end];
        }
    }
}

static bool has_two_sides(Model *model, const ModelDoor *door)
{
    if (!point_equals(door->inside[0], door->inside[1]) || door->beside_count == 0)
        return door->beside_count == 2;
    bool first_side[4 * MOST_TILES] = {true};
    for (int pass = 0; pass < door->beside_count; pass++) {
        for (int i = 0; i < door->beside_count * door->beside_count; i++) {
            Point a = door->beside[i / door->beside_count];
            Point b = door->beside[i % door->beside_count];
            if (first_side[i / door->beside_count] &&
                (point_equals(a, b) || (squared_distance(a, b) == 1 && joined(model, a, b))))
                first_side[i % door->beside_count] = true;
        }
    }
    return memchr(first_side, false, (size_t)door->beside_count) != NULL;
}

static bool gets_to(const Trial *trial, const ModelCosts *costs, Point point)
{
    return model_cost_to(&trial->model, costs, point) < INFINITY;
}

static bool applies(Trial *trial, FindingKind kind, const ModelDoor *door)
{
    const Kind *part = door->parts[0];
    bool holds = part->feature == LOCK;
    switch (kind) {
    case FINDING_LOCK_WITHOUT_KEY:
        for (int i = 0; i < trial->door_count; i++)
            holds &= key_given(trial->doors[i].parts[0]) != key_needed(part);
        return holds && !(trial->model.held & key_needed(part));
    case FINDING_KEY_OUT_OF_REACH:
        return part->feature == KEY && !gets_to(trial, &trial->with_keys, door->at);
    case FINDING_LOCK_BYPASSED:
        for (int i = 0; i < door->beside_count; i++)
            holds &= gets_to(trial, &trial->past_no_lock, door->beside[i]);
        return holds && has_two_sides(&trial->model, door);
    case FINDING_DOOR_TO_NOWHERE:
        return part->feature != KEY && !has_two_sides(&trial->model, door);
    default:
        return !gets_to(trial, &trial->locks_open, door->inside[0]) &&
               !gets_to(trial, &trial->locks_open, door->inside[1]);
    }
}

static void check_doors_and_keys(Trial *trial)
{
    for (FindingKind kind = FINDING_LOCK_WITHOUT_KEY; kind <= FINDING_SEALED_AREA; kind++) {
        int expected = 0;
        for (const ModelDoor *door = trial->doors; door < trial->doors + trial->door_count;
             door++) {
            expected += applies(trial, kind, door);
            REQUIRE(!applies(trial, kind, door) || count_findings(trial, kind, &door->at) > 0,
                    "map %d: no %s at %d,%d", trial->number, finding_kind_name(kind), door->at.x,
                    door->at.y);
        }
        REQUIRE(count_findings(trial, kind, NULL) == expected, "map %d: too many of %s",
                trial->number, finding_kind_name(kind));
    }
}

static bool wins_from(const Trial *trial, Point start, KeySet keys)
{
    static ModelCosts costs;
    model_flood(&trial->model, start, keys, true, NULL, &costs);
    return model_cost_to_any(&trial->model, &costs, &trial->goals) < INFINITY;
}

static bool wins_unlocking(Trial *trial, ModelDoor **locks, unsigned set)
{
    for (unsigned i = 0; set >> i; i++)
        for (int part = 0; set >> i & 1 && part < locks[i]->part_count; part++)
            locks[i]->parts[part]->feature = DOOR;
    bool wins = wins_from(trial, trial->start, trial->model.held);
    for (unsigned i = 0; set >> i; i++)
        for (int part = 0; part < locks[i]->part_count; part++)
            locks[i]->parts[part]->feature = LOCK;
    return wins;
}

static void check_locked_out(Trial *trial, const Finding *finding)
{
    ModelDoor *locks[3 * MOST_TILES];
    unsigned count = 0;
    for (int i = 0; i < trial->door_count; i++)
        if (trial->doors[i].parts[0]->feature == LOCK)
            locks[count++] = &trial->doors[i];
    if (count > MOST_LOCKS)
        return;
    REQUIRE(finding->fewest, "map %d: gave up", trial->number);
    bool listed_doors_win = false;
    for (unsigned set = 0; set < 1U << count; set++) {
        size_t size = (size_t)__builtin_popcount(set);
        if (size > finding->doors.count || !wins_unlocking(trial, locks, set))
            continue;
        REQUIRE(size == finding->doors.count, "map %d: %zu doors will do", trial->number, size);
        size_t matched = 0;
        for (unsigned i = 0; i < count && matched < size; i++)
            matched += set >> i & 1 && point_equals(locks[i]->at, finding->doors.items[matched]);
        listed_doors_win |= matched == size;
    }
    REQUIRE(listed_doors_win, "map %d: the doors listed do not win", trial->number);
}

static bool can_get_stuck(const Trial *trial)
{
    static ModelCosts costs;
    const Model *model = &trial->model;
    model_flood(model, trial->start, model->held, true, &trial->goals, &costs);
    for (int i = 0; i < model->width * model->height; i++)
        for (KeySet keys = 0; keys < MODEL_KEY_SETS; keys++)
            if (costs.costs[i][keys] < INFINITY &&
                !wins_from(trial, (Point){i % model->width, i / model->width}, keys))
                return true;
    return false;
}

static void check_soft_lock(const Trial *trial, const Finding *finding)
{
    Walk walk = {0};
    REQUIRE(walk_steps(&walk, &trial->map,
                       &(PlanOptions){trial->model.rules, trial->model.held_names}, trial->start,
                       &trial->goals, &finding->path),
            "out of memory");
    REQUIRE(walk.status == WALK_SHORT && point_equals(walk.route.stop, finding->at) &&
                !wins_from(trial, walk.route.stop,
                           model_walk(&trial->model, trial->start, &walk.route.path).keys),
            "map %d: the directions lead to no trap: %s", trial->number, walk.reason);
    route_free(&walk.route);
}

static void check_the_win(Trial *trial)
{
    bool wins = model_cost_to_any(&trial->model, &trial->with_keys, &trial->goals) < INFINITY;
    bool open = model_cost_to_any(&trial->model, &trial->locks_open, &trial->goals) < INFINITY;
    REQUIRE(count_findings(trial, FINDING_NO_ROUTE, NULL) == !open &&
                count_findings(trial, FINDING_LOCKED_OUT, NULL) == (open && !wins) &&
                (count_findings(trial, FINDING_SOFT_LOCK, NULL) > 0) ==
                    (wins && can_get_stuck(trial)),
            "map %d: wrong about the win", trial->number);
    EACH(const Finding, finding, &trial->audit.findings) {
        if (finding->kind == FINDING_LOCKED_OUT)
            check_locked_out(trial, finding);
        if (finding->kind == FINDING_SOFT_LOCK)
            check_soft_lock(trial, finding);
    }
}

TEST(findings_agree_with_brute_force)
{
    static Trial trial;
    Model *model = &trial.model;
    int seen[FINDING_KIND_COUNT] = {0};
    for (trial.number = 0; trial.number < 12000; trial.number++) {
        uint64_t seed = (uint64_t)trial.number;
        model_random(model, &seed, MOST_TILES);
        model_to_map(model, &trial.map);
        trial.start = model_random_point(model, &seed, true);
        Point goals[2];
        trial.goals = (Points){goals, trial.number % 5 ? 1 : 2};
        EACH(Point, goal, &trial.goals)
            *goal = model_random_point(model, &seed, trial.number % 20);
        AuditOptions options = {model->rules, model->held_names, &(Points){&trial.start, 1},
                                &trial.goals};
        Error error = {0};
        REQUIRE(audit_level(&trial.audit, &trial.map, &options, &error), "map %d failed",
                trial.number);

        model_flood(model, trial.start, model->held, true, NULL, &trial.with_keys);
        model_flood(model, trial.start, ALL_KEYS, false, NULL, &trial.locks_open);
        model_flood(model, trial.start, 0, false, NULL, &trial.past_no_lock);
        list_doors_and_keys(&trial);
        check_doors_and_keys(&trial);
        check_the_win(&trial);
        EACH(const Finding, finding, &trial.audit.findings)
            seen[finding->kind]++;
        audit_free(&trial.audit);
        map_free(&trial.map);
    }
    for (int kind = 0; kind <= FINDING_SOFT_LOCK; kind++)
        ck_assert_int_gt(seen[kind], 100);
}

static Audit audit_sketch(Map *map, const char *sketch)
{
    map_from_sketch(map, sketch);
    Audit audit = {0};
    AuditOptions options = {.starts = &map->starts, .goals = &map->goals, .wants_waves = true};
    ck_assert(audit_level(&audit, map, &options, &(Error){0}));
    return audit;
}

TEST(one_door_to_a_key_beats_three_on_the_way)
{
    static Map map;
    Audit audit = audit_sketch(&map, "aBSA.A.AG");
    ck_assert_int_eq(audit.findings.items[0].kind, FINDING_LOCKED_OUT);
    ck_assert_uint_eq(audit.findings.items[0].doors.count, 1);
    ck_assert_int_eq(audit.findings.items[0].doors.items[0].x, 1);
    audit_free(&audit);
    map_free(&map);
}

TEST(a_wide_drop_is_one_soft_lock_that_names_the_key)
{
    static Map map;
    Audit audit = audit_sketch(&map, "aS>.#./..>.AG");
    ck_assert_uint_eq(audit.findings.count, 1);
    ck_assert_ptr_nonnull(strstr(audit.findings.items[0].message, "without the a key"));
    audit_free(&audit);
    map_free(&map);
}

TEST(waves_follow_the_order_of_the_keys)
{
    static Map map;
    static const uint8_t WAVES[] = {1, 1, 2, 2, 3, 3, 0, 0};
    Audit audit = audit_sketch(&map, "SaAbBG#.");
    ck_assert_int_eq(audit.wave_count, 3);
    ck_assert_mem_eq(audit.waves + map_tile(&map, (Point){0, 0}), WAVES, sizeof WAVES);
    audit_free(&audit);
    map_free(&map);
}
