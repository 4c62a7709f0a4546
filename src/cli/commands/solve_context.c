#include "cli/commands/solve_context.h"

#include "base/number.h"
#include "write/result.h"

static bool place_vias(SolveContext *puzzle, Error *error)
{
    EACH(const Point, typed, &puzzle->session->options->vias) {
        Point via;
        if (!ends_place(&puzzle->loaded.map, *typed, "via", &via, error) ||
            !array_push(&puzzle->vias, via))
            return false;
    }
    return true;
}

static bool start_planner(SolveContext *puzzle, Error *error)
{
    const Options *options = puzzle->session->options;
    Method tuned = puzzle->searched ? METHOD_TILES : METHOD_AUTO;
    PlanOptions plan = {.rules = options->rules,
                        .held = puzzle->loaded.held,
                        .method = options->plain_astar ? METHOD_ASTAR : tuned,
                        .fallback = options_fallback(options),
                        .clearance = options->clearance,
                        .smooth = options->smooth,
                        .costs_only = options->format == FORMAT_TSV};
    return planner_init(&puzzle->planner, ends_map(&puzzle->loaded.ends, &puzzle->loaded.map),
                        &plan, error);
}

bool solve_context_open(SolveContext *puzzle, const Session *session, const MapInput *source,
                        const char *list, Buffer *bytes, Report *report, Error *error)
{
    const Options *options = session->options;
    *puzzle = (SolveContext){.session = session, .list = list};
    LoadedMap *loaded = &puzzle->loaded;
    if (!loaded_map_load(loaded, session, source, bytes, report, error) ||
        (!list && !loaded_map_require_ends(loaded, options, report, error)) ||
        !place_vias(puzzle, error))
        return false;
    if (options->format != FORMAT_PNG)
        return start_planner(puzzle, error);

    if (options->show_search && !(puzzle->searched = bits_new(loaded->map.size)))
        return false;
    if (!start_planner(puzzle, error))
        return false;
    puzzle->picture = picture_new(&loaded->map, &loaded->source, options->scale, error);
    return puzzle->picture != NULL;
}

void solve_context_close(SolveContext *puzzle, Report *report)
{
    if (puzzle->picture) {
        picture_add_ends(puzzle->picture, &puzzle->loaded.ends.starts, &puzzle->loaded.ends.goals);
        if (puzzle->searched)
            picture_add_search(puzzle->picture, puzzle->searched);
        if (!report_picture(report, puzzle->picture))
            report_error(report, &(Error){0}, puzzle->loaded.title);
    }
    free(puzzle->searched);
    planner_free(&puzzle->planner);
    array_free(&puzzle->vias);
    loaded_map_free(&puzzle->loaded);
}

double solve_context_squared_spans(const SolveContext *puzzle)
{
    const Ends *ends = &puzzle->loaded.ends;
    double sum = 0;
    EACH(const Point, start, &ends->starts) {
        int64_t nearest = INT64_MAX;
        EACH(const Point, goal, &ends->goals)
            nearest = MIN(nearest, squared_distance(*start, *goal));
        sum += (double)nearest;
    }
    return sum;
}

static void write_answer(const SolveContext *puzzle, const RouteQuery *question, Result result,
                         Buffer *out)
{
    const Session *session = puzzle->session;
    Format format = session->options->format;
    result.name = puzzle->loaded.name;
    result.listed = puzzle->list != NULL;
    result.follows = question->follows;
    if (question->has_expected && format == FORMAT_JSON)
        result.expected = &question->expected;
    if (format != FORMAT_PNG)
        write_result(out, format, &result, &session->write);
}

void solve_context_refuse(const SolveContext *puzzle, const RouteQuery *question, const char *error,
                          Buffer *out)
{
    write_answer(puzzle, question, (Result){.error = error}, out);
}

static bool find_route(SolveContext *puzzle, const RouteQuery *question, Worker *worker,
                       Error *error)
{
    const LoadedMap *loaded = &puzzle->loaded;
    RouteRequest request = {.from = question->from,
                            .goals = puzzle->list ? &question->to : loaded->ends.goals.items,
                            .goal_count = puzzle->list ? 1 : loaded->ends.goals.count,
                            .vias = puzzle->vias.items,
                            .via_count = puzzle->vias.count,
                            .searched = puzzle->searched};
    if (puzzle->list && !(ends_check(&loaded->map, question->from, "start", error) &&
                          ends_check(&loaded->map, question->to, "goal", error)))
        return false;
    if (!worker->workspace && !(worker->workspace = workspace_new()))
        return false;
    return planner_route(&puzzle->planner, worker->workspace, &request, &worker->route, error);
}

// Not note_at(), since a list may need a note for every line and printf would slow it.
static void note_fallback(const SolveContext *puzzle, const RouteQuery *question,
                          const Route *route, Notes *notes)
{
    buffer_text(notes, puzzle->list ? puzzle->list : puzzle->loaded.title);
    if (puzzle->list) {
        buffer_char(notes, ':');
        number_write_whole(notes, (long long)question->line);
    }
    buffer_text(notes, ": ");
    write_fallback_note(notes, &puzzle->loaded.map, route);
    buffer_char(notes, '\0');
}

static void report_failure(const SolveContext *puzzle, const RouteQuery *question, Error *error,
                           Report *report)
{
    if (puzzle->list && error->code)
        error_finish(error, (Place){puzzle->list, question->line});
    solve_context_refuse(puzzle, question, report_error(report, error, puzzle->loaded.title),
                         &report->out);
}

void solve_context_answer(SolveContext *puzzle, const RouteQuery *question, Worker *worker,
                          Report *report)
{
    Error error;
    error.code = ERROR_NONE; // zeroing all of it would show in the time of a quick query
    bool found = find_route(puzzle, question, worker, &error);
    if (worker->workspace)
        report->tally.work += workspace_take_work(worker->workspace);
    if (!found) {
        report_failure(puzzle, question, &error, report);
        return;
    }

    const Route *route = &worker->route;
    report->tally.results[route->status]++;
    if (route->status != REACHED && !report->quiet)
        note_fallback(puzzle, question, route, &report->notes);
    if (puzzle->picture)
        picture_add_route(puzzle->picture, route);
    write_answer(
        puzzle, question,
        (Result){.map = &puzzle->loaded.map, .source = &puzzle->loaded.source, .route = route},
        &report->out);
}
