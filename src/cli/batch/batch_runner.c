#include "cli/batch/batch_runner.h"

// A batch is this fraction of the items so far, so that a few slow items spread evenly, and many
// quick ones seldom meet at the pool's lock.
enum { BATCH_FRACTION = 64, CACHE_LINE = 128 };

// The padding keeps threads off each other's cache lines.
typedef struct Batch {
    Buffer items;
    Buffer texts;
    size_t count;
    Report report;
    char padding[CACHE_LINE];
} Batch;

typedef struct Seat {
    Worker worker;
    char padding[CACHE_LINE];
} Seat;

void worker_free(Worker *worker)
{
    if (worker->workspace)
        workspace_free(worker->workspace);
    route_free(&worker->route);
    buffer_free(&worker->bytes);
}

static void run_batch(void *context, size_t slot, size_t worker)
{
    BatchRunner *crew = context;
    const Job *chore = &crew->chore;
    Batch *batch = &crew->batches[slot];
    const char *text = batch->texts.items;
    for (size_t i = 0; i < batch->count; i++, text += strlen(text) + 1)
        chore->run(chore->context, batch->items.items + i * chore->item_size, text,
                   &crew->seats[worker].worker, &batch->report);
}

static bool emit_batch(void *context, size_t slot)
{
    BatchRunner *crew = context;
    bool going = session_emit(crew->session, &crew->batches[slot].report);
    session_show_progress(crew->session);
    return going;
}

static bool flush_session(void *context)
{
    Session *session = ((BatchRunner *)context)->session;
    // Somebody may be about to type the next query on that line.
    if (session->destination.is_terminal)
        console_hide_progress(session->console);
    return session_flush(session);
}

bool batch_init(BatchRunner *crew, Session *session, Job chore)
{
    *crew = (BatchRunner){.session = session, .chore = chore};
    if (!pool_init(&crew->pool, chore.jobs, (PoolWork){crew, run_batch, emit_batch, flush_session}))
        return false;
    crew->batches = memory_zeroed(crew->pool.slot_count, sizeof *crew->batches);
    crew->seats = memory_zeroed(chore.jobs, sizeof *crew->seats);
    return crew->batches && crew->seats;
}

static void submit(BatchRunner *crew)
{
    if (crew->filling)
        pool_submit(&crew->pool);
    crew->filling = NULL;
}

void batch_free(BatchRunner *crew)
{
    submit(crew);
    pool_free(&crew->pool);
    for (size_t i = 0; crew->batches && i < crew->pool.slot_count; i++) {
        buffer_free(&crew->batches[i].items);
        buffer_free(&crew->batches[i].texts);
        report_free(&crew->batches[i].report);
    }
    for (size_t i = 0; crew->seats && i < crew->chore.jobs; i++)
        worker_free(&crew->seats[i].worker);
    free(crew->batches);
    free(crew->seats);
}

static bool start_batch(BatchRunner *crew)
{
    size_t slot;
    if (!pool_reserve(&crew->pool, &slot))
        return false;
    Batch *batch = crew->filling = &crew->batches[slot];
    batch->items.count = batch->texts.count = batch->count = 0;
    batch->report.quiet = crew->session->options->quiet;
    return true;
}

bool batch_add(BatchRunner *crew, const void *item, const char *text)
{
    if (!crew->filling && !start_batch(crew))
        return false;
    Batch *batch = crew->filling;
    buffer_add(&batch->items, item, crew->chore.item_size);
    buffer_add(&batch->texts, text, strlen(text) + 1);
    if (batch->items.failed || batch->texts.failed)
        return false;
    batch->count++;
    crew->added++;
    if (batch->count >= MIN(1 + crew->added / BATCH_FRACTION, crew->chore.largest_batch))
        submit(crew);
    return true;
}

void batch_rest(BatchRunner *crew)
{
    submit(crew);
    pool_rest(&crew->pool);
}

bool batch_drain(BatchRunner *crew)
{
    submit(crew);
    return pool_drain(&crew->pool);
}
