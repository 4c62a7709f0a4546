#include "read/draft/inspection.h"

// Points `text` at a copy that the inspection owns.
static bool own(Inspection *inspection, const char **text)
{
    if (!*text)
        return true;
    char *copy = memory_copy(*text, strlen(*text) + 1, 1);
    if (!copy || !array_push(&inspection->texts, copy)) {
        free(copy);
        return false;
    }
    *text = copy;
    return true;
}

bool inspection_add(Inspection *inspection, InspectionEntry entry)
{
    const char **texts[] = {&entry.section, &entry.symbol, &entry.meaning, &entry.remark};
    for (size_t i = 0; i < LENGTH(texts); i++)
        if (!own(inspection, texts[i]))
            return false;
    return array_push(&inspection->entries, entry);
}

bool inspection_add_fact(Inspection *inspection, const char *name, const char *format, ...)
{
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    InspectionFact fact = {name, buffer_string(&text)};
    bool copied = !text.failed && own(inspection, &fact.name) && own(inspection, &fact.text);
    buffer_free(&text);
    return copied && array_push(&inspection->facts, fact);
}

void inspection_free(Inspection *inspection)
{
    EACH(char *, text, &inspection->texts)
        free(*text);
    free(inspection->texts.items);
    free(inspection->facts.items);
    free(inspection->entries.items);
    *inspection = (Inspection){0};
}
