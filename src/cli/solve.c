// doorpath solve. Among many maps each goes to one worker; a lone map, or a scenario, has its
// questions spread over all of them.
#include "cli/query_list.h"
#include "cli/survey.h"
#include "read/queries.h"

#include <unistd.h>

enum { SNIFFED_BYTES = 256 };

static void solve_on_worker(const Session *session, const Source *source, Worker *worker,
                            Report *report)
{
    Puzzle puzzle;
    Error error = {0};
    const Points *starts = &puzzle.world.ends.starts;
    if (puzzle_open(&puzzle, session, source, NULL, &worker->bytes, report, &error) &&
        (starts->count == 1 || planner_adapt(&puzzle.planner, 0, puzzle_squared_spans(&puzzle)))) {
        for (size_t i = 0; i < starts->count; i++) {
            Question question = {starts->items[i], .follows = source->follows || i > 0};
            puzzle_answer(&puzzle, &question, worker, report);
        }
    } else {
        report_bad_map(report, session, source, &error);
    }
    puzzle_close(&puzzle, report);
}

static bool ask_starts(Inquiry *inquiry, const Source *map)
{
    Error error = {0};
    if (!inquiry_open(inquiry, map, NULL, &error))
        return false;
    if (!inquiry->is_solvable)
        return inquiry_give_up(inquiry, map, &error);
    const Points *starts = &inquiry->puzzle.world.ends.starts;
    inquiry->forecast = (Forecast){starts->count, puzzle_squared_spans(&inquiry->puzzle)};
    EACH(const Point, start, starts)
        if (!inquiry_ask(inquiry, (Question){*start}))
            return false;
    return true;
}

static bool holds_scenario(const Source *source)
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

static bool ask_source(Inquiry *inquiry, const Source *source)
{
    if (holds_scenario(source))
        return ask_scenario(inquiry, source);
    return inquiry->session->options->queries ? ask_query_list(inquiry, source)
                                              : ask_starts(inquiry, source);
}

// A pipe can be read only once, so it is read whole to see what it holds.
static bool ask_stream(Inquiry *inquiry, Source source)
{
    Buffer bytes = {0};
    Error error = {0};
    bool going = session_flush(inquiry->session);
    if (going && input_read(source.path, &bytes, &error)) {
        source.bytes = buffer_span(&bytes);
        going = ask_source(inquiry, &source);
    } else if (going) {
        going = inquiry_give_up(inquiry, &source, &error);
    }
    buffer_free(&bytes);
    return going;
}

static bool solve_with_all_workers(Session *session, const Source *source, bool is_stream)
{
    Tally before = session->tally;
    Inquiry inquiry;
    bool finished = inquiry_init(&inquiry, session, source->follows) &&
                    session_begin_map(session, source) &&
                    (is_stream ? ask_stream(&inquiry, *source) : ask_source(&inquiry, source)) &&
                    inquiry_close(&inquiry);
    inquiry_free(&inquiry);
    return finished && session_end_map(session, &before);
}

static bool assign_source(Crew *crew, Source *source)
{
    if (!source->is_operand)
        return survey_queue(crew, source);
    bool is_stream = !is_regular_file(source->path);
    if (!is_stream && !crew->session->one_map && !holds_scenario(source))
        return survey_queue(crew, source);
    return crew_drain(crew) && solve_with_all_workers(crew->session, source, is_stream);
}

bool run_solve(Session *session)
{
    if (session->options->show_search && session->options->format != FORMAT_PNG)
        note_at(&session->report.notes, (Place){0},
                "--show-search shows only in a picture; add -o FILE.png");
    return session_emit(session, &session->report) &&
           survey_run(session, solve_on_worker, assign_source);
}
