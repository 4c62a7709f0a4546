// tsv: a row a result, always of eleven cells.
#pragma once

#include "write/result.h"

#define TSV_HEADER "map\tfrom_x\tfrom_y\tto_x\tto_y\tstatus\tcost\tsteps\tstop_x\tstop_y\tnote\n"

void write_tsv(Buffer *out, const Result *result, const WriteOptions *options);
