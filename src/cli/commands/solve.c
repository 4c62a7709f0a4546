// doorpath solve. Among many maps each goes to one worker; a lone map, or a scenario, has its
// queries spread over all of them.
#include "cli/batch/map_batch.h"
#include "cli/batch/query_list.h"
#include "read/queries.h"

enum { SNIFFED_BYTES = 256 };

static bool ask_starts(QueryRunner *runner, const MapInput *map)
{
    Error error = {0};
    if (!query_runner_open(runner, map, &error))
        return query_runner_give_up(runner, map, &error);
    EACH(const Point, start, &runner->loaded.ends.starts)
        if (!query_runner_ask(runner, (RouteQuery){*start}))
            return false;
    return true;
}

static void solve_on_worker(const Session *session, const MapInput *source, Worker *worker,
                            Report *report)
{
    QueryRunner runner = {session, report, worker, .follows = source->follows};
    if (!ask_starts(&runner, source))
        report_bad_map(report, session, source, &(Error){0});
    query_runner_close(&runner);
}

static bool holds_scenario(const MapInput *source)
{
    if (source->bytes.data)
        return query_is_scenario(source->bytes);
    char head[SNIFFED_BYTES];
    return !source->project && query_is_scenario(input_peek(source->path, head, sizeof head));
}

static bool ask_source(QueryRunner *runner, const MapInput *source)
{
    if (holds_scenario(source))
        return query_list_run_scenario(runner, source);
    return runner->session->options->queries ? query_list_run(runner, source)
                                             : ask_starts(runner, source);
}

// A pipe can be read only once, so it is read whole to see what it holds.
static bool ask_stream(QueryRunner *runner, MapInput source)
{
    Buffer bytes = {0};
    Error error = {0};
    bool going = session_flush(runner->pool->session);
    if (going && input_read(source.path, &bytes, &error)) {
        source.bytes = buffer_span(&bytes);
        going = ask_source(runner, &source);
    } else if (going) {
        going = query_runner_give_up(runner, &source, &error);
    }
    buffer_free(&bytes);
    return going;
}

static bool solve_with_all_workers(Session *session, const MapInput *source, bool is_stream)
{
    Tally before = session->tally;
    Pool pool;
    QueryRunner runner = {session, &session->report, .pool = &pool, .follows = source->follows};
    bool finished =
        pool_init(&pool, session, query_runner_job(&runner)) && session_begin_map(session, source);
    if (finished)
        finished = is_stream ? ask_stream(&runner, *source) : ask_source(&runner, source);
    finished &= query_runner_close(&runner);
    pool_free(&pool);
    return finished && session_end_map(session, &before);
}

static bool assign_source(Pool *maps, MapInput *source)
{
    if (!source->is_operand || (source->project && !maps->session->one_map))
        return map_batch_queue(maps, source);
    bool is_stream = !source->project && !source->is_game && !path_is_regular(source->path);
    if (!is_stream && !maps->session->one_map && !holds_scenario(source))
        return map_batch_queue(maps, source);
    return pool_drain(maps) && solve_with_all_workers(maps->session, source, is_stream);
}

bool command_solve(Session *session)
{
    if (session->options->show_search && !session->options->draws)
        note_at(&session->report.notes, (Place){0},
                "--show-search shows only in a picture; add -o FILE.png");
    return session_emit(session, &session->report) &&
           map_batch_run(session, solve_on_worker, assign_source);
}
