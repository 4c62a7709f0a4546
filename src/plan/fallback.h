// The stages of the fallback chain that a route may use after the first.
#pragma once

#include <stdbool.h>

typedef struct {
    bool doors;
    bool closest;
} Fallback;
