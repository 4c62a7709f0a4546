// An exact priority queue for keys that rise, as those of A* and Dijkstra do.
//
// Keys equal to the last one popped wait on a stack, so a search runs straight across a plateau of
// ties. Keys a little ahead drop into a ring of buckets. Only the rest pay for a binary heap.
#pragma once

#include "base/bits.h"
#include "base/compiler.h"
#include "base/memory.h"

enum { QUEUE_BUCKETS = 4096 };

typedef struct {
    double key;
    uint32_t node;
    uint32_t next; // in a bucket or the free list; 0 ends it
} QueueEntry;

typedef struct {
    double least; // the key last popped
    bool failed;  // memory ran out
    bool rough;
    double buckets_per_key;
    int64_t bucket;
    size_t in_buckets;
    uint32_t free_entries;
    ARRAY(uint32_t) ties;
    ARRAY(QueueEntry) heap;
    ARRAY(QueueEntry) pool;
    Word filled[QUEUE_BUCKETS / WORD_BITS];
    uint32_t *heads; // of the buckets that are filled
} Queue;

// Empties the queue. With a width of 0 it is a plain binary heap. It may set `failed`.
void queue_restart(Queue *queue, double bucket_width);

// The same, but a bucket's keys come in any order. That is correct for Dijkstra when no step is
// cheaper than a bucket is wide.
void queue_restart_rough(Queue *queue, double bucket_width);
void queue_free(Queue *queue);

void queue_push_heap(Queue *queue, double key, uint32_t node);
bool queue_refill(Queue *queue);

static inline int64_t queue_bucket_of(const Queue *queue, double key)
{
    return (int64_t)MIN(key * queue->buckets_per_key, 4e18);
}

static ALWAYS_INLINE void queue_push(Queue *queue, double key, uint32_t node)
{
    if (key <= queue->least && queue->buckets_per_key > 0) {
        queue->failed |= !array_push(&queue->ties, node);
        return;
    }
    int64_t bucket = queue_bucket_of(queue, key);
    if ((uint64_t)(bucket - queue->bucket - 1) >= QUEUE_BUCKETS - 1) {
        queue_push_heap(queue, key, node);
        return;
    }
    uint32_t entry = queue->free_entries;
    if (entry) {
        queue->free_entries = queue->pool.items[entry - 1].next;
    } else if (array_reserve(&queue->pool, 1)) {
        entry = (uint32_t)++queue->pool.count;
    } else {
        queue->failed = true;
        return;
    }
    size_t slot = (size_t)bucket % QUEUE_BUCKETS;
    uint32_t next = bits_test(queue->filled, slot) ? queue->heads[slot] : 0;
    queue->pool.items[entry - 1] = (QueueEntry){key, node, next};
    queue->heads[slot] = entry;
    bits_set(queue->filled, slot);
    queue->in_buckets++;
}

// A node that is likely to come next, for fetching its data early. False if the queue is empty.
bool queue_guess_next(const Queue *queue, uint32_t *node);

// False when the queue is empty.
static ALWAYS_INLINE bool queue_pop(Queue *queue, uint32_t *node)
{
    if (queue->ties.count == 0 && !queue_refill(queue))
        return false;
    *node = queue->ties.items[--queue->ties.count];
    return true;
}
