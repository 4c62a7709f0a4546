// The thread pool. It gathers small items of work, maps or queries, into batches, runs those on
// several threads, and passes their reports to the session in the order in which the items came.
//
// Batches live in a ring, so memory is bounded however many items there are. Threads start only
// once two batches are waiting, and a caller that waits for a single batch runs it itself.
#pragma once

#include "cli/io/session.h"
#include "core/solver.h"
#include "plan/field.h"
#include "system/system.h"

// One thread's scratch, reused from item to item.
typedef struct {
    Workspace *workspace; // made on first use
    Route route;
    FieldTiles range;
    Buffer bytes;
    Names keys;
} Worker;

typedef struct {
    void (*run)(void *context, const void *item, const char *text, Worker *worker, Report *report);
    void *context;
    size_t item_size;
    size_t largest_batch;
    size_t jobs;
} Job;

typedef struct {
    Session *session;
    Job job;
    struct Batch *ring;
    size_t ring_size;
    struct Batch *filling; // or NULL
    size_t added;          // items
    struct PoolThread *threads;
    size_t thread_count;
    size_t thread_limit;
    bool serial; // the caller runs each batch itself; it may set this after pool_drain()

    Mutex lock; // guards what follows, and each batch's `finished`
    Condition batch_came;
    Condition batch_left;
    size_t submitted; // batches
    size_t claimed;
    size_t emitted;
    bool emitting;
    bool flush_wanted;
    bool stopped;
    bool closing;
} Pool;

// Free the pool even after a failure; that finishes the items added so far. It must not move.
bool pool_init(Pool *pool, Session *session, Job job);
void pool_free(Pool *pool);

// Copies the item, and a text that goes with it, which may hold NULs and gets one more at its end.
// False if the session stopped or memory is out.
bool pool_add_span(Pool *pool, const void *item, Span text);

static inline bool pool_add(Pool *pool, const void *item, const char *text)
{
    return pool_add_span(pool, item, span_of(text));
}

// To be called before waiting for input: every answer so far gets printed meanwhile.
void pool_flush(Pool *pool);

// Waits for every item. Until the next is added, the session is the caller's alone.
bool pool_drain(Pool *pool);
