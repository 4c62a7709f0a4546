// Splitting rows into the cells of a table, and telling whether and where to split them.
#pragma once

#include "read/legend/symbol_table.h"
#include "read/text/rows.h"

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
// one.
bool cells_next(Cells *cells, Span *cell);

// Two or more letters, and nothing else that a name would not have.
bool cells_is_word(Span cell);

bool cells_number(Span cell, char separator, double *number);

// What separates the cells of these rows, or 0 if they are not a table.
char cells_separator(const SymbolTable *symbols, Rows rows);

// For rows that are said to be a table but do not look like one; never 0.
char cells_any_separator(Rows rows);

// Whether rows that were not taken for a table have numbers that may be meant as cells.
bool cells_might_be_table(const SymbolTable *symbols, Rows rows);

// Whether a line with words in it is a row of the same table as `neighbour`, not its title.
bool cells_is_table_row(const SymbolTable *symbols, Span line, Span neighbour);
