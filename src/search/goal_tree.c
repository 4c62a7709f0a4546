#include "search/goal_tree.h"

static bool same_inventory(const GoalTrees *trees, const Walker *walker)
{
    if (!walker || !trees->has_walker)
        return !walker && !trees->has_walker;
    return walker_same_inventory(walker, &trees->walker);
}

static bool is_subset(const Tiles *some, const Tiles *all)
{
    size_t found = 0;
    for (size_t i = 0; i < all->count && found < some->count; i++)
        found += all->items[i] == some->items[found];
    return found == some->count;
}

bool goal_trees_set(GoalTrees *trees, const Map *map, const Tiles *goals, const Walker *walker)
{
    size_t walkable = 0;
    EACH(const Tile, goal, goals)
        walkable += !map_is_wall(map, *goal);
    const Tile *given = walkable == goals->count && walkable > 1 ? goals->items : NULL;
    if (walkable == trees->goals.count && is_subset(&trees->goals, goals) &&
        same_inventory(trees, walker)) {
        trees->given = given;
        return true;
    }

    goal_trees_clear(trees);
    if (!array_reserve(&trees->goals, walkable) || (walker && !walker_copy(&trees->walker, walker)))
        return false;
    trees->has_walker = walker != NULL;
    trees->given = given;
    EACH(const Tile, goal, goals)
        if (!map_is_wall(map, *goal))
            trees->goals.items[trees->goals.count++] = *goal;
    return true;
}

void goal_trees_clear(GoalTrees *trees)
{
    trees->goals.count = 0;
    trees->given = NULL;
    trees->has_walker = false;
    trees->open.is_started = trees->open.is_finished = false;
    trees->closed.is_started = trees->closed.is_finished = false;
}

void goal_trees_free(GoalTrees *trees)
{
    array_free(&trees->goals);
    walker_free(&trees->walker);
    tile_search_free(&trees->open.tiles);
    tile_search_free(&trees->closed.tiles);
    jump_search_free(&trees->open.jumps);
    jump_search_free(&trees->closed.jumps);
}

static uint64_t take_work(GoalTree *tree)
{
    uint64_t work = tree->tiles.work + tree->jumps.work;
    tree->tiles.work = tree->jumps.work = 0;
    return work;
}

uint64_t goal_trees_take_work(GoalTrees *trees)
{
    return take_work(&trees->open) + take_work(&trees->closed);
}

GoalTree *goal_trees_find(GoalTrees *trees, const Tiles *goals, const Walker *walker)
{
    // Comparing thousands of goals would take longer than reading the route off the tree.
    if (goals->count != trees->goals.count ||
        (goals->items != trees->given && !is_subset(goals, &trees->goals)))
        return NULL;
    if (!walker)
        return &trees->open;
    return same_inventory(trees, walker) ? &trees->closed : NULL;
}
