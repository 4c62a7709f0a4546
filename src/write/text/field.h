// What `doorpath field` prints.
#pragma once

#include "plan/field.h"
#include "write/format.h"

void write_field_csv_row(Buffer *out, const Map *map, const Field *field, int y);
void write_field_ascii(Buffer *out, const Map *map, const MapSource *source, const Field *field,
                       const WriteOptions *options);
