// Numbers in text, whatever the locale. Parsing takes the whole span or nothing.
#pragma once

#include "base/buffer.h"

// At most 18 digits, with an optional sign.
bool number_parse_whole(Span text, long long *value);

// A finite decimal such as 2, -0.5 or 1e3, written with `point` or a full stop.
bool number_parse(Span text, char point, double *value);

void number_write_whole(Buffer *out, long long value);

// Ten significant digits (more for a larger whole part), no trailing zeros, no exponent.
void number_write(Buffer *out, double value);

// The same, straight into memory that has NUMBER_ROOM bytes to spare. Returns the number's end.
enum { NUMBER_ROOM = 48 };
char *number_put(char *at, double value);

typedef struct {
    char text[NUMBER_ROOM];
} NumberText;

// The same, for a "%s".
NumberText number_text(double value);
