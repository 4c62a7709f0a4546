// Each kind of finding, its proof and the summary, against the naive judge on seeded levels.
#include "audit/audit.h"
#include "judge.h"
#include "support/test.h"

enum { MOST_TILES = 64, MOST_DOORS = 300, MOST_SETS = 300 };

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
    bool has_things; // portals, chests and things of several tiles, of which `doors` knows nothing
    ModelLevel level;
    Map map;
    Point start;
    Points goals;
    JudgeAim aim;
    Name collected; // or NO_NAME
    Audit audit;
    ModelDoor doors[MOST_DOORS];
    int door_count;
    Judgement with_keys;
    Judgement locks_open;
    Judgement past_no_lock;
    Judgement scratch;
    int seen[FINDING_KIND_COUNT];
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
           a->toll == b->toll && a->spends == b->spends && a->open == b->open &&
           MAX(a->count, 1) == MAX(b->count, 1);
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
    Model *model = &trial->level.model;
    bool taken[MODEL_TILES] = {0};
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

static bool gets_to(const Trial *trial, const Judgement *found, Point point)
{
    return judge_gets_to(found, &trial->level, point);
}

static bool has_tile(const Model *model, Feature feature, Name name)
{
    for (int i = 0; i < model->width * model->height; i++) {
        const Kind *parts[] = {&model->tiles[i], &model->east[i], &model->south[i]};
        for (size_t part = 0; part < LENGTH(parts); part++)
            if (parts[part]->feature == feature && parts[part]->name == name)
                return true;
    }
    return false;
}

static bool has_lock(const Trial *trial, Name name)
{
    for (const ModelDoor *door = trial->doors; door < trial->doors + trial->door_count; door++)
        if (door->parts[0]->feature == LOCK && door->parts[0]->name == name)
            return true;
    return false;
}

static bool is_held(const Trial *trial, Name name)
{
    return model_level_keys_held(&trial->level, &(ModelState){0}, name) > 0;
}

// The first key of a patch that no such walker gets to, or NULL.
static const Kind *first_lost_key(const Trial *trial, const Judgement *found,
                                  const ModelDoor *patch)
{
    const Kind *first = NULL;
    for (int i = 0; i < patch->part_count; i++)
        if (!found->gets_to[patch->parts[i] - trial->level.model.tiles] &&
            (!first || patch->parts[i] < first))
            first = patch->parts[i];
    return first;
}

// `at` is where the finding should be.
static bool applies(Trial *trial, FindingKind kind, const ModelDoor *door, Point *at)
{
    Model *model = &trial->level.model;
    const Kind *part = door->parts[0];
    *at = door->at;
    if (part->feature == KEY && (kind == FINDING_KEY_OUT_OF_REACH || kind == FINDING_SEALED_AREA)) {
        const Kind *lost = first_lost_key(
            trial, kind == FINDING_SEALED_AREA ? &trial->locks_open : &trial->with_keys, door);
        int index = lost ? (int)(lost - model->tiles) : 0;
        *at = (Point){index % model->width, index / model->width};
        return lost != NULL;
    }
    bool holds = part->feature == LOCK;
    switch (kind) {
    case FINDING_LOCK_WITHOUT_KEY:
        if (part->feature == GATE)
            return !part->open && !has_tile(model, SWITCH, part->name);
        return holds && !has_tile(model, KEY, part->name) && !is_held(trial, part->name);
    case FINDING_KEY_OUT_OF_REACH:
        return false;
    case FINDING_LOCK_BYPASSED:
        for (int i = 0; i < door->beside_count; i++)
            holds &= gets_to(trial, &trial->past_no_lock, door->beside[i]);
        return holds && has_two_sides(model, door);
    case FINDING_DOOR_TO_NOWHERE:
        return part->feature != KEY && !has_two_sides(model, door);
    case FINDING_UNUSED_KEY:
        return part->feature == KEY && !has_lock(trial, part->name) &&
               part->name != trial->collected;
    default:
        return !gets_to(trial, &trial->locks_open, door->inside[0]) &&
               !gets_to(trial, &trial->locks_open, door->inside[1]);
    }
}

static void check_doors_and_keys(Trial *trial)
{
    static const FindingKind KINDS[] = {FINDING_LOCK_WITHOUT_KEY, FINDING_KEY_OUT_OF_REACH,
                                        FINDING_LOCK_BYPASSED,    FINDING_DOOR_TO_NOWHERE,
                                        FINDING_SEALED_AREA,      FINDING_UNUSED_KEY};
    for (size_t i = 0; i < LENGTH(KINDS); i++) {
        FindingKind kind = KINDS[i];
        int expected = 0;
        for (const ModelDoor *door = trial->doors; door < trial->doors + trial->door_count;
             door++) {
            Point at;
            bool is_due = applies(trial, kind, door, &at);
            expected += is_due;
            REQUIRE(!is_due || count_findings(trial, kind, &at) > 0, "map %d: no %s at %d,%d",
                    trial->number, finding_kind_name(kind), at.x, at.y);
        }
        REQUIRE(count_findings(trial, kind, NULL) == expected, "map %d: too many of %s",
                trial->number, finding_kind_name(kind));
    }
}

