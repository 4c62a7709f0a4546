#include "base/error.h"

#include <stdio.h>

enum { LONGEST_PLACE = 1100 };

// A name too long to show keeps its end, which is the part that tells files apart.
static size_t format_place(char text[LONGEST_PLACE], Place place)
{
    text[0] = '\0';
    if (!place.file)
        return 0;
    size_t length = strlen(place.file);
    const char *name = place.file + (length > 1024 ? length - 1024 : 0);
    if (place.column)
        (void)snprintf(text, LONGEST_PLACE, "%s:%zu:%zu: ", name, place.line, place.column);
    else if (place.line)
        (void)snprintf(text, LONGEST_PLACE, "%s:%zu: ", name, place.line);
    else
        (void)snprintf(text, LONGEST_PLACE, "%s: ", name);
    return strlen(text);
}

void error_set(Error *error, ErrorCode code, Place place, const char *format, ...)
{
    size_t used = format_place(error->text, place);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->text + used, sizeof error->text - used, format, arguments);
    va_end(arguments);
    error->code = code;
    error->placed = place.file != NULL;
}

const char *error_finish(Error *error, Place place)
{
    if (!error->code) {
        error_set(error, ERROR_MEMORY, place,
                  "out of memory; raise the memory limit, or use a smaller map or "
                  "fewer " SETTING_THREADS);
    } else if (!error->placed && place.file) {
        Error unplaced = *error;
        error_set(error, error->code, place, "%s", unplaced.text);
    }
    return error->text;
}

void note_at(Notes *notes, Place place, const char *format, ...)
{
    char prefix[LONGEST_PLACE];
    size_t whole = notes->count;
    buffer_add(notes, prefix, format_place(prefix, place));
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(notes, format, arguments);
    va_end(arguments);
    buffer_char(notes, '\0');
    // Half a note would have no end.
    notes->count = notes->failed ? whole : notes->count;
}
