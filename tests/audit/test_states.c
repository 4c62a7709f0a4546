// Decision diagrams against plain sets, and the state space against the naive judge.
#include "audit/audit.h"
#include "audit/states/state_space.h"
#include "judge.h"
#include "support/test.h"

// A plain set has a bit for each vector of six variables; variable v is bit v - 1 of that bit's
// place.
enum { VARIABLES = 6, VECTORS = 1 << VARIABLES, SETS = 24 };

static Word plain_where(uint32_t variable)
{
    Word set = 0;
    for (unsigned vector = 0; vector < VECTORS; vector++)
        set |= (Word)(vector >> (variable - 1) & 1) << vector;
    return set;
}

static Word plain_flip(Word set, uint32_t variable)
{
    unsigned shift = 1U << (variable - 1);
    return (set & plain_where(variable)) >> shift | (set & ~plain_where(variable)) << shift;
}

static void check_members(const Bdds *bdds, Bdd set, Word plain, Word start)
{
    int nearest = VARIABLES;
    for (Word vector = 0; vector < VECTORS; vector++) {
        REQUIRE(bdd_has(bdds, set, (Word[]){vector << 1, 0}) == (plain >> vector & 1),
                "wrong members");
        if (plain >> vector & 1)
            nearest = MIN(nearest, __builtin_popcountll(vector ^ start));
    }
    Word moved[] = {start << 1, 0};
    REQUIRE(!plain || (bdd_move_into(bdds, set, moved) && bdd_has(bdds, set, moved) &&
                       __builtin_popcountll(moved[0] >> 1 ^ start) == nearest),
            "not the nearest member");
}

TEST(diagrams_agree_with_plain_sets)
{
    Bdds bdds = {0};
    ck_assert(bdds_init(&bdds));
    Bdd sets[SETS] = {0};
    Word plain[SETS] = {0};
    for (uint64_t trial = 0, seed = 1; trial < 20000; trial++) {
        uint32_t a = random_below(&seed, SETS);
        uint32_t b = random_below(&seed, SETS);
        uint32_t variable = 1 + random_below(&seed, VARIABLES);
        Word with = plain[a] & plain_where(variable);
        const struct {
            Bdd set;
            Word plain;
        } results[] = {
            {bdd_where(&bdds, variable, false), ~plain_where(variable)},
            {bdd_and(&bdds, sets[a], sets[b]), plain[a] & plain[b]},
            {bdd_or(&bdds, sets[a], sets[b]), plain[a] | plain[b]},
            {bdd_minus(&bdds, sets[a], sets[b]), plain[a] & ~plain[b]},
            {bdd_flip(&bdds, sets[a], variable), plain_flip(plain[a], variable)},
            {bdd_set(&bdds, sets[a], variable), with | plain_flip(plain[a] & ~with, variable)},
            {bdd_before_set(&bdds, sets[a], variable), with | plain_flip(with, variable)},
        };
        uint32_t choice = random_below(&seed, LENGTH(results));
        sets[b] = results[choice].set;
        plain[b] = results[choice].plain;
        check_members(&bdds, sets[b], plain[b], random_below(&seed, VECTORS));
        for (size_t other = 0; other < SETS; other++)
            REQUIRE((sets[other] == sets[b]) == (plain[other] == plain[b]),
                    "one set has two numbers");
    }
    bdds_free(&bdds);
}

// The audit asks this only of levels that are too large for the judge.
TEST(the_state_space_reaches_what_the_judge_does)
{
    static ModelLevel drawn;
    static Judgement expected;
    const Model *model = &drawn.model;
    for (uint64_t number = 0; number < 2000; number++) {
        uint64_t seed = number;
        if (number % 2)
            model_level_dungeon(&drawn, &seed, 4);
        else
            judge_random_level(&drawn, &seed, 40);
        if (number % 3 == 0)
            model_level_add_things(&drawn, &seed);
        Map map = {0};
        model_to_map(model, &map);
        Point ends[] = {model_random_point(model, &seed, true),
                        model_random_point(model, &seed, true)};
        AuditOptions options = {.rules = model->rules,
                                .held = model->held_names,
                                .starts = &(Points){ends, 1},
                                .goals = &(Points){ends + 1, 1}};
        Level level = {&map, &options, &(Audit){0}, &(Error){0}};
        StateSpace space;
        REQUIRE(level_init(&level) && level_start(&level, ends[0]) &&
                    state_space_init(&space, &level, false) && state_space_explore(&space),
                "map %d failed", (int)number);
        judge_explore(&expected, &drawn, ends[0], (JudgeRules){0});
        for (int i = 0; i < model->width * model->height; i++) {
            Tile tile = map_tile(&map, (Point){i % model->width, i / model->width});
            bool is_reached =
                !map_is_wall(&map, tile) &&
                (state_space_reached(&space, regions_at(&level.regions, tile)) != BDD_EMPTY ||
                 state_space_reached(&space, regions_in_portal(&level.regions, tile)) != BDD_EMPTY);
            REQUIRE(is_reached == expected.gets_to[i], "map %d: wrong about tile %d", (int)number,
                    i);
        }
        state_space_free(&space);
        level_free(&level);
        map_free(&map);
    }
}
