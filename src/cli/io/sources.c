#include "cli/io/sources.h"

#include "cli/io/folder.h"
#include "read/stream/file.h"

static const char LEGEND_NAME[] = "doorpath.legend";

typedef struct {
    SourceVisitor *visit;
    void *context;
    size_t mirrored_from; // the part of a path before this is not mirrored
} Relay;

static bool relay_map(void *context, const char *path, int failure)
{
    const Relay *relay = context;
    MapInput source = {path, relay->mirrored_from, .failure = failure};
    return relay->visit(relay->context, &source);
}

// A path that goes down from here is mirrored whole; of any other, only the last name.
static size_t mirrored_from(const char *path)
{
    Span rest = span_of(path);
    bool goes_down = path[0] != '/';
    size_t last_name = 0;
    for (Span name; (name = span_next_word(&rest, "/")).size > 0;) {
        bool goes_up = span_is(name, "..");
        goes_down &= !goes_up;
        last_name = (size_t)(name.data - path) + (goes_up ? name.size : 0);
    }
    return goes_down ? 0 : last_name;
}

const char *source_mirrored(const MapInput *source)
{
    const char *name = source->path + source->mirrored_from;
    return is_dash(source->path) ? "stdin" : name + strspn(name, "/");
}

bool sources_visit(const Words *operands, const struct stat *skipped, SourceVisitor *visit,
                   void *context)
{
    bool going = true;
    for (size_t i = 0; going && i < operands->count; i++) {
        const char *path = operands->items[i];
        if (is_folder(path)) {
            Relay relay = {visit, context,
                           operands->count > 1 ? mirrored_from(path) : strlen(path)};
            going = folder_walk(path, &(FolderVisitor){&relay, relay_map, skipped});
        } else {
            going = visit(context, &(MapInput){path, mirrored_from(path), .is_operand = true});
        }
    }
    return going;
}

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

bool legend_load(Legend *legend, const char *path, Error *error)
{
    Buffer bytes = {0};
    bool loaded =
        file_read(path, &bytes, error) && legend_add_file(legend, buffer_span(&bytes), path, error);
    buffer_free(&bytes);
    return loaded;
}

static bool remember_legend(FolderLegends *known, const char *path, Pair identity)
{
    if (!array_reserve(&known->legends, 1))
        return false;
    FolderLegend *found = memory_zeroed(1, sizeof *found);
    if (!found || interner_add(&known->files, identity) == NOT_INTERNED) {
        free(found);
        return false;
    }
    found->bad = !legend_load(&found->legend, path, &found->error);
    known->legends.items[known->legends.count++] = found;
    return true;
}

static bool is_last_folder(const FolderLegends *known, const char *map_path)
{
    return known->last_path.count > 0 &&
           span_equals(path_folder(known->last_path.items), path_folder(map_path));
}

bool folder_legends_find(FolderLegends *known, const char *map_path, const FolderLegend **legend)
{
    *legend = NULL;
    if (is_dash(map_path))
        return true;
    if (!is_last_folder(known, map_path)) {
        const char *path = name_legend(&known->last_path, map_path);
        Pair identity;
        known->last = NULL;
        if (known->last_path.failed)
            return false;
        if (!file_identify(path, &identity))
            return true;
        if (interner_find(&known->files, identity) == NOT_INTERNED &&
            !remember_legend(known, path, identity))
            return false;
        known->last = known->legends.items[interner_find(&known->files, identity)];
    }
    *legend = known->last;
    return true;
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
