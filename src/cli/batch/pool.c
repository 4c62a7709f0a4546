#include "cli/batch/pool.h"

#include "base/compiler.h"
#include "base/memory.h"

enum { SLOTS_PER_THREAD = 8, STACK_BYTES = 2 << 20 };

typedef struct PoolThread {
    Pool *pool;
    pthread_t id;
} PoolThread;

// The static functions are called with the lock held; they release it around the caller's work.

static void emit_finished(Pool *pool)
{
    if (pool->emitting)
        return;
    pool->emitting = true;
    for (;;) {
        size_t slot = pool->emitted % pool->slot_count;
        bool flushing = pool->flush_wanted && pool->emitted == pool->submitted;
        if (!flushing && !pool->finished[slot])
            break;
        pool->flush_wanted &= !flushing;
        if (!pool->stopped) {
            pthread_mutex_unlock(&pool->lock);
            void *context = pool->work.context;
            bool going = flushing ? pool->work.flush(context) : pool->work.emit(context, slot);
            pthread_mutex_lock(&pool->lock);
            pool->stopped = !going;
        }
        if (!flushing) {
            pool->finished[slot] = false;
            pool->emitted++;
        }
    }
    pool->emitting = false;
    // The submitter is woken for half a ring at a time, so that it seldom takes a worker's core.
    if (pool->submitted - pool->claimed <= pool->slot_count / 2)
        pthread_cond_signal(&pool->task_left);
}

static void run_next(Pool *pool, size_t worker)
{
    size_t slot = pool->claimed++ % pool->slot_count;
    if (!pool->stopped) {
        pthread_mutex_unlock(&pool->lock);
        pool->work.run(pool->work.context, slot, worker);
        pthread_mutex_lock(&pool->lock);
    }
    pool->finished[slot] = true;
    emit_finished(pool);
}

static void run_if_alone(Pool *pool)
{
    while (pool->thread_count == 0 && pool->claimed < pool->submitted)
        run_next(pool, 0);
}

static void *serve(void *argument)
{
    PoolThread *thread = argument;
    Pool *pool = thread->pool;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        if (pool->claimed < pool->submitted)
            run_next(pool, (size_t)(thread - pool->threads));
        else
            pthread_cond_wait(&pool->task_came, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static bool start_thread(Pool *pool, PoolThread *thread)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    thread->pool = pool;
    bool started = pthread_create(&thread->id, &attributes, serve, thread) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

// When the system has no more threads to give, the work goes on with those that it gave.
static void start_threads(Pool *pool)
{
    size_t pending = pool->submitted - pool->emitted;
    while (pending > 1 && pool->thread_count < MIN(pending, pool->thread_limit)) {
        if (start_thread(pool, &pool->threads[pool->thread_count]))
            pool->thread_count++;
        else
            pool->thread_limit = pool->thread_count;
    }
}

bool pool_init(Pool *pool, size_t jobs, PoolWork work)
{
    *pool = (Pool){.work = work,
                   .slot_count = jobs > 1 ? jobs * SLOTS_PER_THREAD : 1,
                   .thread_limit = jobs > 1 ? jobs : 0,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .task_came = PTHREAD_COND_INITIALIZER,
                   .task_left = PTHREAD_COND_INITIALIZER};
    pool->finished = memory_zeroed(pool->slot_count, sizeof *pool->finished);
    pool->threads = memory_alloc(jobs, sizeof *pool->threads);
    return pool->finished && pool->threads;
}

void pool_free(Pool *pool)
{
    pool_drain(pool);
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->task_came);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->thread_count; i++)
        pthread_join(pool->threads[i].id, NULL);
    free(pool->threads);
    free(pool->finished);
}

bool pool_reserve(Pool *pool, size_t *slot)
{
    pthread_mutex_lock(&pool->lock);
    while (pool->submitted - pool->emitted == pool->slot_count)
        pthread_cond_wait(&pool->task_left, &pool->lock);
    *slot = pool->submitted % pool->slot_count;
    bool going = !pool->stopped;
    pthread_mutex_unlock(&pool->lock);
    return going;
}

void pool_submit(Pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->submitted++;
    start_threads(pool);
    if (pool->thread_limit == 0)
        run_if_alone(pool);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_signal(&pool->task_came);
}

void pool_rest(Pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->flush_wanted = true;
    run_if_alone(pool);
    emit_finished(pool);
    pthread_mutex_unlock(&pool->lock);
}

bool pool_drain(Pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    run_if_alone(pool);
    while (pool->emitted < pool->submitted || pool->emitting)
        pthread_cond_wait(&pool->task_left, &pool->lock);
    bool going = !pool->stopped;
    pthread_mutex_unlock(&pool->lock);
    return going;
}