static bool wins_by(Trial *trial, JudgeRules rules)
{
    judge_explore(&trial->scratch, &trial->level, trial->start, rules);
    return judge_wins(&trial->scratch, &trial->aim);
}

// Whether unlocking `more` of the doors from `first` on wins. With `places`, they must be there.
static bool wins_unlocking(Trial *trial, int first, size_t more, const Point *places)
{
    if (more == 0)
        return wins_by(trial, (JudgeRules){0});
    bool wins = false;
    for (int i = first; !wins && i < trial->door_count; i++) {
        ModelDoor *door = &trial->doors[i];
        Feature feature = door->parts[0]->feature;
        if (!can_bar(door->parts[0]) || (places && !point_equals(door->at, *places)))
            continue;
        for (int part = 0; part < door->part_count; part++)
            door->parts[part]->feature = DOOR;
        wins = wins_unlocking(trial, i + 1, more - 1, places ? places + 1 : NULL);
        for (int part = 0; part < door->part_count; part++)
            door->parts[part]->feature = feature;
    }
    return wins;
}

static void check_locked_out(Trial *trial, const Finding *finding)
{
    size_t count = finding->doors.count;
    REQUIRE(finding->fewest, "map %d: gave up", trial->number);
    if (trial->has_things)
        return;
    REQUIRE(wins_unlocking(trial, 0, count, finding->doors.items),
            "map %d: the doors listed do not win", trial->number);
    if (pow(trial->door_count, (double)count - 1) <= MOST_SETS)
        REQUIRE(!wins_unlocking(trial, 0, count - 1, NULL), "map %d: fewer doors will do",
                trial->number);
}

// Whether a tile is a ledge or a warp that no other could be reported for.
static bool is_lone_trap(const Model *model, Point at)
{
    const Kind *tile = model_tile(model, at);
    bool is_lone = (tile->feature == ONEWAY || tile->feature == WARP) && !tile->also;
    for (Direction side = NORTH; side <= WEST; side += 2)
        is_lone &= !model_holds(model, point_step(at, side)) ||
                   model_tile(model, point_step(at, side))->feature != tile->feature;
    return is_lone;
}

// Each proof must lose on its last step, and each door or trap that can lose must have one.
static void check_soft_locks(Trial *trial, bool wins)
{
    Judgement *all = &trial->scratch;
    JudgeRules rules = {.aim = &trial->aim, .stops = true};
    judge_explore(all, &trial->level, trial->start, rules);
    judge_mark_wins(all, &trial->aim);
    bool can_lose = wins && memchr(all->wins.items, false, all->wins.count);
    REQUIRE((count_findings(trial, FINDING_SOFT_LOCK, NULL) > 0) == can_lose,
            "map %d: wrong about soft-locks", trial->number);
    uint32_t blamed = 0;
    EACH(const Finding, finding, &trial->audit.findings) {
        if (finding->kind != FINDING_SOFT_LOCK)
            continue;
        const Path *path = &finding->path;
        ModelState before = judge_replay(&trial->level, trial->start, path, path->count - 1, rules);
        ModelState after = judge_replay(&trial->level, trial->start, path, path->count, rules);
        REQUIRE(judge_wins_from(all, before) && !judge_wins_from(all, after),
                "map %d: the directions lead to no trap", trial->number);
        REQUIRE(after.paid != before.paid || point_equals(after.at, finding->at),
                "map %d: the trap is elsewhere", trial->number);
        blamed |= after.paid ^ before.paid;
    }
    EACH(const JudgedStep, step, &all->steps) {
        if (!all->wins.items[step->from] || all->wins.items[step->to])
            continue;
        ModelState after = judge_state(all, step->to);
        uint32_t paid = judge_state(all, step->from).paid ^ after.paid;
        REQUIRE(!paid || paid & blamed, "map %d: a door that loses is not reported", trial->number);
        REQUIRE(paid || !is_lone_trap(&trial->level.model, after.at) ||
                    count_findings(trial, FINDING_SOFT_LOCK, &after.at) == 1,
                "map %d: a step that loses is not reported", trial->number);
    }
}

