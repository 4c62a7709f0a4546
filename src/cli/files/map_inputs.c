#include "cli/files/map_inputs.h"

#include "cli/files/own_output.h"
#include "read/editors/editors.h"

// Files that maps refer to, which nobody expects to be read as maps.
static const char COMPANIONS[] = ".legend .tsx .tsj .tx .tj .tiled-project .tiled-session .ldtkl";

typedef struct {
    const MapListing *listing;
    const char *folder;
    size_t mirrored_from;
    size_t root_size; // of the operand, with its slash
    bool wants_editors;
    size_t found;
    size_t passed_over;
    char example[16]; // the extension of a file that was passed over
} MapWalk;

// A glob with a slash is matched with the path below the operand, and any other with the last name.
static bool matches_any(const Strings *globs, const MapWalk *walk, const char *path)
{
    EACH(const char *, glob, globs) {
        bool has_slash = path_folder(*glob).size > 0;
        if (system_glob_matches(*glob, has_slash ? path + walk->root_size : path_base(path)) ||
            (has_slash && system_glob_matches(*glob, path)))
            return true;
    }
    return false;
}

static bool is_being_written(const MapListing *listing, const char *path, uint64_t number)
{
    for (int i = 0; i < 2; i++) {
        FileStatus status;
        if (listing->outputs[i].number == number && system_status(path, &status) == 0 &&
            system_is_same_file(&status, &listing->outputs[i]))
            return true;
    }
    return false;
}

// Only a file that -o names, or one named as --out-dir names them (a.txt.png), is looked into.
static bool is_earlier_output(const Options *options, const char *path)
{
    const char *name = path_base(path);
    bool is_target = options->output && strcmp(name, path_base(options->output)) == 0;
    if (!is_target &&
        (strchr(name, '.') == strrchr(name, '.') || !path_has_extension(name, ".png .tsv")))
        return false;
    return own_output_matches(path, &options->operands);
}

static bool is_wanted(const MapWalk *walk, const char *path)
{
    const Strings *include = &walk->listing->options->include;
    if (include->count > 0)
        return matches_any(include, walk, path);
    if (!walk->wants_editors)
        return path_has_extension(path, MAP_EXTENSIONS);
    if (!path_has_extension(path, ".json"))
        return path_has_extension(path, EDITOR_EXTENSIONS);
    Buffer bytes = {0};
    Error ignored;
    bool is_map = input_read(path, &bytes, &ignored) && editors_is_json_map(buffer_span(&bytes));
    buffer_free(&bytes);
    return is_map;
}

static bool is_skipped(void *context, const char *path, uint64_t number)
{
    const MapWalk *walk = context;
    return matches_any(&walk->listing->options->exclude, walk, path) ||
           is_being_written(walk->listing, path, number);
}

static void pass_over(MapWalk *walk, const char *path)
{
    const char *extension = strrchr(path_base(path), '.');
    bool is_better = !walk->example[0] || path_has_extension(path, EDITOR_EXTENSIONS);
    if (extension && strlen(extension) < sizeof walk->example && is_better)
        memcpy(walk->example, extension, strlen(extension) + 1);
    walk->passed_over++;
}

static bool visit_file(void *context, const char *path, int failure)
{
    MapWalk *walk = context;
    const MapListing *listing = walk->listing;
    if (!failure) {
        if (path_has_extension(path, COMPANIONS) || is_earlier_output(listing->options, path))
            return true;
        if (!is_wanted(walk, path)) {
            pass_over(walk, path);
            return true;
        }
    }
    walk->found++;
    return listing->visit(
        listing->context,
        &(MapInput){path, walk->mirrored_from, .failure = failure, .folder = walk->folder});
}

static bool visit_folder(MapWalk *walk, const char *path)
{
    FolderVisitor visitor = {walk, is_skipped, visit_file};
    walk->root_size = strlen(path) + (path_base(path)[0] != '\0');
    walk->folder = path;
    walk->wants_editors = false;
    walk->found = 0;
    MapWalk before = *walk;
    if (!folder_walk(path, &visitor))
        return false;
    if (walk->found > 0 || walk->listing->options->include.count > 0)
        return true;
    *walk = before;
    walk->wants_editors = true;
    return folder_walk(path, &visitor);
}

static void note_passed_over(const MapWalk *walk)
{
    Notes *notes = walk->listing->notes;
    size_t count = walk->passed_over;
    if (!notes || count == 0)
        return;
    if (walk->listing->options->include.count > 0)
        note_at(notes, (Place){0}, "skipped %zu file%s that --include does not match", count,
                plural(count));
    else if (walk->example[0])
        note_at(notes, (Place){0},
                "skipped %zu file%s with other extensions, such as %s; if those are maps, "
                "give --include " SETTING_QUOTED("*%s"),
                count, plural(count), walk->example, walk->example);
    else
        note_at(notes, (Place){0},
                "skipped %zu file%s with no extension; if those are maps, name them with --include",
                count, plural(count));
}

// A path that goes down from here is mirrored whole; of any other, only the last name.
static size_t mirrored_from(const char *path)
{
    Span rest = span_from(span_of(path), system_root_size(path));
    bool goes_down = !path_is_absolute(path);
    size_t last_name = system_root_size(path);
    for (Span name; (name = span_next_word(&rest, SYSTEM_SEPARATORS)).size > 0;) {
        bool goes_up = span_is(name, "..");
        goes_down &= !goes_up;
        last_name = (size_t)(name.data - path) + (goes_up ? name.size : 0);
    }
    return goes_down ? 0 : last_name;
}

void map_input_describe(const MapInput *input, Buffer *out)
{
    const char *name =
        input->is_game && !input->project ? "game" : input->path + input->mirrored_from;
    buffer_text(out, path_is_dash(input->path) ? "stdin" : name + strspn(name, SYSTEM_SEPARATORS));
    buffer_char(out, '\0');
    buffer_add(out, input->path, strlen(input->path) + 1);
}

bool map_inputs_visit(const MapListing *listing)
{
    const Strings *operands = &listing->options->operands;
    MapWalk walk = {listing};
    bool going = true;
    for (size_t i = 0; going && i < operands->count; i++) {
        const char *path = operands->items[i];
        if (path_is_folder(path)) {
            walk.mirrored_from = operands->count > 1 ? mirrored_from(path) : strlen(path);
            going = visit_folder(&walk, path);
        } else {
            MapInput input = {path, mirrored_from(path), .is_operand = true};
            going = listing->visit(listing->context, &input);
        }
    }
    note_passed_over(&walk);
    return going;
}

bool map_inputs_fail_without_maps(const Options *options, Error *error)
{
    return fail_at(
        error, ERROR_INPUT, (Place){.file = options->operands.items[0]},
        options->include.count + options->exclude.count > 0
            ? "no maps in this folder match; check --include and --exclude"
            : "no maps are in this folder; their names must end in .txt, .map, .maze, .lay, "
              ".csv, .tsv, .png, .tmx, .tmj or .ldtk, or match --include GLOB");
}
