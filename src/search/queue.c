#include "search/queue.h"

#include <math.h>
#include <string.h>

void queue_restart(Queue *queue, double bucket_width)
{
    queue->least = -1;
    queue->rough = false;
    if (bucket_width > 0 && !queue->heads)
        queue->heads = memory_alloc(QUEUE_BUCKETS, sizeof *queue->heads);
    queue->failed = bucket_width > 0 && !queue->heads;
    queue->buckets_per_key = bucket_width > 0 && queue->heads ? 1 / bucket_width : 0;
    queue->bucket = 0;
    queue->free_entries = 0;
    queue->in_buckets = queue->ties.count = queue->heap.count = queue->pool.count = 0;
    memset(queue->filled, 0, sizeof queue->filled);
}

void queue_restart_rough(Queue *queue, double bucket_width)
{
    queue_restart(queue, bucket_width);
    queue->rough = true;
}

void queue_free(Queue *queue)
{
    array_free(&queue->ties);
    array_free(&queue->heap);
    array_free(&queue->pool);
    free(queue->heads);
    queue->heads = NULL;
}

// Among equal keys the newest rises to the top.
void queue_push_heap(Queue *queue, double key, uint32_t node)
{
    if (!array_reserve(&queue->heap, 1)) {
        queue->failed = true;
        return;
    }
    QueueEntry *heap = queue->heap.items;
    size_t at = queue->heap.count++;
    for (; at > 0 && key <= heap[(at - 1) / 2].key; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = (QueueEntry){key, node, 0};
}

static QueueEntry pop_heap(Queue *queue)
{
    QueueEntry *heap = queue->heap.items;
    QueueEntry top = heap[0];
    size_t count = --queue->heap.count;
    QueueEntry last = heap[count];
    size_t at = 0;
    for (size_t child = 1; child < count; child = 2 * at + 1) {
        child += heap[child + 1].key < heap[child].key;
        if (child == count || last.key < heap[child].key)
            break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    return top;
}

static int64_t next_filled_bucket(const Queue *queue)
{
    for (int64_t bucket = queue->bucket + 1;; bucket = (bucket | (WORD_BITS - 1)) + 1) {
        size_t slot = (size_t)bucket % QUEUE_BUCKETS;
        Word ahead = queue->filled[slot / WORD_BITS] >> (slot % WORD_BITS);
        if (ahead)
            return bucket + __builtin_ctzll(ahead);
    }
}

// The bucket's least keys go to the stack, and its others to the heap.
static void open_bucket(Queue *queue, int64_t bucket)
{
    size_t slot = (size_t)bucket % QUEUE_BUCKETS;
    QueueEntry *pool = queue->pool.items;
    double least = INFINITY;
    if (!queue->rough) {
        least = queue->heap.count ? queue->heap.items[0].key : INFINITY;
        for (uint32_t at = queue->heads[slot]; at; at = pool[at - 1].next)
            least = MIN(least, pool[at - 1].key);
        queue->least = least;
    }
    QueueEntry *entry = NULL;
    for (uint32_t at = queue->heads[slot]; at; at = entry->next) {
        entry = &pool[at - 1];
        queue->in_buckets--;
        if (entry->key <= least)
            queue->failed |= !array_push(&queue->ties, entry->node);
        else
            queue_push_heap(queue, entry->key, entry->node);
    }
    if (entry)
        entry->next = queue->free_entries;
    queue->free_entries = queue->heads[slot];
    queue->bucket = bucket;
    bits_clear(queue->filled, slot);
}

bool queue_guess_next(const Queue *queue, uint32_t *node)
{
    bool heap_is_next = queue->heap.count > 0 &&
                        (queue->in_buckets == 0 ||
                         queue_bucket_of(queue, queue->heap.items[0].key) <= queue->bucket);
    if (queue->ties.count > 0)
        *node = array_last(&queue->ties);
    else if (heap_is_next)
        *node = queue->heap.items[0].node;
    else if (queue->in_buckets > 0)
        *node = queue->pool.items[queue->heads[next_filled_bucket(queue) % QUEUE_BUCKETS] - 1].node;
    return queue->ties.count + queue->heap.count + queue->in_buckets > 0;
}

bool queue_refill(Queue *queue)
{
    int64_t heap_bucket =
        queue->heap.count ? queue_bucket_of(queue, queue->heap.items[0].key) : INT64_MAX;
    if (queue->in_buckets > 0 && heap_bucket > queue->bucket) {
        int64_t bucket = next_filled_bucket(queue);
        if (bucket <= heap_bucket)
            open_bucket(queue, bucket);
    }
    if (queue->ties.count == 0 && queue->heap.count > 0) {
        QueueEntry top = pop_heap(queue);
        queue->least = top.key;
        queue->bucket = MAX(queue->bucket, queue_bucket_of(queue, top.key));
        queue->failed |= !array_push(&queue->ties, top.node);
    }
    return queue->ties.count > 0 && !queue->failed;
}
