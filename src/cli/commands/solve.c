// doorpath solve. Among many maps each goes to one worker; a lone map, or a scenario, has its
// questions spread over all of them.
#include "cli/batch/map_batch.h"
#include "cli/batch/query_list.h"
#include "read/queries.h"

#include <unistd.h>

enum { SNIFFED_BYTES = 256 };

static void solve_on_worker(const Session *session, const MapInput *source, Worker *worker,
                            Report *report)
{
    SolveContext puzzle;
    Error error = {0};
    const Points *starts = &puzzle.loaded.ends.starts;
    if (solve_context_open(&puzzle, session, source, NULL, &worker->bytes, report, &error) &&
        (starts->count == 1 ||
         planner_prepare(&puzzle.planner, (Workload){0, solve_context_squared_spans(&puzzle)}))) {
        for (size_t i = 0; i < starts->count; i++) {
            RouteQuery question = {starts->items[i], .follows = source->follows || i > 0};
            solve_context_answer(&puzzle, &question, worker, report);
        }
    } else {
        report_bad_map(report, session, source, &error);
    }
    solve_context_close(&puzzle, report);
}

static bool ask_starts(QueryRunner *inquiry, const MapInput *map)
{
    Error error = {0};
    if (!query_runner_open(inquiry, map, NULL, &error))
        return false;
    if (!inquiry->is_solvable)
        return query_runner_give_up(inquiry, map, &error);
    const Points *starts = &inquiry->puzzle.loaded.ends.starts;
    inquiry->forecast = (Forecast){starts->count, solve_context_squared_spans(&inquiry->puzzle)};
    EACH(const Point, start, starts)
        if (!query_runner_ask(inquiry, (RouteQuery){*start}))
            return false;
    return true;
}

static bool holds_scenario(const MapInput *source)
{
    if (source->bytes.data)
        return is_scenario(source->bytes);
    int descriptor;
    Error left_to_the_reader;
    if (!input_open(source->path, &descriptor, &left_to_the_reader))
        return false;
    char head[SNIFFED_BYTES];
    ssize_t size = read(descriptor, head, sizeof head);
    input_close(descriptor);
    return size > 0 && is_scenario((Span){head, (size_t)size});
}

static bool ask_source(QueryRunner *inquiry, const MapInput *source)
{
    if (holds_scenario(source))
        return ask_scenario(inquiry, source);
    return inquiry->session->options->queries ? ask_query_list(inquiry, source)
                                              : ask_starts(inquiry, source);
}

// A pipe can be read only once, so it is read whole to see what it holds.
static bool ask_stream(QueryRunner *inquiry, MapInput source)
{
    Buffer bytes = {0};
    Error error = {0};
    bool going = session_flush(inquiry->session);
    if (going && input_read(source.path, &bytes, &error)) {
        source.bytes = buffer_span(&bytes);
        going = ask_source(inquiry, &source);
    } else if (going) {
        going = query_runner_give_up(inquiry, &source, &error);
    }
    buffer_free(&bytes);
    return going;
}

static bool solve_with_all_workers(Session *session, const MapInput *source, bool is_stream)
{
    Tally before = session->tally;
    QueryRunner inquiry;
    bool finished = query_runner_init(&inquiry, session, source->follows) &&
                    session_begin_map(session, source) &&
                    (is_stream ? ask_stream(&inquiry, *source) : ask_source(&inquiry, source)) &&
                    query_runner_close(&inquiry);
    query_runner_free(&inquiry);
    return finished && session_end_map(session, &before);
}

static bool assign_source(BatchRunner *crew, MapInput *source)
{
    if (!source->is_operand)
        return map_batch_queue(crew, source);
    bool is_stream = !is_regular_file(source->path);
    if (!is_stream && !crew->session->one_map && !holds_scenario(source))
        return map_batch_queue(crew, source);
    return batch_drain(crew) && solve_with_all_workers(crew->session, source, is_stream);
}

bool run_solve(Session *session)
{
    if (session->options->show_search && session->options->format != FORMAT_PNG)
        note_at(&session->report.notes, (Place){0},
                "--show-search shows only in a picture; add -o FILE.png");
    return session_emit(session, &session->report) &&
           map_batch_run(session, solve_on_worker, assign_source);
}
