#include "game/names.h"

#include "system/system.h"

// The first byte of a key. References are tried in this order.
enum { EXACT_MAP = 'a', EXACT_LEVEL, LOOSE_MAP, LOOSE_LEVEL };

typedef struct {
    char bytes[PATH_BYTES];
    size_t size;
} Key;

static Key make_key(int tier, Span text)
{
    Key key;
    key.bytes[0] = (char)tier;
    key.size = 1;
    for (size_t i = 0; i < text.size && key.size < sizeof key.bytes; i++) {
        char byte = (char)(text.data[i] == '\\' ? '/' : text.data[i]);
        if (tier < LOOSE_MAP)
            key.bytes[key.size++] = byte;
        else if (!span_has(span_of(" _-"), byte))
            key.bytes[key.size++] = (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
    }
    return key;
}

static const NameEntry *find_entry(const MapNames *names, int tier, Span text)
{
    Key key = make_key(tier, text);
    uint32_t number = interner_find_bytes(&names->keys, key.bytes, key.size);
    return number == NOT_INTERNED ? NULL : &names->entries.items[number];
}

static bool add_name(MapNames *names, Span text, NamedMap map)
{
    for (int tier = map.level ? EXACT_LEVEL : EXACT_MAP; tier <= LOOSE_LEVEL; tier += 2) {
        Key key = make_key(tier, text);
        uint32_t number = interner_add_bytes(&names->keys, key.bytes, key.size);
        if (number == NOT_INTERNED)
            return false;
        if (number == names->entries.count &&
            !array_push(&names->entries, (NameEntry){map, {NO_PART}}))
            return false;
        NameEntry *entry = &names->entries.items[number];
        if (entry->map.part != map.part || entry->map.level != map.level)
            entry->rival = map;
    }
    return true;
}

// Where what follows the last `mark` in the text starts, or 0.
static size_t after_last(Span text, char mark)
{
    while (text.size > 0 && text.data[text.size - 1] != mark)
        text.size--;
    return text.size;
}

// Appends the steps of a path, with '/' between them, and takes back one for each "..".
static void follow_path(Buffer *path, Span steps)
{
    for (Span step; (step = span_next_word(&steps, "/\\")).size > 0;) {
        if (span_is(step, "..")) {
            path->count = MAX(after_last(buffer_span(path), '/'), 1) - 1;
        } else if (!span_is(step, ".")) {
            buffer_char(path, '/');
            buffer_add(path, step.data, step.size);
        }
    }
}

// A part's path is its file, a NUL, its name within that file if it has one, and a NUL.
static Span file_of(const MapNames *names, uint32_t part)
{
    return span_of(interner_key(&names->paths, part));
}

static Span inner_name_of(const MapNames *names, uint32_t part)
{
    Span file = file_of(names, part);
    return span_of(file.data + file.size + 1);
}

// Lists all that a part answers to, the plainest first, each with a NUL.
static void list_names(const MapNames *names, uint32_t part, Buffer *list)
{
    Span file = file_of(names, part);
    Span inner = inner_name_of(names, part);
    size_t dot = after_last(file, '.');
    size_t ends[] = {dot > after_last(file, '/') + 1 ? dot - 1 : file.size, file.size};
    if (inner.size > 0)
        buffer_add(list, inner.data, inner.size + 1);
    for (size_t i = 0; i < LENGTH(ends); i++) {
        for (size_t start = ends[i]; start-- > 0;) {
            if (start > 0 && file.data[start - 1] != '/')
                continue;
            buffer_add(list, file.data + start, ends[i] - start);
            if (inner.size > 0)
                buffer_printf(list, "#%s", inner.data);
            buffer_char(list, '\0');
        }
    }
}

// A link to a file keeps its own name, so only the folder is resolved.
static void write_absolute_path(Buffer *path, const char *file)
{
    Span text = span_of(file);
    size_t base = text.size;
    while (base > 0 && !system_is_separator(file[base - 1]))
        base--;
    char real[PATH_BYTES];
    buffer_printf(path, "%.*s.", (int)base, file);
    bool is_real = system_real_path(buffer_string(path), real) == 0;
    path->count = 0;
    follow_path(path, is_real ? span_of(real) : (Span){file, base});
    follow_path(path, span_from(text, base));
}

bool map_names_add(MapNames *names, const char *file, const char *inner, bool *is_new)
{
    Buffer text = {0};
    write_absolute_path(&text, file);
    buffer_printf(&text, "%c%s%c", '\0', inner ? inner : "", '\0');
    uint32_t next = names->paths.count;
    uint32_t part =
        text.failed ? NOT_INTERNED : interner_add_bytes(&names->paths, text.items, text.count);
    *is_new = part == next;
    text.count = 0;
    if (*is_new)
        list_names(names, part, &text);
    bool added = part != NOT_INTERNED && !text.failed;
    for (size_t at = 0; added && at < text.count; at += strlen(text.items + at) + 1)
        added = add_name(names, span_of(text.items + at), (NamedMap){part});
    buffer_free(&text);
    return added;
}

bool map_names_choose(const MapNames *names, Atlas *atlas)
{
    Buffer list = {0};
    bool named = true;
    for (uint32_t part = 0; named && part < atlas->parts.count; part++) {
        list.count = 0;
        list_names(names, part, &list);
        Span name = span_of("");
        for (size_t at = 0; !list.failed && at < list.count; at += name.size + 1) {
            name = span_of(list.items + at);
            if (find_entry(names, EXACT_MAP, name)->rival.part == NO_PART)
                break;
        }
        atlas->parts.items[part].name = span_copy(name);
        named = !list.failed && atlas->parts.items[part].name;
    }
    buffer_free(&list);
    return named;
}

bool map_names_add_levels(MapNames *names, const Atlas *atlas)
{
    for (uint32_t part = 0; part < atlas->parts.count; part++) {
        const Origins *origins = &atlas->parts.items[part].source.origins;
        EACH(const OriginRecord, record, &origins->levels) {
            if (!record->level)
                continue;
            const char *level = interner_key(&origins->texts, record->level - 1);
            if (!add_name(names, span_of(level), (NamedMap){part, level, record->box}))
                return false;
        }
    }
    return true;
}

static bool fail_ambiguous(const MapNames *names, Span reference, const NameEntry *entry,
                           Error *error)
{
    const NamedMap *maps[] = {&entry->map, &entry->rival};
    Buffer both = {0};
    for (size_t i = 0; i < LENGTH(maps); i++) {
        Span file = file_of(names, maps[i]->part);
        size_t folder = after_last((Span){file.data, MAX(after_last(file, '/'), 1) - 1}, '/');
        const char *inner =
            maps[i]->level ? maps[i]->level : inner_name_of(names, maps[i]->part).data;
        buffer_printf(&both, "%s%s%s%s", i ? " or " : "", file.data + folder, inner[0] ? "#" : "",
                      inner);
    }
    const char *choices = buffer_string(&both);
    if (!both.failed)
        error_set(error, ERROR_INPUT, (Place){0},
                  "the map '%.*s' could be %s; write it in full, or leave one of them out, as "
                  "with " SETTING_EXCLUDE,
                  SPAN_SHOWN(reference), choices);
    buffer_free(&both);
    return false;
}

bool map_names_find(const MapNames *names, Span reference, uint32_t holder, NamedMap *found,
                    Error *error)
{
    Buffer sibling = {0}; // in the holder's own project
    Buffer path = {0};
    if (holder != NO_PART) {
        Span file = file_of(names, holder);
        buffer_printf(&sibling, "%s#%.*s", file.data, (int)reference.size, reference.data);
        follow_path(&path, file);
        follow_path(&path, span_of(".."));
        follow_path(&path, reference);
    }
    const Span readings[] = {buffer_span(&sibling), buffer_span(&path), reference};
    const NameEntry *entry = NULL;
    for (int tier = EXACT_MAP; tier <= LOOSE_LEVEL; tier++)
        for (size_t i = 0; !entry && i < LENGTH(readings); i++)
            entry = readings[i].size > 0 ? find_entry(names, tier, readings[i]) : NULL;
    bool is_whole = !sibling.failed && !path.failed;
    buffer_free(&sibling);
    buffer_free(&path);
    *found = entry ? entry->map : (NamedMap){NO_PART};
    return is_whole && (!entry || entry->rival.part == NO_PART ||
                        fail_ambiguous(names, reference, entry, error));
}

void map_names_write_missing(const Atlas *atlas, Span reference, Buffer *out)
{
    Span stem = span_from(reference, after_last(reference, '/'));
    size_t dot = after_last(stem, '.');
    stem.size = dot > 1 ? dot - 1 : stem.size;
    Suggestion near = {.typed = stem};
    EACH(const MapPart, part, &atlas->parts)
        suggestion_consider(&near, part->name + after_last(span_of(part->name), '/'));
    buffer_printf(out, "there is no map '%.*s'; ", SPAN_SHOWN(reference));
    if (near.best)
        buffer_printf(out, "did you mean '%s'?", near.best);
    else
        buffer_text(out, "correct the name, or give that map too");
}

void map_names_free(MapNames *names)
{
    interner_free(&names->keys);
    interner_free(&names->paths);
    array_free(&names->entries);
}
