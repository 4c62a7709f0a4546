// What `doorpath field` prints.
#pragma once

#include "plan/field.h"
#include "write/format.h"

// Appends one line of CSV. A cost of INFINITY is left empty.
void write_field_csv_line(Buffer *out, const double *costs, size_t count);

// Appends items `first` to `end` of a JSON array of [x,y,cost], without its brackets.
void write_field_tiles(Buffer *out, const FieldTiles *tiles, size_t first, size_t end);

void write_field_ascii(Buffer *out, const Map *map, const MapSource *source, const Field *field,
                       const WriteOptions *options);
void write_field_csv_row(Buffer *out, const Map *map, const Field *field, int y);
