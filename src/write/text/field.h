// What `doorpath field` prints.
#pragma once

#include "plan/field.h"
#include "write/format.h"

// Appends one line of CSV. A cost of INFINITY is left empty.
void write_field_csv_line(Buffer *out, const double *costs, size_t count);

void write_field_ascii(Buffer *out, const Map *map, const MapSource *source, const Field *field,
                       const WriteOptions *options);
