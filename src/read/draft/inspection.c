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

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

// What is in force in one map outranks a guess in another, and that outranks a suggestion.
static bool merge_entry(Inspection *whole, InspectionEntry *known, InspectionEntry entry)
{
    static const char DIFFERS[] = "its meaning differs from map to map";
    known->count += entry.count;
    if (known->remark == DIFFERS)
        return true;
    if (entry.state < known->state || (!known->meaning && entry.meaning)) {
        known->state = entry.state;
        known->meaning = entry.meaning;
        known->remark = entry.remark;
        return own(whole, &known->meaning) && own(whole, &known->remark);
    }
    if (entry.state == ENTRY_IN_FORCE && !same_text(known->meaning, entry.meaning)) {
        known->state = ENTRY_COMMENT;
        known->remark = DIFFERS;
    }
    return true;
}

bool inspection_merge(Inspection *whole, const Inspection *part)
{
    whole->format =
        !whole->format || same_text(whole->format, part->format) ? part->format : "mixed";
    whole->tolerance = MAX(whole->tolerance, part->tolerance);
    EACH(const InspectionEntry, entry, &part->entries) {
        uint32_t number = interner_add_bytes(&whole->merged, entry->symbol, strlen(entry->symbol));
        if (number == NOT_INTERNED ||
            !(number < whole->entries.count
                  ? merge_entry(whole, &whole->entries.items[number], *entry)
                  : inspection_add(whole, *entry)))
            return false;
    }
    return true;
}

void inspection_free(Inspection *inspection)
{
    interner_free(&inspection->merged);
    EACH(char *, text, &inspection->texts)
        free(*text);
    free(inspection->texts.items);
    free(inspection->facts.items);
    free(inspection->entries.items);
    *inspection = (Inspection){0};
}
