#include "read/review/advice.h"

#include "base/number.h"
#include "read/review/guess.h"

#include <stdio.h>

enum { LONGEST_OPTIONS = 700, MOST_UNREMARKABLE_ITEMS = 40, MOST_PLAIN_COLOURS = 16 };

void advice_guess(Census *census)
{
    census_sort(census);
    guess_symbols(census);
}

static bool has_guess(const CensusItem *item, const char *meaning)
{
    return item->guess && item->nameable && (!meaning || strcmp(item->guess, meaning) == 0);
}

static bool is_first_with_guess(const Census *census, const CensusItem *item)
{
    for (const CensusItem *before = census->items.items; before < item; before++)
        if (has_guess(before, item->guess))
            return false;
    return true;
}

void advice_write_options(const Census *census, Buffer *out)
{
    size_t start = out->count;
    const char *other = census->other;
    if (census->preset)
        buffer_printf(out, " " SETTING_LEGEND " %s", census->preset);
    EACH(const CensusItem, first, &census->items) {
        if (!has_guess(first, NULL) || !is_first_with_guess(census, first))
            continue;
        buffer_text(out, " " SETTING_LEGEND_ENTRY " " SETTING_QUOTE_BEGIN);
        EACH(const CensusItem, item, &census->items) {
            if (!has_guess(item, first->guess))
                continue;
            if (item == first || out->count - start < LONGEST_OPTIONS)
                buffer_printf(out, "%s%s", item == first ? "" : " ", item->text);
            else if (!other)
                other = item->guess;
        }
        buffer_printf(out, "=%s" SETTING_QUOTE_END, first->guess);
    }
    if (other)
        buffer_printf(out, " " SETTING_LEGEND_ENTRY " " SETTING_QUOTED("other=%s"), other);
    if (census->tolerance)
        buffer_printf(out, " " SETTING_COLOUR_TOLERANCE " %d", census->tolerance);
}

void advice_write_unknown(const Census *census, Buffer *out)
{
    buffer_text(out, "no meaning for ");
    if (census->of_colours)
        buffer_printf(out, "the colour%s ", plural(census->unknown_items));
    census_describe_unknown(census, out);
    size_t before = out->count;
    buffer_printf(out, "; judging by how %s used, try",
                  census->unknown_items > 1 ? "they are" : "it is");
    size_t without_options = out->count;
    advice_write_options(census, out);
    if (out->count == without_options)
        out->count = before;
}

static bool add_guess(Legend *legend, const char *symbol, const char *meaning, Error *error)
{
    char entry[2 * MAX_SYMBOL_BYTES];
    (void)snprintf(entry, sizeof entry, "%s=%s", symbol, meaning);
    return legend_add_entry(legend, span_of(entry), error);
}

bool advice_make_legend(const Census *census, Legend *legend, Error *error)
{
    if (census->preset && !legend_add_preset(legend, census->preset, error))
        return false;
    EACH(const CensusItem, item, &census->items)
        if (has_guess(item, NULL) && !add_guess(legend, item->text, item->guess, error))
            return false;
    if (census->other && !add_guess(legend, "other", census->other, error))
        return false;
    EACH(LegendEntry, entry, legend)
        entry->scope = SCOPE_GUESSED;
    return true;
}

// A number that stands for its own cost needs no entry, and with one the others look like tile ids.
static bool is_own_cost(const CensusItem *item)
{
    return item->source == BY_DEFAULT && number_parse(span_of(item->text), ',', &(double){0});
}

static bool list_item(const Census *census, const CensusItem *item, Inspection *inspection)
{
    static const char *const REMARKS[] = {[BY_NOTHING] = "no meaning",
                                          [BY_DEFAULT] = "built in",
                                          [BY_GUESS] = "a guess",
                                          [BY_OTHER] = "as other"};
    Buffer meaning = {0};
    meaning_write(&meaning, &item->meaning);
    InspectionEntry entry = {.section = census->of_colours ? "colours" : "symbols",
                             .symbol = item->text[0] ? item->text : "(an empty cell)",
                             .meaning = item->source == BY_NOTHING ? NULL : buffer_string(&meaning),
                             .remark = REMARKS[item->source],
                             .count = item->count,
                             .state = item->source == BY_GUESS ? ENTRY_GUESSED : ENTRY_IN_FORCE};
    // Naming a shade would widen what a tolerance covers, and no one edits hundreds of them.
    bool shade = census->of_colours && !item->named &&
                 (census->items.count > MOST_PLAIN_COLOURS || census->tolerance > 0);
    if (!entry.meaning || !item->nameable || is_own_cost(item) || shade)
        entry.state = ENTRY_COMMENT;
    bool listed = !meaning.failed && inspection_add(inspection, entry);
    buffer_free(&meaning);
    if (!listed || !item->guess)
        return listed;
    entry.meaning = item->guess;
    entry.remark = "probably what is meant";
    entry.state = ENTRY_COMMENT;
    return inspection_add(inspection, entry);
}

bool advice_list_items(const Census *census, Inspection *inspection)
{
    // A photograph or a table of measurements has thousands, of which only those named matter.
    size_t unremarkable = 0;
    EACH(const CensusItem, item, &census->items) {
        bool notable = item->named || item->guess || item->source == BY_NOTHING ||
                       (!census->of_colours && !is_own_cost(item));
        if (!notable && ++unremarkable > MOST_UNREMARKABLE_ITEMS)
            continue;
        if (!list_item(census, item, inspection))
            return false;
    }
    InspectionEntry other = {census->of_colours ? "colours" : "symbols", "other", census->other,
                             "a guess", .state = ENTRY_GUESSED};
    if (census->other && !inspection_add(inspection, other))
        return false;
    return unremarkable <= MOST_UNREMARKABLE_ITEMS ||
           inspection_add_fact(inspection, "unlisted", "%zu rarer %s",
                               unremarkable - MOST_UNREMARKABLE_ITEMS,
                               census->of_colours ? "colours" : "costs");
}
