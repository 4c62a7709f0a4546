#include "cli/inquiry.h"

enum { CHECKPOINT_GROWTH = 4, ROWS_IN_A_BATCH = 256, ROUTES_IN_A_BATCH = 64 };

typedef struct {
    Question question;
    bool repeats_error;
} Item;

static void run_item(void *context, const void *bytes, const char *error, Worker *worker,
                     Report *report)
{
    const Puzzle *puzzle = context;
    const Item *item = bytes;
    if (!error[0]) {
        puzzle_answer(puzzle, &item->question, worker, report);
        return;
    }
    report->tally.results[FAILED]++;
    if (!item->repeats_error)
        report_say(report, error);
    puzzle_refuse(puzzle, &item->question, error, &report->out);
}

bool inquiry_init(Inquiry *inquiry, Session *session, bool follows)
{
    Format format = session->options->format;
    *inquiry = (Inquiry){.session = session, .follows = follows, .puzzle.session = session};
    Chore chore = {.run = run_item,
                   .context = &inquiry->puzzle,
                   .item_size = sizeof(Item),
                   .largest_batch = format == FORMAT_TSV ? ROWS_IN_A_BATCH : ROUTES_IN_A_BATCH,
                   .jobs = format == FORMAT_PNG ? 1 : session->jobs};
    return crew_init(&inquiry->crew, session, chore);
}

void inquiry_free(Inquiry *inquiry)
{
    crew_free(&inquiry->crew);
    if (inquiry->has_puzzle)
        puzzle_close(&inquiry->puzzle, &inquiry->session->report);
}

bool inquiry_open(Inquiry *inquiry, const Source *source, const char *list, Error *error)
{
    Session *session = inquiry->session;
    Buffer bytes = {0};
    inquiry->is_solvable =
        puzzle_open(&inquiry->puzzle, session, source, list, &bytes, &session->report, error);
    buffer_free(&bytes);
    inquiry->has_puzzle = true;
    inquiry->asked = inquiry->next_checkpoint = 0;
    inquiry->earlier_work = session->tally.work;
    return session_emit(session, &session->report);
}

bool inquiry_close(Inquiry *inquiry)
{
    Session *session = inquiry->session;
    if (!crew_drain(&inquiry->crew))
        return false;
    if (inquiry->has_puzzle)
        puzzle_close(&inquiry->puzzle, &session->report);
    inquiry->has_puzzle = inquiry->is_solvable = false;
    return session_emit(session, &session->report);
}

static bool pass_checkpoint(Inquiry *inquiry)
{
    Forecast forecast = inquiry->forecast;
    inquiry->forecast = (Forecast){0};
    inquiry->next_checkpoint = MAX(inquiry->asked, 1) * CHECKPOINT_GROWTH;
    if (!crew_drain(&inquiry->crew))
        return false;
    if (forecast.count == 1)
        return true;
    Planner *planner = &inquiry->puzzle.planner;
    uint64_t work = inquiry->session->tally.work - inquiry->earlier_work;
    return planner_adapt(planner, work, forecast.squared_spans) &&
           (inquiry->crew.chore.jobs == 1 || planner_share(planner));
}

static bool add(Inquiry *inquiry, Item item, const char *error)
{
    item.question.follows = inquiry->follows;
    inquiry->follows = true;
    return crew_add(&inquiry->crew, &item, error);
}

bool inquiry_ask(Inquiry *inquiry, Question question)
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

bool inquiry_refuse(Inquiry *inquiry, const char *error, bool repeated)
{
    return add(inquiry, (Item){.repeats_error = repeated}, error);
}

bool inquiry_give_up(Inquiry *inquiry, const Source *source, Error *error)
{
    Session *session = inquiry->session;
    if (!crew_drain(&inquiry->crew))
        return false;
    report_bad_map(&session->report, session, source, error);
    return session_emit(session, &session->report);
}
