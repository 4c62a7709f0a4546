#include "read/text/cells.h"

#include "base/number.h"
#include "read/legend/conventions.h"

#include <ctype.h>

// Semicolons and tabs come first, because their cells may hold commas.
static const char SEPARATORS[] = {';', '\t', ','};

// A separator is told from the start of the first rows.
enum { SAMPLE_ROWS = 64, SAMPLE_CELLS = 256 };

// The length of the quoted text that starts `text`, or 0.
static size_t quoted_length(Span text, char separator)
{
    if (text.size < 2 || text.data[0] != '"')
        return 0;
    for (size_t at = 1; at < MIN(text.size, 256); at++) {
        if (text.data[at] != '"')
            continue;
        if (at + 1 == text.size || text.data[at + 1] == separator || is_blank(text.data[at + 1]))
            return at + 1;
        if (text.data[++at] != '"')
            break;
    }
    return 0;
}

bool cells_next(Cells *cells, Span *cell)
{
    if (cells->separator == ' ') {
        *cell = span_next_word(&cells->rest, " \t");
        return cell->size > 0;
    }
    if (cells->done)
        return false;
    Span rest = cells->rest;
    while (rest.size > 0 && is_blank(rest.data[0]) && rest.data[0] != cells->separator)
        rest = span_from(rest, 1);
    size_t quoted = quoted_length(rest, cells->separator);
    size_t end = quoted;
    while (end < rest.size && rest.data[end] != cells->separator)
        end++;
    cells->done = end == rest.size;
    cells->rest = span_from(rest, end + 1);

    *cell = (Span){rest.data, end};
    if (end > 0 && is_blank(rest.data[end - 1]))
        *cell = span_trim_end(*cell);
    if (quoted > 0 && quoted == cell->size) {
        *cell = (Span){rest.data + 1, quoted - 2};
        while (cell->size > 0 && isspace((uint8_t)cell->data[0]))
            *cell = span_from(*cell, 1);
        while (cell->size > 0 && isspace((uint8_t)cell->data[cell->size - 1]))
            cell->size--;
        if (span_is(*cell, "\"\""))
            cell->size = 1;
    }
    return true;
}

bool cells_number(Span cell, char separator, double *number)
{
    return number_parse(cell, separator == ';' ? ',' : '.', number);
}

typedef struct {
    size_t all;
    size_t filled;
    size_t meant;     // numbers, and symbols that have a meaning
    size_t plausible; // those, and single characters and words
    size_t words;     // that have no meaning
} CellCounts;

bool cells_is_word(Span cell)
{
    size_t letters = 0;
    for (size_t i = 0; i < cell.size; i++) {
        uint8_t byte = (uint8_t)cell.data[i];
        letters += isalpha(byte) || byte >= 0x80;
        if (byte < 0x80 && !isalnum(byte) && !span_has(span_of("_- \n"), (char)byte))
            return false;
    }
    return letters >= 2;
}

static CellCounts count_cells(const SymbolTable *symbols, Span row, char separator)
{
    CellCounts counts = {0};
    Cells cells = cells_of(row, separator);
    for (Span cell; counts.all < SAMPLE_CELLS && cells_next(&cells, &cell); counts.all++) {
        if (cell.size == 0)
            continue;
        double number = 0;
        bool meant = symbol_table_find(symbols, cell) ||
                     (number_parse(cell, ',', &number) && cell.data[0] != ',' &&
                      cell.data[cell.size - 1] != ',');
        bool word = !meant && cells_is_word(cell);
        counts.filled++;
        counts.meant += meant;
        counts.words += word;
        counts.plausible += meant || word || utf8_count(cell) == 1;
    }
    return counts;
}

static bool can_separate(const SymbolTable *symbols, Span row, char separator)
{
    return !symbols->ascii[(uint8_t)separator] && span_has(span_trim(row), separator);
}

// The share of the cells that are plausible. A text map may use a comma as a symbol, but then its
// "cells" are runs of other symbols.
static double fitness(const SymbolTable *symbols, Rows rows, char separator)
{
    bool present = false;
    for (size_t i = 0; i < rows.count && !present; i++)
        present = can_separate(symbols, rows.items[i].text, separator);
    if (!present)
        return 0;

    size_t filled = 0;
    size_t plausible = 0;
    for (size_t i = 0, sampled = 0; i < rows.count && sampled < SAMPLE_ROWS; i++) {
        CellCounts counts = count_cells(symbols, rows.items[i].text, separator);
        if (counts.all == 1 && counts.plausible < counts.filled)
            return 0;
        sampled += counts.filled > 0;
        filled += counts.filled;
        plausible += counts.plausible;
    }
    return filled ? (double)plausible / (double)filled : 1;
}

typedef struct {
    size_t fewest; // words in a row
    size_t most;
    bool has_name; // such as inf or wall
    bool has_symbol;
    bool all_numbers;
    bool long_number;
    bool decimal;
    bool even; // the rows are of one length
} WordCounts;

