// Tells whether rows are those of a table, and what separates their cells.
#pragma once

#include "read/legend/symbol_table.h"
#include "read/stream/csv.h"
#include "read/text/rows.h"

bool cells_number(Span cell, char separator, double *number);

// What separates the cells of these rows, or 0 if they are not a table.
char cells_separator(const SymbolTable *symbols, Rows rows);

// For rows that are said to be a table but do not look like one; never 0.
char cells_any_separator(Rows rows);

// Whether rows that were not taken for a table still look like numbers with blanks between them.
bool cells_might_be_table(const SymbolTable *symbols, Rows rows);

// Whether one door or number that no legend names fills the top row and starts most others.
// `separator` is 0 for tiles of one character.
bool cells_may_be_walled(const SymbolTable *symbols, Rows rows, char separator);

// Whether a line with words in it is a row of the same table as `neighbour`, not its title.
bool cells_is_table_row(const SymbolTable *symbols, Span line, Span neighbour);
