#include "cli/batch/query_runner.h"

enum { CHECKPOINT_GROWTH = 4, ROWS_IN_A_BATCH = 256, ROUTES_IN_A_BATCH = 64 };

typedef struct {
    RouteQuery question;
    bool repeats_error;
} Item;

static void run_item(void *context, const void *bytes, const char *error, Worker *worker,
                     Report *report)
{
    SolveContext *puzzle = context;
    const Item *item = bytes;
    if (!error[0]) {
        solve_context_answer(puzzle, &item->question, worker, report);
        return;
    }
    report->tally.results[FAILED]++;
    if (!item->repeats_error)
        report_say(report, error);
    solve_context_refuse(puzzle, &item->question, error, &report->out);
}

bool query_runner_init(QueryRunner *inquiry, Session *session, bool follows)
{
    Format format = session->options->format;
    *inquiry = (QueryRunner){.session = session, .follows = follows, .puzzle.session = session};
    Job chore = {.run = run_item,
                 .context = &inquiry->puzzle,
                 .item_size = sizeof(Item),
                 .largest_batch = format == FORMAT_TSV ? ROWS_IN_A_BATCH : ROUTES_IN_A_BATCH,
                 .jobs = format == FORMAT_PNG ? 1 : session->jobs};
    return batch_init(&inquiry->crew, session, chore);
}

void query_runner_free(QueryRunner *inquiry)
{
    batch_free(&inquiry->crew);
    if (inquiry->has_puzzle)
        solve_context_close(&inquiry->puzzle, &inquiry->session->report);
}

bool query_runner_open(QueryRunner *inquiry, const MapInput *source, const char *list, Error *error)
{
    Session *session = inquiry->session;
    Buffer bytes = {0};
    inquiry->is_solvable = solve_context_open(&inquiry->puzzle, session, source, list, &bytes,
                                              &session->report, error);
    buffer_free(&bytes);
    inquiry->has_puzzle = true;
    inquiry->asked = inquiry->next_checkpoint = 0;
    inquiry->earlier_work = session->tally.work;
    return session_emit(session, &session->report);
}

bool query_runner_close(QueryRunner *inquiry)
{
    Session *session = inquiry->session;
    if (!batch_drain(&inquiry->crew))
        return false;
    if (inquiry->has_puzzle)
        solve_context_close(&inquiry->puzzle, &session->report);
    inquiry->has_puzzle = inquiry->is_solvable = false;
    return session_emit(session, &session->report);
}

static bool pass_checkpoint(QueryRunner *inquiry)
{
    Forecast forecast = inquiry->forecast;
    inquiry->forecast = (Forecast){0};
    inquiry->next_checkpoint = MAX(inquiry->asked, 1) * CHECKPOINT_GROWTH;
    if (!batch_drain(&inquiry->crew))
        return false;
    if (forecast.count == 1)
        return true;
    Planner *planner = &inquiry->puzzle.planner;
    uint64_t work = inquiry->session->tally.work - inquiry->earlier_work;
    return planner_prepare(planner, (Workload){work, forecast.squared_spans}) &&
           (inquiry->crew.chore.jobs == 1 || planner_share(planner));
}

static bool add(QueryRunner *inquiry, Item item, const char *error)
{
    item.question.follows = inquiry->follows;
    inquiry->follows = true;
    return batch_add(&inquiry->crew, &item, error);
}

bool query_runner_ask(QueryRunner *inquiry, RouteQuery question)
{
    bool alone = inquiry->forecast.count == 1;
    if (inquiry->asked == inquiry->next_checkpoint && !pass_checkpoint(inquiry))
        return false;
    inquiry->asked++;
    // Should a file grow under us, its second question still meets a planner fit for sharing.
    if (alone)
        inquiry->next_checkpoint = inquiry->asked;
    return add(inquiry, (Item){question}, "");
}

bool query_runner_refuse(QueryRunner *inquiry, const char *error, bool repeated)
{
    return add(inquiry, (Item){.repeats_error = repeated}, error);
}

bool query_runner_give_up(QueryRunner *inquiry, const MapInput *source, Error *error)
{
    Session *session = inquiry->session;
    if (!batch_drain(&inquiry->crew))
        return false;
    report_bad_map(&session->report, session, source, error);
    return session_emit(session, &session->report);
}