static bool is_name(const SymbolTable *symbols, Span word)
{
    return word.size > 2 && utf8_count(word) > 2 &&
           (symbol_table_find(symbols, word) || convention_for_word(word));
}

// Fails at the first word that is not a number, a name or one character. Without a name early on,
// it fails soon on characters too, unless they are wanted.
static bool count_words(const SymbolTable *symbols, Rows rows, bool wants_symbols,
                        WordCounts *counts)
{
    *counts = (WordCounts){.fewest = SIZE_MAX, .all_numbers = true, .even = true};
    rows = rows_trimmed(rows);
    EACH(const Row, row, &rows) {
        size_t words = 0;
        Span rest = row->text;
        for (Span word; (word = span_next_word(&rest, " \t")).size; words++) {
            double value = 0;
            bool number = number_parse(word, '.', &value);
            bool name = !number && is_name(symbols, word);
            if (!number && !name && (word.size > 4 || utf8_count(word) > 1))
                return false;
            counts->has_name |= name;
            counts->has_symbol |= !number && !name;
            counts->all_numbers &= number;
            counts->long_number |= number && word.size > 1;
            counts->decimal |= number && span_has(word, '.');
        }
        if (!wants_symbols && counts->has_symbol && !counts->has_name &&
            row - rows.items >= SAMPLE_ROWS)
            return false;
        if (words == 0)
            continue;
        counts->fewest = MIN(counts->fewest, words);
        counts->most = MAX(counts->most, words);
        counts->even &= row->text.size == rows.items->text.size;
    }
    return counts->most > 0;
}

char cells_separator(const SymbolTable *symbols, Rows rows)
{
    char fittest = 0;
    double best = 0;
    for (size_t i = 0; i < LENGTH(SEPARATORS); i++) {
        double share = fitness(symbols, rows, SEPARATORS[i]);
        if (share > best) {
            best = share;
            fittest = SEPARATORS[i];
        }
    }
    if (best >= 0.5)
        return fittest;

    // Digits with spaces for floor make a rectangle of characters, but not one of numbers.
    WordCounts words;
    if (!count_words(symbols, rows, false, &words) || words.fewest < 2 ||
        (words.has_symbol && !words.has_name))
        return 0;
    return words.fewest == words.most || (!words.even && words.long_number) ? ' ' : 0;
}

char cells_any_separator(Rows rows)
{
    for (size_t i = 0; i < LENGTH(SEPARATORS); i++)
        EACH(const Row, row, &rows)
            if (span_has(span_trim(row->text), SEPARATORS[i]))
                return SEPARATORS[i];
    return ' ';
}

bool cells_might_be_table(const SymbolTable *symbols, Rows rows)
{
    WordCounts words;
    if (!count_words(symbols, rows, true, &words) || !words.long_number)
        return false;
    return words.most > 1 ? words.all_numbers || words.fewest == words.most
                          : words.all_numbers && (words.decimal || !words.even);
}

// The headings of columns differ from each other and from the cells; the names of tiles recur.
static bool names_tiles(const SymbolTable *symbols, Span line, Span neighbour, char separator)
{
    Cells cells = cells_of(line, separator);
    size_t seen = 0;
    bool all_names = true;
    for (Span cell; seen < SAMPLE_CELLS && cells_next(&cells, &cell); seen++) {
        all_names &= is_name(symbols, cell) || symbol_table_find(symbols, cell) ||
                     cells_number(cell, separator, &(double){0});
        if (!cells_is_word(cell) || separator == ' ')
            continue;
        Cells others[] = {cells, cells_of(neighbour, separator)};
        for (size_t i = 0; i < LENGTH(others); i++) {
            Span other;
            for (size_t count = 0; count < SAMPLE_CELLS && cells_next(&others[i], &other); count++)
                if (span_equals(cell, other))
                    return true;
        }
    }
    return all_names;
}

bool cells_is_table_row(const SymbolTable *symbols, Span line, Span neighbour)
{
    char separator = ' ';
    for (size_t i = 0; i < LENGTH(SEPARATORS) && separator == ' '; i++)
        if (can_separate(symbols, neighbour, SEPARATORS[i]) ||
            can_separate(symbols, line, SEPARATORS[i]))
            separator = SEPARATORS[i];
    CellCounts mine = count_cells(symbols, line, separator);
    CellCounts theirs = count_cells(symbols, neighbour, separator);
    if (mine.meant == mine.filled)
        return true;
    if (mine.all == theirs.all && mine.filled > 1 &&
        names_tiles(symbols, line, neighbour, separator))
        return true;
    if (separator == ' ')
        return mine.all == theirs.all && theirs.meant == theirs.all && 2 * mine.meant > mine.all;
    if (theirs.all > 1 && 2 * mine.meant > mine.filled)
        return true;
    return mine.all == theirs.all && (mine.meant > 0 || (mine.filled > 1 && theirs.words > 0));
}
