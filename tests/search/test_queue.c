#include "search/queue.h"
#include "support/test.h"

enum { NODES = 20000 };

static const double WIDTHS[] = {0, 0.01, 1, 300};

TEST_EACH(keys_come_out_in_order_whatever_the_bucket_width, LENGTH(WIDTHS))
{
    static double keys[NODES];
    static Queue queue;
    uint64_t seed = 1;
    queue_restart(&queue, WIDTHS[_i]);
    queue_push(&queue, 0, 0);
    uint32_t pushed = 1;
    uint32_t popped = 0;
    double last = 0;
    for (uint32_t node = 0; queue_pop(&queue, &node); popped++) {
        REQUIRE(keys[node] >= last && queue.least == keys[node], "%g after %g", keys[node], last);
        last = keys[node];
        for (int i = 0; i < 2 && pushed < NODES; i++, pushed++) {
            uint32_t spread = (uint32_t[]){1, 10, 1000, 100000000}[random_below(&seed, 4)];
            keys[pushed] = last + random_below(&seed, spread) / 7.0;
            queue_push(&queue, keys[pushed], pushed);
        }
    }
    ck_assert_uint_eq(popped, NODES);
    queue_free(&queue);
}

TEST(the_newest_of_tied_keys_comes_first)
{
    static Queue queue;
    uint32_t node = 0;
    queue_restart(&queue, 1);
    queue_push(&queue, 5, 1);
    ck_assert(queue_pop(&queue, &node));
    queue_push(&queue, 5, 2);
    queue_push(&queue, 5, 3);
    ck_assert(queue_pop(&queue, &node));
    ck_assert_uint_eq(node, 3);
    queue_free(&queue);
}
