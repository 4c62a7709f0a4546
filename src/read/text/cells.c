#include "read/text/cells.h"

#include "base/number.h"
#include "read/draft/conventions.h"

#include <ctype.h>

// Semicolons and tabs come first, because their cells may hold commas.
static const char SEPARATORS[] = {';', '\t', ','};

// A separator is told from the start of the first rows.
enum { SAMPLE_ROWS = 64, SAMPLE_CELLS = 256 };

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

// Two or more letters, and nothing else that a name would not have.
static bool is_word(Span cell)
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
        bool word = !meant && is_word(cell);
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

// The words of rows that may be a table with blanks between its cells.
typedef struct {
    size_t fewest; // words in a row
    size_t most;
    bool has_name; // such as inf or wall
    bool has_symbol;
    bool long_number; // of several characters
    unsigned marks;   // a bit for each digit in the numbers, and one for any point or sign
    bool even;        // the rows are of one length
} WordCounts;

// Walls are drawn with one digit or two, as in "111 1001", and numbers need more.
static bool has_varied_numbers(const WordCounts *counts)
{
    return counts->long_number && __builtin_popcount(counts->marks) > 2;
}

static bool is_name(const SymbolTable *symbols, Span word)
{
    return word.size > 2 && utf8_count(word) > 2 &&
           (symbol_table_find(symbols, word) || convention_for_word(word));
}

// Fails at the first word that is not a number, a name or one character.
static bool count_word(const SymbolTable *symbols, Span word, WordCounts *counts)
{
    enum { MOST_DIGITS = 11 }; // of a flipped tile's id, with its sign
    bool is_run = word.size > MOST_DIGITS && !span_has(word, '.');
    if (!is_run && number_parse(word, '.', &(double){0})) {
        counts->long_number |= word.size > 1;
        for (size_t i = 0; i < word.size; i++)
            counts->marks |= 1U << (is_digit(word.data[i]) ? word.data[i] - '0' : 10);
    } else if (is_name(symbols, word)) {
        counts->has_name = true;
    } else {
        counts->has_symbol = true;
        return word.size <= 4 && utf8_count(word) == 1;
    }
    return true;
}

// It soon gives up on rows of nothing but single characters.
static bool count_words(const SymbolTable *symbols, Rows rows, WordCounts *counts)
{
    *counts = (WordCounts){.fewest = SIZE_MAX, .even = true};
    rows = rows_trimmed(rows);
    EACH(const Row, row, &rows) {
        size_t words = 0;
        Span rest = row->text;
        for (Span word; (word = span_next_word(&rest, " \t")).size; words++)
            if (!count_word(symbols, word, counts))
                return false;
        if (counts->has_symbol && !counts->has_name && !counts->long_number &&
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

static bool is_spaced_table(const SymbolTable *symbols, Rows rows)
{
    WordCounts words;
    if (!count_words(symbols, rows, &words) || words.fewest < 2)
        return false;
    if (words.fewest < words.most)
        return !words.even && has_varied_numbers(&words) && (!words.has_symbol || words.has_name);
    // Runs of one digit are walls, and single characters are read as text with blank columns.
    return words.has_name ||
           (words.long_number ? __builtin_popcount(words.marks) > 1 : !words.has_symbol);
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
    return is_spaced_table(symbols, rows) ? ' ' : 0;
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
    return count_words(symbols, rows, &words) && words.most > 1 && has_varied_numbers(&words) &&
           2 * words.fewest > words.most;
}

// Takes the next cell, or with no separator the next character that is not blank.
static Span next_symbol(Cells *cells)
{
    Span symbol = span_of("");
    if (cells->separator) {
        (void)cells_next(cells, &symbol);
        return symbol;
    }
    do
        symbol = utf8_next(&cells->rest);
    while (span_is(symbol, " "));
    return symbol;
}

static bool fills_most_of(Span symbol, Cells row)
{
    size_t alike = 0;
    size_t count = 0;
    for (; count < SAMPLE_CELLS && row.rest.size > 0; count++)
        alike += span_equals(next_symbol(&row), symbol);
    return 5 * alike >= 3 * count;
}

bool cells_may_be_walled(const SymbolTable *symbols, Rows rows, char separator)
{
    enum { SAMPLED = 9 };
    rows = rows_trimmed(rows);
    if (rows.count < 3)
        return false;
    Span firsts[SAMPLED];
    for (size_t i = 0; i < SAMPLED; i++) {
        Cells cells = cells_of(rows.items[i * rows.count / SAMPLED].text, separator);
        firsts[i] = next_symbol(&cells);
    }
    for (size_t i = 0; i < SAMPLED; i++) {
        size_t alike = 0;
        for (size_t j = 0; j < SAMPLED; j++)
            alike += span_equals(firsts[i], firsts[j]);
        if (2 * alike < SAMPLED || !fills_most_of(firsts[i], cells_of(rows.items->text, separator)))
            continue;
        double number = 0;
        if (cells_number(firsts[i], separator, &number))
            return !symbol_table_find_number(symbols, number);
        const TileSpec *spec = symbol_table_find(symbols, firsts[i]);
        return spec && spec->entry->scope == SCOPE_BUILT_IN && spec->kind.feature == DOOR;
    }
    return false;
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
        if (!is_word(cell) || separator == ' ')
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
