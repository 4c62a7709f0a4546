// A good order for a tour's stops, to guide a search that cannot afford the best. It ignores doors:
// nearest neighbour, improved by reversing stretches (2-opt) and by moving short ones (Or-opt).
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t count;
    const double *from_start; // to each stop
    const double
        *between; // a row for each stop: to each stop, the same both ways, and then to the end
} TourDistances;

// `order` has room for `count` stops.
void tour_order_find(const TourDistances *distances, uint32_t *order);