static void check_the_win(Trial *trial)
{
    bool wins = judge_wins(&trial->with_keys, &trial->aim);
    bool open = judge_wins(&trial->locks_open, &trial->aim);
    REQUIRE(count_findings(trial, FINDING_NO_ROUTE, NULL) == !open &&
                count_findings(trial, FINDING_LOCKED_OUT, NULL) == (open && !wins) &&
                trial->audit.winnable == (wins ? WINNABLE_YES : WINNABLE_NO) &&
                trial->audit.summary.has_win == wins,
            "map %d: wrong about the win", trial->number);
    check_soft_locks(trial, wins);
    bool all_goals = true;
    EACH(const Point, goal, &trial->goals)
        all_goals &= judge_wins(&trial->with_keys,
                                &(JudgeAim){&(Points){(Point[]){*goal}, 1}, trial->aim.within});
    const Point *ends = trial->goals.items;
    int64_t apart = trial->goals.count > 1 ? squared_distance(ends[0], ends[1]) : 0;
    bool several =
        apart > 1 ||
        (apart == 1 && model_edge(&trial->level.model, ends[0], ends[1])->feature == WALL);
    REQUIRE((count_findings(trial, FINDING_GOAL_OUT_OF_REACH, NULL) > 0) == (several && !all_goals),
            "map %d: wrong about the goals", trial->number);
}

static int count_about(const Trial *trial, FindingKind kind, Name key, Name expected)
{
    int count = 0;
    EACH(const Finding, finding, &trial->audit.findings)
        count += finding->kind == kind && finding->key == key && finding->expected == expected;
    return count;
}

static unsigned keys_reached(const Trial *trial)
{
    const Model *model = &trial->level.model;
    unsigned names = 0;
    for (int i = 0; i < model->width * model->height; i++)
        EACH_THING(key, model, &model->tiles[i])
            if (key->feature == KEY && trial->scratch.gets_to[i])
                names |= 1U << key->name;
    return names;
}

static void check_required_and_order(Trial *trial)
{
    unsigned required = 0;
    EACH(const Name, name, &trial->audit.summary.required)
        required |= 1U << *name;
    for (Name name = 1; name <= MODEL_KEYS; name++) {
        bool skippable = wins_by(trial, (JudgeRules){.avoids_key = name});
        REQUIRE(count_about(trial, FINDING_NOT_REQUIRED, name, NO_NAME) == skippable &&
                    (required >> name & 1) == (trial->audit.winnable == WINNABLE_YES && !skippable),
                "map %d: wrong about whether key %u is required", trial->number, name);
        Name next = name % MODEL_KEYS + 1;
        judge_explore(&trial->scratch, &trial->level, trial->start,
                      (JudgeRules){.avoids_key = name, .aim = &trial->aim, .stops = true});
        bool breaks = keys_reached(trial) >> next & 1 && !is_held(trial, name);
        REQUIRE(count_about(trial, FINDING_SEQUENCE_BREAK, next, name) == breaks,
                "map %d: wrong about the key after %u", trial->number, name);
    }
}

static void check_waves(Trial *trial)
{
    const Names *waves = &trial->audit.summary.waves;
    size_t next = 0;
    for (unsigned taken = 0;; next++) {
        judge_explore(&trial->scratch, &trial->level, trial->start, (JudgeRules){.leaves = ~taken});
        unsigned listed = 0;
        for (; next < waves->count && waves->items[next] != NO_NAME; next++)
            listed |= 1U << waves->items[next];
        REQUIRE(listed == (keys_reached(trial) & ~taken), "map %d: wrong waves", trial->number);
        if (!listed)
            return;
        taken |= listed;
    }
}

static ModelState replay(const Trial *trial, const Finding *finding, JudgeRules rules)
{
    REQUIRE(finding->has_path, "map %d: %s has no proof", trial->number,
            finding_kind_name(finding->kind));
    return judge_replay(&trial->level, finding->from, &finding->path, finding->path.count, rules);
}

static void check_proof(Trial *trial, const Finding *finding)
{
    bool proven = true;
    if (finding->kind == FINDING_LOCKED_OUT) {
        check_locked_out(trial, finding);
    } else if (finding->kind == FINDING_NOT_REQUIRED) {
        proven = judge_has_won(&trial->aim,
                               replay(trial, finding, (JudgeRules){.avoids_key = finding->key}));
    } else if (finding->kind == FINDING_SEQUENCE_BREAK) {
        JudgeRules rules = {.avoids_key = finding->expected, .aim = &trial->aim, .stops = true};
        Point end = replay(trial, finding, rules).at;
        proven = false;
        EACH_THING(key, &trial->level.model, model_tile(&trial->level.model, end))
            proven |=
                point_equals(end, finding->at) && key->feature == KEY && key->name == finding->key;
    } else if (finding->kind == FINDING_LOCK_BYPASSED) {
        Point end = replay(trial, finding, (JudgeRules){.avoids_locks = true}).at;
        proven = trial->has_things;
        for (const ModelDoor *door = trial->doors; door < trial->doors + trial->door_count; door++)
            for (int i = 0; point_equals(door->at, finding->at) && i < door->beside_count; i++)
                proven |= point_equals(door->beside[i], end);
    }
    REQUIRE(proven, "map %d: the proof of %s ends elsewhere", trial->number,
            finding_kind_name(finding->kind));
}

