#include "cli/files/legends.h"

#include "read/stream/file.h"

static const char LEGEND_NAME[] = "doorpath.legend";

static const char *name_in(Buffer *path, Span folder, const char *name)
{
    path->count = 0;
    buffer_add(path, folder.data, folder.size);
    if (folder.size > 0 && !system_is_separator(folder.data[folder.size - 1]))
        buffer_char(path, '/');
    buffer_text(path, name);
    return buffer_string(path);
}

// What follows `top` in a real path that lies within it, or NULL.
static const char *path_below(const char *path, const char *top)
{
    size_t size = strlen(top);
    if (strncmp(path, top, size) != 0)
        return NULL;
    if (!path[size] || system_is_separator(top[size - 1]))
        return path + size;
    return system_is_separator(path[size]) ? path + size + 1 : NULL;
}

// Cuts the last name off a real path. False at the root.
static bool go_up(char *folder)
{
    size_t root = system_root_size(folder);
    size_t size = path_folder(folder).size;
    bool has_name = folder[size] != '\0';
    folder[size > root ? size - 1 : size] = '\0';
    return has_name;
}

// The nearest legend in the map's folder or above it, written into `path`, or NULL. Outside a
// repository, the search ends at the working folder, or else at a folder that was given as an
// operand: above those, a legend may be anybody's.
static const char *find_nearest(Buffer *path, const char *map_path, const Strings *operands)
{
    Span beside = path_folder(map_path);
    if (path_is_regular(name_in(path, beside, LEGEND_NAME)))
        return path->items;
    char folder[PATH_BYTES];
    char found[PATH_BYTES];
    found[0] = '\0';
    if (system_real_path(name_in(path, beside, "."), folder) != 0)
        return NULL;
    bool is_top = false;
    while (!(is_top = path_exists(name_in(path, span_of(folder), ".git"))) && go_up(folder))
        if (!found[0] && path_is_regular(name_in(path, span_of(folder), LEGEND_NAME)))
            memcpy(found, folder, strlen(folder) + 1);
    if (!found[0])
        return NULL;
    const char *from_here = system_real_path(".", folder) == 0 ? path_below(found, folder) : NULL;
    bool is_ours = is_top || from_here;
    for (size_t i = 0; !is_ours && operands && i < operands->count; i++)
        is_ours = system_real_path(operands->items[i], folder) == 0 && path_below(found, folder);
    return is_ours ? name_in(path, span_of(from_here ? from_here : found), LEGEND_NAME) : NULL;
}

static bool load_file(Legend *legend, const char *path, Error *error)
{
    Buffer bytes = {0};
    bool loaded =
        file_read(path, &bytes, error) && legend_add_file(legend, buffer_span(&bytes), path, error);
    buffer_free(&bytes);
    return loaded;
}

static bool add_legend(Legend *legend, const char *name, Error *error)
{
    // The list of presets is of more use than "no such file" to somebody who misspelt one.
    bool meant_as_preset = !strpbrk(name, "./") && !path_exists(name);
    return legend_is_preset(name) || meant_as_preset ? legend_add_preset(legend, name, error)
                                                     : load_file(legend, name, error);
}

const OptionLine *legend_find_join(const Legend *legend)
{
    EACH(const OptionLine, line, &legend->options)
        if (strcmp(line->text, "--join") == 0)
            return line;
    return NULL;
}

bool legends_gather(Legend *legend, const Options *options, Error *error)
{
    EACH(const char *, name, &options->legends)
        if (!add_legend(legend, *name, error))
            return false;
    EACH(const char *, entry, &options->tiles)
        if (!legend_add_entry(legend, span_of(*entry), error))
            return false;
    return true;
}

// Sets `last` to the legend at `path`, which is read only when it is first met.
static bool open_legend(FolderLegends *known, const char *path)
{
    Pair identity;
    known->last = NULL;
    if (!path || !file_identify(path, &identity))
        return true;
    size_t number = interner_add(&known->files, identity);
    if (number == NOT_INTERNED || !array_reserve(&known->legends, 1))
        return false;
    if (number == known->legends.count) {
        FolderLegend *found = memory_zeroed(1, sizeof *found);
        if (!found)
            return false;
        found->identity = identity;
        found->bad = !load_file(&found->legend, path, &found->error);
        known->legends.items[known->legends.count++] = found;
    }
    known->last = known->legends.items[number];
    return true;
}

bool folder_legends_find(FolderLegends *known, const char *map_path, const FolderLegend **legend)
{
    *legend = NULL;
    if (path_is_dash(map_path))
        return true;
    Buffer *last = &known->last_path;
    if (last->count == 0 || !span_equals(path_folder(last->items), path_folder(map_path))) {
        bool opened = open_legend(known, find_nearest(last, map_path, known->operands));
        name_in(last, path_folder(map_path), LEGEND_NAME);
        if (!opened)
            return false;
    }
    *legend = known->last;
    return !last->failed;
}

bool folder_legends_find_inside(FolderLegends *known, const char *folder,
                                const FolderLegend **legend)
{
    Buffer path = {0};
    const char *inside = name_in(&path, span_of(folder), LEGEND_NAME);
    bool found = !path.failed && folder_legends_find(known, inside, legend);
    buffer_free(&path);
    return found;
}

void folder_legends_free(FolderLegends *known)
{
    EACH(FolderLegend *, found, &known->legends) {
        legend_free(&(*found)->legend);
        free(*found);
    }
    array_free(&known->legends);
    interner_free(&known->files);
    buffer_free(&known->last_path);
}
