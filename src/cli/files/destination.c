#include "cli/files/destination.h"

#include "cli/files/projects.h"

bool destination_protect(Destination *destination, const MapInput *input)
{
    FileSet *inputs = &destination->inputs;
    return !destination->may_overwrite ||
           ((!input->legend || interner_add(inputs, input->legend->identity) != NOT_INTERNED) &&
            file_set_add(inputs, input->path) &&
            projects_add_files(inputs, input, destination->options));
}

static bool protect_map(void *context, MapInput *input)
{
    Destination *destination = context;
    return folder_legends_find(destination->legends, input->path, &input->legend) &&
           destination_protect(destination, input);
}

// All inputs are found before any is read, since the first result may aim at the last of them.
static bool list_inputs(Destination *destination)
{
    const Options *options = destination->options;
    FileSet *inputs = &destination->inputs;
    EACH(const char *, legend, &options->legends)
        if (!legend_is_preset(*legend) && !file_set_add(inputs, *legend))
            return false;
    bool walks = options->command == &COMMANDS[COMMAND_WALK];
    const char *moves = walks ? "-" : options->target_moves;
    if (!file_set_add(inputs, options->queries) || !file_set_add(inputs, moves))
        return false;
    return map_inputs_visit(&(MapListing){options, destination->outputs, protect_map, destination});
}

static bool check_not_input(const Destination *destination, const char *path, Error *error)
{
    if (file_set_has(&destination->inputs, path))
        return fail_at(error, ERROR_USAGE, (Place){.file = path},
                       "this is an input, so it is not overwritten; write somewhere else");
    return true;
}

static bool start_output(Destination *destination)
{
    Buffer header = {0};
    write_format_header(&header, destination->options->format, destination->write);
    bool whole = !header.failed;
    if (whole)
        output_write(&destination->output, buffer_span(&header));
    buffer_free(&header);
    return whole;
}

static bool open_file(Destination *destination, const char *path, Error *error)
{
    destination->is_open =
        check_not_input(destination, path, error) && output_open(&destination->output, path, error);
    return destination->is_open;
}

static bool open_only_output(Destination *destination, Error *error)
{
    const char *path = destination->options->output;
    if (!path || path_is_dash(path)) {
        output_adopt(&destination->output, STANDARD_OUTPUT, "standard output");
        destination->is_open = true;
    } else if (!open_file(destination, path, error)) {
        return false;
    }

    int descriptor = destination->output.descriptor;
    FileStatus status;
    FileStatus console;
    if (system_status_of(descriptor, &status) == 0) {
        if (status.type == FILE_REGULAR)
            destination->outputs[0] = status;
        else
            destination->is_terminal = system_is_terminal(descriptor);
        destination->is_console = system_status_of(STANDARD_ERROR, &console) == 0 &&
                                  system_is_same_file(&console, &status);
    }
    if (destination->is_terminal && destination->options->format == FORMAT_PNG)
        return fail(error, ERROR_USAGE, "a picture is not written to a terminal; add -o FILE.png");
    return start_output(destination);
}

// Sets `path` to the file for the map that is mirrored as `name`, and makes its folders.
static bool prepare_file(Destination *destination, const char *name, Error *error)
{
    const Options *options = destination->options;
    destination->path.count = 0;
    buffer_printf(&destination->path, "%s%s%s.%s", options->out_dir,
                  path_base(options->out_dir)[0] ? "/" : "", name,
                  format_name(options->draws ? FORMAT_PNG : options->format));
    const char *path = buffer_string(&destination->path);
    if (destination->path.failed)
        return false;
    if (file_set_has(&destination->written, path))
        return fail_at(error, ERROR_USAGE, (Place){.file = path},
                       "two maps of one name would be written here; give each its own --out-dir");
    return output_make_folders(path, error);
}

static void note_replaced(const Destination *destination, const char *map_path, Notes *notes)
{
    char earlier[PATH_BYTES];
    FileStatus old;
    FileStatus new;
    if (map_inputs_picture_source(destination->path.items, earlier) &&
        system_status(earlier, &old) == 0 && system_status(map_path, &new) == 0 &&
        !system_is_same_file(&old, &new))
        note_at(notes, (Place){.file = destination->path.items},
                "this was a picture of %s and now shows %s; to keep both, give each its own "
                "--out-dir, or name both in one run",
                earlier, map_path);
}