// A range, keys to collect, both, or only keys and no goal.
static void vary_aim(Trial *trial, uint64_t *seed)
{
    uint32_t choice = random_below(seed, 4);
    trial->aim.within = choice % 2 ? 0 : 0.5 * (1 + random_below(seed, 6));
    trial->collected = choice > 0 ? 1 + random_below(seed, 2) : NO_NAME;
    trial->goals.count = choice == 3 ? 0 : trial->goals.count;
    for (int key = 0; key < trial->level.key_count; key++)
        trial->aim.keys |= (uint32_t)(trial->level.keys[key]->name == trial->collected) << key;
}

static void run_trial(Trial *trial, uint64_t *seed, bool varies_aim)
{
    Model *model = &trial->level.model;
    model_to_map(model, &trial->map);
    trial->start = model_random_point(model, seed, true);
    Point goals[2];
    trial->goals = (Points){goals, trial->number % 5 ? 1 : 2};
    EACH(Point, goal, &trial->goals)
        *goal = model_random_point(model, seed, trial->number % 20);
    trial->aim = (JudgeAim){&trial->goals};
    trial->collected = NO_NAME;
    if (varies_aim)
        vary_aim(trial, seed);
    AuditOptions options = {model->rules,
                            model->held_names,
                            &(Points){&trial->start, 1},
                            &trial->goals,
                            trial->aim.within,
                            {&trial->collected, trial->collected != NO_NAME},
                            .strict = true,
                            .required = {(Name[]){1, 2, 3}, 3},
                            .order = {(KeyOrder[]){{1, 2}, {2, 3}, {3, 1}}, 3},
                            .wants_summary = true,
                            .wants_graph = true};
    Error error = {0};
    REQUIRE(audit_level(&trial->audit, &trial->map, &options, &error) &&
                !trial->audit.unfinished.code,
            "map %d failed", trial->number);

    judge_explore(&trial->with_keys, &trial->level, trial->start, (JudgeRules){0});
    judge_explore(&trial->locks_open, &trial->level, trial->start,
                  (JudgeRules){.ignores_doors = true, .aim = &trial->aim});
    judge_explore(&trial->past_no_lock, &trial->level, trial->start,
                  (JudgeRules){.avoids_locks = true});
    if (!trial->has_things) {
        list_doors_and_keys(trial);
        check_doors_and_keys(trial);
    }
    check_the_win(trial);
    check_required_and_order(trial);
    check_waves(trial);
    EACH(const Finding, finding, &trial->audit.findings) {
        check_proof(trial, finding);
        trial->seen[finding->kind]++;
    }
    audit_free(&trial->audit);
    map_free(&trial->map);
    trial->goals = (Points){0};
}

static const struct {
    void (*make)(ModelLevel *level, uint64_t *seed, int size);
    int size;
    int count;
    bool varies_aim;
    bool has_things;
} SERIES[] = {
    {judge_random_level, 24, 8000},
    {judge_random_level, MOST_TILES, 3000},
    {model_level_dungeon, 4, 2000},
    {model_level_dungeon, 8, 40},
    {judge_random_level, 24, 4000, true},
    {judge_random_level, MOST_TILES, 1500, true},
    {model_level_dungeon, 4, 1500, true},
    {judge_random_level, 36, 2000, false, true},
    {judge_random_level, 36, 1000, true, true},
    {model_level_dungeon, 4, 600, false, true},
};

TEST_EACH(findings_agree_with_the_naive_judge, LENGTH(SERIES))
{
    static Trial trial;
    memset(trial.seen, 0, sizeof trial.seen);
    for (trial.number = 0; trial.number < SERIES[_i].count; trial.number++) {
        uint64_t seed = (uint64_t)trial.number + ((uint64_t)_i << 32);
        SERIES[_i].make(&trial.level, &seed, SERIES[_i].size);
        trial.has_things = SERIES[_i].has_things;
        if (trial.has_things)
            model_level_add_things(&trial.level, &seed);
        run_trial(&trial, &seed, SERIES[_i].varies_aim);
    }
    ck_assert_int_gt(trial.seen[FINDING_SOFT_LOCK], SERIES[_i].count / 100);
    for (FindingKind kind = 0; _i == 0 && kind <= FINDING_SEQUENCE_BREAK; kind++)
        ck_assert_msg(trial.seen[kind] > 50 || !finding_has_place(kind), "too few of %s",
                      finding_kind_name(kind));
}
