#include "read/editors/legend/member_index.h"

// Longer runs would tell few more texts apart, and each length takes a table.
enum { LONGEST_RUN = 16 };

typedef struct {
    enum { BY_NOTHING, BY_PLACE, BY_TEXT, BY_RUNS } key;
    SelectorTerm term; // that says which texts
    size_t letters;    // in a run
} Question;

typedef struct {
    const Question *question;
    MemberTable *table;
    size_t member;
} TableMaker;

static uint64_t hash_place(Spot stands)
{
    Point pixel = spot_tile(stands);
    return (uint64_t)(uint32_t)pixel.x << 32 | (uint32_t)pixel.y;
}

static bool add_key(const TableMaker *maker, uint64_t hash)
{
    return array_push(maker->table, (MemberKey){hash, maker->member});
}

// Returns true to stop, which is when memory is out.
static bool add_text(void *context, const char *text)
{
    const TableMaker *maker = context;
    if (maker->question->key == BY_TEXT)
        return !add_key(maker, selector_hash(text));
    for (uint64_t hash; (hash = selector_hash_letters(text, maker->question->letters));
         (void)words_next_letter(&text))
        if (!add_key(maker, hash))
            return true;
    return false;
}

static int key_order(const void *a, const void *b)
{
    const MemberKey *first = a;
    const MemberKey *second = b;
    if (first->hash != second->hash)
        return first->hash < second->hash ? -1 : 1;
    return (first->member > second->member) - (first->member < second->member);
}

static bool fill_table(const MemberIndex *index, const Question *question, MemberTable *table)
{
    for (TableMaker maker = {question, table}; maker.member < index->count; maker.member++) {
        const EditorObject *object = index->members[maker.member].object;
        bool added =
            question->key >= BY_TEXT
                ? !selector_any_text(&question->term, &object->thing, add_text, &maker)
                : add_key(&maker,
                          question->key == BY_PLACE ? hash_place(object->figure.stands) : 0);
        if (!added)
            return false;
    }
    array_sort(table, key_order);
    size_t kept = 0;
    EACH(const MemberKey, key, table)
        if (kept == 0 || key_order(key, &table->items[kept - 1]) != 0)
            table->items[kept++] = *key;
    table->count = kept;
    return true;
}

static size_t count_keys_before(const MemberTable *table, MemberKey key)
{
    size_t first = 0;
    for (size_t high = table->count; first < high;) {
        size_t middle = first + (high - first) / 2;
        if (key_order(&table->items[middle], &key) < 0)
            first = middle + 1;
        else
            high = middle;
    }
    return first;
}

static bool ask(MemberIndex *index, Question question, uint64_t hash, Slice among,
                Candidates *found)
{
    // The values of all properties share a table, since a reference may choose the property too.
    question.term.word = "*";
    const size_t identity[] = {question.key, question.term.type, question.term.value != NULL,
                               question.letters};
    uint32_t number = interner_add_bytes(&index->questions, identity, sizeof identity);
    if (number == NOT_INTERNED || (number == index->tables.count &&
                                   !(array_push(&index->tables, (MemberTable){0}) &&
                                     fill_table(index, &question, &array_last(&index->tables)))))
        return false;
    const MemberTable *table = &index->tables.items[number];
    size_t first = count_keys_before(table, (MemberKey){hash, among.first});
    size_t end = count_keys_before(table, (MemberKey){hash, among.end});
    *found = first < end ? (Candidates){table->items + first, end - first} : (Candidates){0};
    return true;
}

static bool ask_about_term(MemberIndex *index, const SelectorTerm *term, Slice among,
                           Candidates *found)
{
    const char *pattern = selector_term_pattern(term);
    if (pattern && selector_is_plain(pattern))
        return ask(index, (Question){BY_TEXT, *term}, selector_hash(pattern), among, found);
    size_t letters = 0;
    const char *run = pattern ? selector_longest_run(pattern, &letters) : NULL;
    letters = MIN(letters, LONGEST_RUN);
    return letters > 0 ? ask(index, (Question){BY_RUNS, *term, letters},
                             selector_hash_letters(run, letters), among, found)
                       : ask(index, (Question){BY_NOTHING}, 0, among, found);
}

bool member_index_select(MemberIndex *index, const Selector *selector, Slice among,
                         Candidates *found)
{
    *found = (Candidates){0};
    EACH(const SelectorTerm, term, selector) {
        Candidates of_term;
        if (!ask_about_term(index, term, among, &of_term))
            return false;
        if (term == selector->items || of_term.count < found->count)
            *found = of_term;
    }
    return true;
}

bool member_index_at(MemberIndex *index, Spot stands, Slice among, Candidates *found)
{
    return ask(index, (Question){BY_PLACE}, hash_place(stands), among, found);
}

void member_index_free(MemberIndex *index)
{
    EACH(MemberTable, table, &index->tables)
        free(table->items);
    array_free(&index->tables);
    interner_free(&index->questions);
}
