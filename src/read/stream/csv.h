// Splits a row of a table or a query list into its cells, as spreadsheets write them.
#pragma once

#include "base/span.h"

typedef struct {
    Span rest;
    char separator; // a space stands for any run of blanks
    bool done;
} Cells;

static inline Cells cells_of(Span row, char separator)
{
    return (Cells){row, separator, false};
}

// The next cell, without the blanks and quotes around it. A separator at the end starts an empty
// one. Past the last cell it returns false.
bool cells_next(Cells *cells, Span *cell);
