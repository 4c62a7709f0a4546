// Runs tasks on several threads, and emits their results in the order in which they came.
//
// The caller owns the tasks, one for each slot of a ring, so memory is bounded however many there
// are. Threads start only once two tasks are waiting: a small job never pays for one.
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    void *context;
    // `worker` is below the number of jobs, and in use by one thread at a time.
    void (*run)(void *context, size_t slot, size_t worker);
    // Never called by two threads at once. After a false, no task is run or emitted.
    bool (*emit)(void *context, size_t slot);
    // Called like `emit`, when all that came before pool_rest() has been emitted.
    bool (*flush)(void *context);
} PoolWork;

typedef struct {
    PoolWork work;
    size_t slot_count;
    bool *finished; // by slot
    struct PoolThread *threads;
    size_t thread_count;
    size_t thread_limit;

    pthread_mutex_t lock; // guards what follows, and `finished`
    pthread_cond_t task_came;
    pthread_cond_t task_left;
    size_t submitted;
    size_t claimed;
    size_t emitted;
    bool emitting;
    bool flush_wanted;
    bool stopped;
    bool closing;
} Pool;

// Free the pool even after a failure.
bool pool_init(Pool *pool, size_t jobs, PoolWork work);

// Finishes the tasks that were submitted.
void pool_free(Pool *pool);

// Waits for a free slot, for the caller to fill and submit. False once the work has stopped.
bool pool_reserve(Pool *pool, size_t *slot);
void pool_submit(Pool *pool);

// Says that the caller is about to wait for input, so nothing must be held back.
void pool_rest(Pool *pool);

// Waits until every task has been emitted. False if the work has stopped.
bool pool_drain(Pool *pool);
