#include "cli/files/map_inputs.h"

#include "read/picture/ros.h"
#include "read/stream/encoding.h"
#include "write/raster/encode.h"

#include <stdio.h>

// Files that belong to maps, which nobody expects to be read as maps.
static const char COMPANIONS[] =
    ".legend .tsx .tsj .tx .tj .tiled-project .tiled-session .world .ldtkl";

// Backups, and data that has been looked into: no note counts these.
static const char NO_MAPS[] = ".bak .old .orig .json .yaml .yml";

static const char OTHER_PICTURES[] = ".ase .aseprite .bmp .gif .psd .svg .tga .webp .xcf .xpm";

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
    bool out_of_memory;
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
static bool is_map_by(MapWalk *walk, bool (*test)(Span bytes), const char *path)
{
    Buffer bytes = {0};
    Error error = {0};
    bool is_read = input_read(path, &bytes, &error);
    walk->out_of_memory |= !is_read && !error.code;
    bool is_map = is_read ? test(buffer_span(&bytes)) : error.code == ERROR_SYSTEM;
    buffer_free(&bytes);
    return is_map;
}

static bool is_editors_map(MapWalk *walk, const char *path)
{
    return path_has_extension(path, ".tmx .tmj .ldtk") ||
           (path_has_extension(path, ".json") && is_map_by(walk, editors_is_json_map, path));
}

static bool is_ros_map(MapWalk *walk, const char *path)
{
    return path_has_extension(path, ".yaml .yml") && is_map_by(walk, ros_test, path);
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

static bool is_in_any(const Buffer *folders, const char *path)
{
    for (size_t at = 0; at < folders->count; at += strlen(folders->items + at) + 1)
        if (span_starts_with(span_of(path), folders->items + at))
            return true;
    return false;
}

static bool list_editors_folder(void *context, const char *path, int failure)
{
    MapWalk *walk = context;
    Buffer *folders = &walk->artwork.folders;
    if (failure || is_in_any(folders, path) ||
        !(path_has_extension(path, ".tsx .tsj") || is_editors_map(walk, path)))
        return true;
    buffer_add(folders, path, path_folder(path).size);
    buffer_char(folders, '\0');
    return !folders->failed;
}

static bool list_referred(void *context, const char *path, int failure)
{
    MapWalk *walk = context;
    return failure || !(is_editors_map(walk, path) || is_ros_map(walk, path)) ||
           projects_add_files(&walk->artwork.referred, &(MapInput){path}, walk->listing->options);
}

// A picture is artwork if it lies with editors' files or below them, or if a map refers to it.
static bool is_artwork(MapWalk *walk, const char *path)
{
    Artwork *artwork = &walk->artwork;
    if (!artwork->has_folders)
        walk->out_of_memory |=
            !folder_walk(walk->folder, &(FolderVisitor){walk, .visit = list_editors_folder});
    artwork->has_folders = true;
    if (walk->out_of_memory || is_in_any(&artwork->folders, path))
        return true;
    if (!artwork->has_referred)
        walk->out_of_memory |=
            !folder_walk(walk->folder, &(FolderVisitor){walk, .visit = list_referred});
    artwork->has_referred = true;
    return artwork->referred.count > 0 && file_set_has(&artwork->referred, path);
}

bool map_inputs_picture_source(const char *path, char source[PATH_BYTES])
{
    char start[2 * PATH_BYTES];
    return encoded_source(input_peek(path, start, sizeof start), source, PATH_BYTES);
}

// Results in text start with the path of their map, and then a colon or a tab.
static bool names_map(Span line)
{
    char path[PATH_BYTES];
    Span name = span_next_word(&line, ":\t#");
    (void)snprintf(path, sizeof path, "%.*s", (int)name.size, name.data);
    return line.size > 0 && path_base(path)[0] && path_is_regular(path);
}

static bool is_earlier_output(const char *path, const Options *options)
{
    char start[PATH_BYTES];
    if (path_has_extension(path, ".png"))
        return map_inputs_picture_source(path, start);
    // A look at every small text map would add half to the time of a folder of them.
    bool is_target = options->output && strcmp(path_base(path), path_base(options->output)) == 0;
    if (!is_target && !path_has_extension(path, ".tsv"))
        return false;
    Span text = input_peek(path, start, sizeof start);
    if (text.size == 0) // as check leaves it, when it has no findings
        return is_target;
    Span line = text_next_line(&text);
    return span_starts_with(line, "map\tfrom_") || span_starts_with(line, "{\"map\":\"") ||
           names_map(line);
}

static void pass_over(MapWalk *walk, const char *path)
{
    const char *extension = strrchr(path_base(path), '.');
    if (extension && strlen(extension) < sizeof walk->example && !walk->example[0])
        memcpy(walk->example, extension, strlen(extension) + 1);
    walk->passed_over++;
}

static bool is_wanted(MapWalk *walk, const char *path)
{
    const Strings *include = &walk->listing->options->include;
    if (path_has_extension(path, COMPANIONS) || is_ldtk_copy(walk, path))
        return false;
    if (include->count > 0) {
        if (matches_any(include, walk, path))
            return true;
    } else if (path_has_extension(path, PICTURE_EXTENSIONS)) {
        return !is_artwork(walk, path);
    } else if (path_has_extension(path, TEXT_EXTENSIONS) || is_editors_map(walk, path) ||
               is_ros_map(walk, path)) {
        return true;
    } else if (path_has_extension(path, NO_MAPS) ||
               (path_has_extension(path, OTHER_PICTURES) && is_artwork(walk, path))) {
        return false;
    }
    pass_over(walk, path);
    return false;
}

static bool visit_file(void *context, const char *path, int failure)
{
    MapWalk *walk = context;
    const MapListing *listing = walk->listing;
    bool is_map = failure || (is_wanted(walk, path) && !is_earlier_output(path, listing->options));
    if (!is_map || walk->out_of_memory)
        return !walk->out_of_memory;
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
    const char *name = input->is_game && input->is_operand && !input->project
                           ? "game"
                           : input->path + input->mirrored_from;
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
