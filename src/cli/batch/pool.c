#include "cli/batch/pool.h"

// A batch is this fraction of the items so far, so that a few slow items spread evenly, and many
// quick ones seldom meet at the lock.
enum { BATCH_FRACTION = 64 };
enum { BATCHES_PER_THREAD = 8, CACHE_LINE = 128 };

// The padding in these two keeps threads off each other's cache lines.
typedef struct Batch {
    Buffer items;
    Buffer texts;
    ARRAY(size_t) text_starts; // one for each item
    Report report;
    bool finished;
    char padding[CACHE_LINE];
} Batch;

typedef struct PoolThread {
    Pool *pool;
    Thread id;
    Worker worker;
    char padding[CACHE_LINE];
} PoolThread;

// Prints a batch's report or, given none, flushes what has been printed.
static bool emit(Session *session, Batch *batch)
{
    if (batch) {
        bool going = session_emit(session, &batch->report);
        session_show_progress(session);
        return going;
    }
    // Somebody may be about to type the next query on that line.
    if (session->destination.is_terminal)
        console_hide_progress(session->console);
    return session_flush(session);
}

// This and run_next() are called with the lock held, and release it around the real work.
static void emit_finished(Pool *pool)
{
    if (pool->emitting)
        return;
    pool->emitting = true;
    for (;;) {
        bool flushing = pool->flush_wanted && pool->emitted == pool->submitted;
        Batch *batch = flushing ? NULL : &pool->ring[pool->emitted % pool->ring_size];
        if (batch && !batch->finished)
            break;
        pool->flush_wanted &= !flushing;
        if (!pool->stopped) {
            mutex_unlock(&pool->lock);
            bool going = emit(pool->session, batch);
            mutex_lock(&pool->lock);
            pool->stopped = !going;
        }
        if (batch) {
            batch->finished = false;
            pool->emitted++;
        }
    }
    pool->emitting = false;
    // The submitter is woken for half a ring at a time, so that it seldom takes a worker's core.
    if (pool->submitted - pool->claimed <= pool->ring_size / 2)
        condition_signal(&pool->batch_left);
}

static void run_next(Pool *pool, Worker *worker)
{
    Batch *batch = &pool->ring[pool->claimed++ % pool->ring_size];
    if (!pool->stopped) {
        mutex_unlock(&pool->lock);
        const Job *job = &pool->job;
        for (size_t i = 0; i < batch->text_starts.count; i++)
            job->run(job->context, batch->items.items + i * job->item_size,
                     batch->texts.items + batch->text_starts.items[i], worker, &batch->report);
        mutex_lock(&pool->lock);
    }
    batch->finished = true;
    emit_finished(pool);
}

static void *serve(void *argument)
{
    PoolThread *thread = argument;
    Pool *pool = thread->pool;
    mutex_lock(&pool->lock);
    while (!pool->closing) {
        if (pool->claimed < pool->submitted)
            run_next(pool, &thread->worker);
        else
            condition_wait(&pool->batch_came, &pool->lock);
    }
    mutex_unlock(&pool->lock);
    return NULL;
}

// Hands over the batch being filled, if there is one. The caller holds the lock.
static void submit(Pool *pool, bool will_wait)
{
    pool->submitted += pool->filling != NULL;
    pool->filling = NULL;
    size_t pending = pool->submitted - pool->emitted;
    // When the system has no more threads to give, the work goes on with those that it gave.
    while (pending > 1 && pool->thread_count < MIN(pending, pool->thread_limit)) {
        PoolThread *thread = &pool->threads[pool->thread_count];
        thread->pool = pool;
        if (thread_start(&thread->id, serve, thread))
            pool->thread_count++;
        else
            pool->thread_limit = pool->thread_count;
    }
    // In each case no thread is at work, so the first one's scratch is free.
    if (pool->thread_limit == 0 || pool->serial || (will_wait && pending == 1))
        while (pool->claimed < pool->submitted)
            run_next(pool, &pool->threads[0].worker);
    else if (pool->claimed < pool->submitted)
        condition_signal(&pool->batch_came);
}

bool pool_init(Pool *pool, Session *session, Job job)
{
    *pool = (Pool){.session = session,
                   .job = job,
                   .ring_size = job.jobs > 1 ? job.jobs * BATCHES_PER_THREAD : 1,
                   .thread_limit = job.jobs > 1 ? job.jobs : 0,
                   .lock = MUTEX_INIT,
                   .batch_came = CONDITION_INIT,
                   .batch_left = CONDITION_INIT};
    pool->ring = memory_zeroed(pool->ring_size, sizeof *pool->ring);
    pool->threads = memory_zeroed(job.jobs, sizeof *pool->threads);
    return pool->ring && pool->threads;
}

void pool_free(Pool *pool)
{
    pool_drain(pool);
    mutex_lock(&pool->lock);
    pool->closing = true;
    condition_broadcast(&pool->batch_came);
    mutex_unlock(&pool->lock);
    for (size_t i = 0; pool->threads && i < pool->job.jobs; i++) {
        if (i < pool->thread_count)
            thread_join(pool->threads[i].id);
        Worker *worker = &pool->threads[i].worker;
        workspace_free(worker->workspace);
        free(worker->range.items);
        route_free(&worker->route);
        buffer_free(&worker->bytes);
        free(worker->keys.items);
    }
    for (size_t i = 0; pool->ring && i < pool->ring_size; i++) {
        buffer_free(&pool->ring[i].items);
        buffer_free(&pool->ring[i].texts);
        free(pool->ring[i].text_starts.items);
        report_free(&pool->ring[i].report);
    }
    free(pool->ring);
    free(pool->threads);
}

static bool start_batch(Pool *pool)
{
    mutex_lock(&pool->lock);
    while (pool->submitted - pool->emitted == pool->ring_size)
        condition_wait(&pool->batch_left, &pool->lock);
    Batch *batch = pool->stopped ? NULL : &pool->ring[pool->submitted % pool->ring_size];
    mutex_unlock(&pool->lock);
    if (!batch)
        return false;
    batch->items.count = batch->texts.count = batch->text_starts.count = 0;
    batch->report.quiet = pool->session->options->quiet;
    pool->filling = batch;
    return true;
}

bool pool_add_span(Pool *pool, const void *item, Span text)
{
    if (!pool->filling && !start_batch(pool))
        return false;
    Batch *batch = pool->filling;
    buffer_add(&batch->items, item, pool->job.item_size);
    size_t start = batch->texts.count;
    buffer_add(&batch->texts, text.data, text.size);
    buffer_char(&batch->texts, '\0');
    if (batch->items.failed || batch->texts.failed || !array_push(&batch->text_starts, start))
        return false;
    pool->added++;
    if (batch->text_starts.count >=
        MIN(1 + pool->added / BATCH_FRACTION, pool->job.largest_batch)) {
        mutex_lock(&pool->lock);
        submit(pool, false);
        mutex_unlock(&pool->lock);
    }
    return true;
}

void pool_flush(Pool *pool)
{
    mutex_lock(&pool->lock);
    submit(pool, true);
    pool->flush_wanted = true;
    emit_finished(pool);
    mutex_unlock(&pool->lock);
}

bool pool_drain(Pool *pool)
{
    mutex_lock(&pool->lock);
    submit(pool, true);
    while (pool->emitted < pool->submitted || pool->emitting)
        condition_wait(&pool->batch_left, &pool->lock);
    bool going = !pool->stopped;
    mutex_unlock(&pool->lock);
    return going;
}
