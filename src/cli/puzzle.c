#include "cli/puzzle.h"

#include "base/number.h"
#include "write/result.h"

static bool place_vias(Puzzle *puzzle, Error *error)
{
    EACH(const Point, typed, &puzzle->session->options->vias) {
        Point via;
        if (!ends_place(&puzzle->world.map, *typed, "via", &via, error) ||
            !array_push(&puzzle->vias, via))
            return false;
    }
    return true;
}

static bool start_planner(Puzzle *puzzle, Error *error)
{
    const Options *options = puzzle->session->options;
    Method tuned = puzzle->searched ? METHOD_TILES : METHOD_AUTO;
    PlanOptions plan = {.rules = options->rules,
                        .held = puzzle->world.held,
                        .method = options->plain_astar ? METHOD_ASTAR : tuned,
                        .fallback = options_fallback(options),
                        .clearance = options->clearance,
                        .smooth = options->smooth,
                        .costs_only = options->format == FORMAT_TSV};
    return planner_init(&puzzle->planner, ends_map(&puzzle->world.ends, &puzzle->world.map), &plan,
                        error);
}

bool puzzle_open(Puzzle *puzzle, const Session *session, const Source *source, const char *list,
                 Buffer *bytes, Report *report, Error *error)
{
    const Options *options = session->options;
    *puzzle = (Puzzle){.session = session, .list = list};
    World *world = &puzzle->world;
    if (!world_load(world, session, source, bytes, report, error) ||
        (!list && !world_require_ends(world, options, report, error)) || !place_vias(puzzle, error))
        return false;
    if (options->format != FORMAT_PNG)
        return start_planner(puzzle, error);

    if (options->show_search && !(puzzle->searched = bits_new(world->map.size)))
        return false;
    if (!start_planner(puzzle, error))
        return false;
    puzzle->picture = picture_new(&world->map, options->scale, error);
    return puzzle->picture != NULL;
}

void puzzle_close(Puzzle *puzzle, Report *report)
{
    if (puzzle->picture) {
        picture_add_ends(puzzle->picture, &puzzle->world.ends.starts, &puzzle->world.ends.goals);
        if (puzzle->searched)
            picture_add_search(puzzle->picture, puzzle->searched);
        if (!report_picture(report, puzzle->picture))
            report_error(report, &(Error){0}, puzzle->world.title);
    }
    free(puzzle->searched);
    planner_free(&puzzle->planner);
    array_free(&puzzle->vias);
    world_free(&puzzle->world);
}

double puzzle_squared_spans(const Puzzle *puzzle)
{
    const Ends *ends = &puzzle->world.ends;
    double sum = 0;
    EACH(const Point, start, &ends->starts) {
        int64_t nearest = INT64_MAX;
        EACH(const Point, goal, &ends->goals)
            nearest = MIN(nearest, squared_distance(*start, *goal));
        sum += (double)nearest;
    }
    return sum;
}

static void write_answer(const Puzzle *puzzle, const Question *question, Result result, Buffer *out)
{
    const Session *session = puzzle->session;
    Format format = session->options->format;
    result.name = puzzle->world.name;
    result.listed = puzzle->list != NULL;
    result.follows = question->follows;
    if (question->has_expected && format == FORMAT_JSON)
        result.expected = &question->expected;
    if (format != FORMAT_PNG)
        write_result(out, format, &result, &session->write);
}

void puzzle_refuse(const Puzzle *puzzle, const Question *question, const char *error, Buffer *out)
{
    write_answer(puzzle, question, (Result){.error = error}, out);
}

static bool find_route(const Puzzle *puzzle, const Question *question, Worker *worker, Error *error)
{
    const World *world = &puzzle->world;
    Request request = {.from = question->from,
                       .goals = puzzle->list ? &question->to : world->ends.goals.items,
                       .goal_count = puzzle->list ? 1 : world->ends.goals.count,
                       .vias = puzzle->vias.items,
                       .via_count = puzzle->vias.count};
    if (puzzle->list && !(ends_check(&world->map, question->from, "start", error) &&
                          ends_check(&world->map, question->to, "goal", error)))
        return false;
    if (!worker->solver && !(worker->solver = solver_new()))
        return false;
    solver_record_search(worker->solver, puzzle->searched);
    return planner_route(&puzzle->planner, worker->solver, &request, &worker->route, error);
}

// Not note_at(), since a list may need a note for every line and printf would slow it.
static void note_fallback(const Puzzle *puzzle, const Question *question, const Route *route,
                          Notes *notes)
{
    buffer_text(notes, puzzle->list ? puzzle->list : puzzle->world.title);
    if (puzzle->list) {
        buffer_char(notes, ':');
        number_write_whole(notes, (long long)question->line);
    }
    buffer_text(notes, ": ");
    write_fallback_note(notes, &puzzle->world.map, route);
    buffer_char(notes, '\0');
}

static void report_failure(const Puzzle *puzzle, const Question *question, Error *error,
                           Report *report)
{
    if (puzzle->list && error->text[0] && !error->placed) {
        Error bare = *error;
        error_set(error, (Place){puzzle->list, question->line}, "%s", bare.text);
    }
    puzzle_refuse(puzzle, question, report_error(report, error, puzzle->world.title), &report->out);
}

void puzzle_answer(const Puzzle *puzzle, const Question *question, Worker *worker, Report *report)
{
    Error error;
    error.text[0] = '\0'; // zeroing all of it would show in the time of a quick query
    bool found = find_route(puzzle, question, worker, &error);
    if (worker->solver)
        report->tally.work += solver_take_work(worker->solver);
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
    write_answer(puzzle, question, (Result){.map = &puzzle->world.map, .route = route},
                 &report->out);
}
