#include "read/review/advice.h"

#include <stdio.h>

// Both lists leave room in an Error for its place and its remarks.
enum { LONGEST_LIST = 600, LONGEST_OPTIONS = 700, MOST_COSTS_LISTED = 40 };

void advice_write_unknown(const Census *census, Buffer *out)
{
    size_t start = out->count;
    size_t listed = 0;
    EACH(const CensusItem, item, &census->items)
        if (item->source == BY_NOTHING && out->count - start <= LONGEST_LIST)
            buffer_printf(out, "%s'%s' (%zu time%s, %sat %zu:%zu)", listed++ ? ", " : "",
                          item->text, item->count, plural(item->count),
                          item->count > 1 ? "first " : "", item->line, item->column);
    if (listed < census->unknown_items)
        buffer_printf(out, " and %s%zu more, which " SETTING_INSPECT " lists",
                      census->overflowed ? "over " : "", census->unknown_items - listed);
}

// Whether it has a guess that a legend can state.
static bool has_entry(const CensusItem *item)
{
    return item->guess && item->nameable;
}

bool advice_has_options(const Census *census, bool for_owner)
{
    EACH(const CensusItem, item, &census->items)
        if (has_entry(item) && (!for_owner || census_guesses(item, OWNER_KNOWS)))
            return true;
    return census->preset && !for_owner;
}

// Each symbol has an option of its own, so that any one is easily changed.
void advice_write_options(const Census *census, Buffer *out)
{
    size_t start = out->count;
    if (census->preset)
        buffer_printf(out, " " SETTING_LEGEND " %s", census->preset);
    for (int for_owner = 0; for_owner <= 1; for_owner++)
        EACH(const CensusItem, item, &census->items)
            if (has_entry(item) && census_guesses(item, OWNER_KNOWS) == for_owner &&
                out->count - start < LONGEST_OPTIONS)
                buffer_printf(out, " " SETTING_LEGEND_ENTRY " " SETTING_QUOTED("%s=%s"), item->text,
                              item->guess);
}

bool advice_make_legend(const Census *census, Legend *legend, Error *error)
{
    if (census->preset && !legend_add_preset(legend, census->preset, error))
        return false;
    EACH(const CensusItem, item, &census->items) {
        if (!has_entry(item) || census_guesses(item, OWNER_KNOWS))
            continue;
        char entry[2 * MAX_SYMBOL_BYTES];
        (void)snprintf(entry, sizeof entry, "%s=%s", item->text, item->guess);
        if (!legend_add_entry(legend, span_of(entry), error))
            return false;
    }
    EACH(LegendEntry, entry, legend)
        entry->scope = SCOPE_GUESSED;
    return true;
}

static bool list_item(const CensusItem *item, Inspection *inspection)
{
    static const char *const REMARKS[] = {[BY_NOTHING] = "no meaning",
                                          [BY_DEFAULT] = "built in",
                                          [BY_GUESS] = "a guess",
                                          [BY_OTHER] = "as other"};
    Buffer meaning = {0};
    meaning_write(&meaning, &item->meaning);
    InspectionEntry entry = {.section = "symbols",
                             .symbol = item->text[0] ? item->text : "(an empty cell)",
                             .meaning = item->source == BY_NOTHING ? NULL : buffer_string(&meaning),
                             .remark = REMARKS[item->source],
                             .count = item->count,
                             .state = item->source == BY_GUESS ? ENTRY_GUESSED : ENTRY_IN_FORCE};
    if (!entry.meaning || !item->nameable || census_is_cost(item))
        entry.state = ENTRY_COMMENT;
    bool listed = !meaning.failed && inspection_add(inspection, entry);
    buffer_free(&meaning);
    return listed;
}

bool advice_list_items(const Census *census, Inspection *inspection)
{
    // A table of measurements has thousands.
    size_t costs = 0;
    EACH(const CensusItem, item, &census->items)
        if ((!census_is_cost(item) || ++costs <= MOST_COSTS_LISTED) && !list_item(item, inspection))
            return false;
    return costs <= MOST_COSTS_LISTED ||
           inspection_add_fact(inspection, "unlisted", "%zu rarer costs",
                               costs - MOST_COSTS_LISTED);
}
