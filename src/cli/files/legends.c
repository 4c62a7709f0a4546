#include "cli/files/legends.h"

#include "read/stream/file.h"

static const char LEGEND_NAME[] = "doorpath.legend";

static const char *name_legend(Buffer *path, const char *map_path)
{
    Span folder = path_folder(map_path);
    path->count = 0;
    buffer_add(path, folder.data, folder.size);
    buffer_text(path, LEGEND_NAME);
    return buffer_string(path);
}

bool file_set_add_map(FileSet *set, const char *path)
{
    Buffer legend = {0};
    bool added =
        file_set_add(set, path) && file_set_add(set, name_legend(&legend, path)) && !legend.failed;
    buffer_free(&legend);
    return added;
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
static bool find_file(FolderLegends *known, const char *path)
{
    Pair identity;
    known->last = NULL;
    if (!file_identify(path, &identity))
        return true;
    size_t number = interner_add(&known->files, identity);
    if (number == NOT_INTERNED || !array_reserve(&known->legends, 1))
        return false;
    if (number == known->legends.count) {
        FolderLegend *found = memory_zeroed(1, sizeof *found);
        if (!found)
            return false;
        found->bad = !load_file(&found->legend, path, &found->error);
        known->legends.items[known->legends.count++] = found;
    }
    known->last = known->legends.items[number];
    return true;
}

bool folder_legends_find(FolderLegends *known, const char *map_path, const FolderLegend **legend)
{
    Buffer *last = &known->last_path;
    bool found = last->count > 0 && span_equals(path_folder(last->items), path_folder(map_path));
    found = found || path_is_dash(map_path) || find_file(known, name_legend(last, map_path));
    *legend = path_is_dash(map_path) ? NULL : known->last;
    return found && !last->failed;
}

bool folder_legends_find_inside(FolderLegends *known, const char *folder,
                                const FolderLegend **legend)
{
    Buffer path = {0};
    buffer_printf(&path, "%s%s%s", folder, path_base(folder)[0] ? "/" : "", LEGEND_NAME);
    bool found = folder_legends_find(known, buffer_string(&path), legend) && !path.failed;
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
