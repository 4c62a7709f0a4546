// Spreads many small items of work, maps or queries, over a pool's threads in batches, and passes
// their reports to the session in order.
#pragma once

#include "cli/batch/pool.h"
#include "cli/io/session.h"
#include "plan/planner.h"

// One thread's scratch, reused from item to item. A zeroed Worker is ready.
typedef struct {
    Workspace *workspace; // made on first use
    Route route;
    Buffer bytes;
} Worker;

void worker_free(Worker *worker);

typedef struct {
    void (*run)(void *context, const void *item, const char *text, Worker *worker, Report *report);
    void *context;
    size_t item_size;
    size_t largest_batch;
    size_t jobs;
} Job;

typedef struct {
    Session *session;
    Job chore;
    Pool pool;
    struct Batch *batches; // by slot
    struct Batch *filling; // or NULL
    struct Seat *seats;    // by worker
    size_t added;
} BatchRunner;

// Free the crew even after a failure; that finishes the items added so far. It must not move.
bool batch_init(BatchRunner *crew, Session *session, Job chore);
void batch_free(BatchRunner *crew);

// Copies the item, and a text that goes with it. False if the session stopped or memory is out.
bool batch_add(BatchRunner *crew, const void *item, const char *text);

// To be called before waiting for input: every answer so far gets printed meanwhile.
void batch_rest(BatchRunner *crew);

// Waits for every item. Until the next is added, the session is the caller's alone.
bool batch_drain(BatchRunner *crew);
