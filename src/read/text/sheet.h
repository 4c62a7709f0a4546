// What spreadsheets and data libraries put around a table: blank rows, numbered rows and columns,
// separators at the ends of rows, and line breaks inside quotes.
#pragma once

#include "read/draft/reading.h"
#include "read/text/rows.h"

// Makes one row of the lines that a quoted cell spans. They must be adjacent in memory. Returns
// whether there were any.
bool sheet_join_quoted_lines(const SymbolTable *symbols, Rows *rows);

// Narrows the rows down to the table itself, with a note for all that is left out but empty lines.
Rows sheet_trim(Reading *reading, Rows rows, char separator);
