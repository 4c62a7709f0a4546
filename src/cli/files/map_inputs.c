#include "cli/files/map_inputs.h"

#include "cli/files/own_output.h"
#include "read/picture/ros.h"

#include <stdio.h>

// Files that belong to maps, which nobody expects to be read as maps.
static const char COMPANIONS[] =
    ".legend .tsx .tsj .tx .tj .tiled-project .tiled-session .world .ldtkl";

// Backups, and data that has been looked into: no note counts these.
static const char NO_MAPS[] = ".bak .old .orig .json .yaml .yml";

// What tells artwork from maps in one folder operand. It is gathered when first needed.
typedef struct {
    bool has_folders;
    Buffer folders; // those that hold editors' files, each with a NUL
    bool has_referred;
    FileSet referred; // by editors' files and ROS maps
} Artwork;

typedef struct {
    const MapListing *listing;
    const char *folder;
    size_t mirrored_from;
    size_t root_size; // of the operand, with its slash
    Artwork artwork;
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

static bool is_skipped(void *context, const char *path, uint64_t number)
{
    const MapWalk *walk = context;
    return matches_any(&walk->listing->options->exclude, walk, path) ||
           is_being_written(walk->listing, path, number);
}

// Whether the file's bytes pass the test. One that cannot be read is left for its reader to report.
static bool is_map_by(bool (*test)(Span bytes), const char *path)
{
    Buffer bytes = {0};
    Error error = {0};
    bool is_map =
        input_read(path, &bytes, &error) ? test(buffer_span(&bytes)) : error.code != ERROR_INPUT;
    buffer_free(&bytes);
    return is_map;
}

static bool is_editors_map(const char *path)
{
    return path_has_extension(path, ".tmx .tmj .ldtk") ||
           (path_has_extension(path, ".json") && is_map_by(editors_is_json_map, path));
}

static bool is_ros_map(const char *path)
{
    return path_has_extension(path, ".yaml .yml") && is_map_by(ros_test, path);
}

// LDtk keeps backups as NAME.backup.ldtk or in a folder of backups, and exports copies of its
// levels to NAME/simplified/ beside NAME.ldtk.
static bool is_ldtk_copy(const MapWalk *walk, const char *path)
{
    const char *below = path + walk->root_size;
    if (path_has_extension(path, ".ldtk"))
        return strstr(below, "backups/") || strstr(path_base(path), ".backup.");
    const char *exports = strstr(below, "/simplified/");
    exports = exports ? exports : strstr(below, "/backups/");
    char project[PATH_BYTES];
    return exports &&
           snprintf(project, sizeof project, "%.*s.ldtk", (int)(exports - path), path) > 0 &&
           path_is_regular(project);
}

static bool list_editors_folder(void *context, const char *path, int failure)
{
    Buffer *folders = &((MapWalk *)context)->artwork.folders;
    Span folder = path_folder(path);
    if (failure || !(path_has_extension(path, ".tsx .tsj") || is_editors_map(path)))
        return true;
    for (size_t at = 0; at < folders->count; at += strlen(folders->items + at) + 1)
        if (span_starts_with(folder, folders->items + at))
            return true;
    buffer_add(folders, folder.data, folder.size);
    buffer_char(folders, '\0');
    return !folders->failed;
}

static bool list_referred(void *context, const char *path, int failure)
{
    MapWalk *walk = context;
    return failure || !(is_editors_map(path) || is_ros_map(path)) ||
           projects_add_files(&walk->artwork.referred, &(MapInput){path}, walk->listing->options);
}

// A picture is artwork if it lies with editors' files or below them, or if a map refers to it.
static bool find_whether_artwork(MapWalk *walk, const char *path, bool *is_artwork)
{
    Artwork *artwork = &walk->artwork;
    const Buffer *folders = &artwork->folders;
    if (!artwork->has_folders &&
        !folder_walk(walk->folder, &(FolderVisitor){walk, .visit = list_editors_folder}))
        return false;
    artwork->has_folders = *is_artwork = true;
    for (size_t at = 0; at < folders->count; at += strlen(folders->items + at) + 1)
        if (span_starts_with(span_of(path), folders->items + at))
            return true;
    if (!artwork->has_referred &&
        !folder_walk(walk->folder, &(FolderVisitor){walk, .visit = list_referred}))
        return false;
    artwork->has_referred = true;
    *is_artwork = artwork->referred.count > 0 && file_set_has(&artwork->referred, path);
    return true;
}

static void pass_over(MapWalk *walk, const char *path)
{
    const char *extension = strrchr(path_base(path), '.');
    if (extension && strlen(extension) < sizeof walk->example && !walk->example[0])
        memcpy(walk->example, extension, strlen(extension) + 1);
    walk->passed_over++;
}

static bool find_whether_wanted(MapWalk *walk, const char *path, bool *is_wanted)
{
    const Strings *include = &walk->listing->options->include;
    *is_wanted = false;
    if (path_has_extension(path, COMPANIONS) || is_ldtk_copy(walk, path))
        return true;
    if (include->count == 0 && path_has_extension(path, PICTURE_EXTENSIONS)) {
        bool is_artwork = false;
        bool found = find_whether_artwork(walk, path, &is_artwork);
        *is_wanted = !is_artwork;
        return found;
    }
    *is_wanted = include->count > 0 ? matches_any(include, walk, path)
                                    : path_has_extension(path, TEXT_EXTENSIONS) ||
                                          is_editors_map(path) || is_ros_map(path);
    if (!*is_wanted && (include->count > 0 || !path_has_extension(path, NO_MAPS)))
        pass_over(walk, path);
    return true;
}

static bool visit_file(void *context, const char *path, int failure)
{
    MapWalk *walk = context;
    const MapListing *listing = walk->listing;
    bool is_wanted = true;
    if (!failure && !find_whether_wanted(walk, path, &is_wanted))
        return false;
    if (!is_wanted || (!failure && own_output_matches(path, listing->options)))
        return true;
    return listing->visit(listing->context,
                          &(MapInput){path, walk->mirrored_from, .failure = failure});
}

static bool visit_folder(MapWalk *walk, const char *path)
{
    walk->folder = path;
    walk->root_size = strlen(path) + (path_base(path)[0] != '\0');
    walk->artwork = (Artwork){0};
    bool finished = folder_walk(path, &(FolderVisitor){walk, is_skipped, visit_file});
    buffer_free(&walk->artwork.folders);
    interner_free(&walk->artwork.referred);
    return finished;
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
            : "no maps are in this folder; for names that do not end as maps' do, such as in .txt, "
              ".csv, .png, .tmx or .ldtk, give --include GLOB");
}
