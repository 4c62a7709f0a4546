// What spreadsheets and data libraries put around a table: empty rows and columns, headings,
// separators at the ends of rows, and line breaks inside quotes.
#pragma once

#include "read/draft/reading.h"
#include "read/text/rows.h"

// Makes one row of the lines that a quoted cell spans. They must be adjacent in memory. Returns
// whether there were any.
bool sheet_join_quoted_lines(const SymbolTable *symbols, Rows *rows);

// Whether empty cells are how the table draws its floor. A few among many numbers are not: they are
// values that are missing. `seen` says that there is one, even if a sample of the rows has none.
bool sheet_has_blank_floor(const SymbolTable *symbols, Rows rows, char separator, bool seen);

// Narrows the rows down to the table itself, with a note for what is left out above and beside it.
Rows sheet_trim(Reading *reading, Rows rows, char separator);