static bool open_folder(Destination *destination, Error *error)
{
    const char *folder = destination->options->out_dir;
    if (!prepare_file(destination, "", error))
        return false;
    system_status(folder, &destination->outputs[1]);
    return destination->outputs[1].type == FILE_FOLDER ||
           fail_at(error, ERROR_USAGE, (Place){.file = folder},
                   "--out-dir takes a folder, and this is not one; for one file use -o");
}

bool destination_init(Destination *destination, const Options *options, const WriteOptions *write,
                      FolderLegends *legends, Error *error)
{
    *destination = (Destination){.options = options, .write = write, .legends = legends};
    destination->may_overwrite = (options->out_dir && path_exists(options->out_dir)) ||
                                 (options->output && path_is_regular(options->output));
    if (options->out_dir && !open_folder(destination, error))
        return false;
    if (destination->may_overwrite && !list_inputs(destination))
        return false;
    return options_split_results(options) || open_only_output(destination, error);
}

void destination_free(Destination *destination)
{
    Error too_late;
    destination_end(destination, false, &too_late);
    buffer_free(&destination->path);
    interner_free(&destination->written);
    interner_free(&destination->inputs);
}

bool destination_begin(Destination *destination, const char *name, Error *error)
{
    if (!prepare_file(destination, name, error) ||
        !open_file(destination, destination->path.items, error))
        return false;
    destination->output.skips_sync = true;
    return start_output(destination);
}

static bool close_output(Destination *destination, Output *output, bool keep, Error *error)
{
    // A scenario's maps come to be known only along the way.
    bool allowed = !keep || !output->draft || check_not_input(destination, output->name, error);
    if (!output_close(output, keep && allowed, error) || !allowed)
        return false;
    bool is_in_folder = output->name == destination->path.items;
    return !keep || !is_in_folder || file_set_add(&destination->written, output->name);
}

bool destination_end(Destination *destination, bool keep, Error *error)
{
    if (!destination->is_open)
        return true;
    destination->is_open = false;
    return close_output(destination, &destination->output, keep, error);
}

bool destination_write_picture(Destination *destination, const char *name, const char *map_path,
                               Span png, Notes *notes, Error *error)
{
    if (!prepare_file(destination, name, error))
        return false;
    const char *path = destination->path.items;
    Output output;
    if (!check_not_input(destination, path, error) || !output_open(&output, path, error))
        return false;
    output.skips_sync = true;
    note_replaced(destination, map_path, notes);
    output_write(&output, png);
    return close_output(destination, &output, true, error);
}

typedef struct {
    const Destination *destination;
    size_t count;
    Buffer first;
} StaleSearch;

static bool is_within(const char *path, const char *operand)
{
    size_t size = strlen(operand);
    return size > 0 && strncmp(path, operand, size) == 0 &&
           (system_is_separator(operand[size - 1]) || system_is_separator(path[size]) ||
            path[size] == '#' || !path[size]);
}

// A map that is still there but was not asked for, as with --exclude, leaves no stale picture.
static bool is_stale(const StaleSearch *search, const char *map_path)
{
    const Options *options = search->destination->options;
    bool asked_for = false;
    EACH(const char *, operand, &options->operands)
        asked_for |= is_within(map_path, *operand);
    if (!asked_for || (options->read.level && strchr(map_path, '#')))
        return false;
    return !path_is_regular(map_path) || file_set_has(&search->destination->inputs, map_path);
}

static bool count_stale(void *context, const char *path, int failure)
{
    StaleSearch *search = context;
    if (failure || !path_has_extension(path, ".png") ||
        file_set_has(&search->destination->written, path))
        return true;
    char map_path[PATH_BYTES];
    if (map_inputs_picture_source(path, map_path) && is_stale(search, map_path) &&
        search->count++ == 0)
        buffer_text(&search->first, path);
    return true;
}

bool destination_note_stale(const Destination *destination, Notes *notes)
{
    StaleSearch search = {destination};
    bool walked =
        folder_walk(destination->options->out_dir, &(FolderVisitor){&search, .visit = count_stale});
    Place place = {.file = search.count > 0 ? buffer_string(&search.first) : NULL};
    if (search.count == 1)
        note_at(
            notes, place,
            "this picture is left from an earlier run, as its map has failed or gone; delete it");
    else if (search.count > 1)
        note_at(
            notes, place,
            "this picture and %zu more are left from an earlier run, as their maps have failed or "
            "gone; delete them",
            search.count - 1);
    walked &= !search.first.failed;
    buffer_free(&search.first);
    return walked;
}
