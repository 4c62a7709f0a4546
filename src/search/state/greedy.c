#include "search/state/greedy.h"

// Moves the scratch's walker to the nearest target, if an engine finds a way that it can take.
static bool go_to(const TaskRun *run, const Tiles *targets, bool *arrives)
{
    const RouteTask *task = run->task;
    Walker *walker = &run->scratch->walker;
    PathQuery query = {.start = walker->at,
                       .goals = targets,
                       .walker = task->ignores_doors ? NULL : walker,
                       .few_turns = task->few_turns};
    size_t done = run->path->count;
    Tile end = 0;
    if (!searcher_find(run->scratch->searcher, run->index, &query, run->path, &end))
        return false;
    *arrives = end != 0;
    // An engine knows nothing of the keys spent and the switches flipped on its way.
    for (; *arrives && done < run->path->count; done++) {
        *arrives =
            task->ignores_doors || !walker_barred_by(walker, walker->at, run->path->items[done]);
        walker_step(walker, run->path->items[done]);
    }
    return true;
}

static bool fetch_keys(const TaskRun *run, Tiles *wanted, bool *has_all)
{
    const RouteTask *task = run->task;
    const Walker *walker = &run->scratch->walker;
    for (bool arrives = true; arrives;) {
        size_t done = run->path->count;
        wanted->count = 0;
        *has_all = true;
        EACH(const Tile, key, run->keys) {
            Name name = map_kind(walker->mechanics->map, *key)->name;
            if (!task_wants(task, name) ||
                walker_has_taken(walker, map_kind(walker->mechanics->map, *key), *key))
                continue;
            *has_all &= !task_collects(task, name);
            if (!array_push(wanted, *key))
                return false;
        }
        arrives = wanted->count > 0;
        if (arrives && !go_to(run, wanted, &arrives))
            return false;
        *has_all &= arrives || run->path->count == done;
    }
    return true;
}

bool greedy_solve(const TaskRun *run)
{
    const RouteTask *task = run->task;
    Tiles wanted = {0};
    bool going = false;
    bool ok = walker_copy(&run->scratch->walker, task->walker) && fetch_keys(run, &wanted, &going);
    free(wanted.items);
    for (size_t via = 0; ok && going && via < task->vias->count; via++)
        ok = go_to(run, &(Tiles){&task->vias->items[via], 1, 1}, &going);
    if (ok && going && task->goals->count > 0)
        ok = go_to(run, task->goals, &going);
    run->outcome->end = going ? run->scratch->walker.at : 0;
    return ok;
}
