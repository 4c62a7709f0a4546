#include "cli/files/destination.h"

#include "cli/files/own_output.h"
#include "cli/files/projects.h"

#include <unistd.h>

static bool protect_map(void *context, MapInput *input)
{
    Destination *destination = context;
    const Options *options = destination->options;
    // Only -o can name a tileset, and opening a project twice takes time.
    return file_set_add_map(&destination->inputs, input->path) &&
           (!options->output || projects_add_files(&destination->inputs, input, options));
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
    write_format_header(&header, destination->options->format,
                        &(WriteOptions){.no_header = destination->options->no_header});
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
        output_adopt(&destination->output, STDOUT_FILENO, "standard output");
        destination->is_open = true;
    } else if (!open_file(destination, path, error)) {
        return false;
    }

    struct stat status;
    struct stat console;
    if (fstat(destination->output.descriptor, &status) == 0) {
        mode_t mode = status.st_mode;
        if (S_ISREG(mode))
            destination->outputs[0] = status;
        destination->is_terminal = S_ISCHR(mode) && isatty(destination->output.descriptor);
        destination->is_console =
            fstat(STDERR_FILENO, &console) == 0 && file_is_same(&console, &status);
    }
    if (destination->is_terminal && destination->options->format == FORMAT_PNG)
        return fail(error, ERROR_USAGE, "a picture is not written to a terminal; add -o FILE.png");
    return start_output(destination);
}

bool destination_init(Destination *destination, const Options *options, Error *error)
{
    *destination = (Destination){.options = options};
    if (options->out_dir &&
        !out_dir_init(&destination->folder, options, &destination->outputs[1], error))
        return false;
    bool may_overwrite = options->out_dir || (options->output && path_is_regular(options->output));
    if (may_overwrite && !list_inputs(destination))
        return false;
    return options_split_results(options) || open_only_output(destination, error);
}

void destination_free(Destination *destination)
{
    Error too_late;
    destination_end(destination, false, &too_late);
    out_dir_free(&destination->folder);
    interner_free(&destination->inputs);
}

bool destination_begin(Destination *destination, const char *name, Error *error)
{
    OutDir *folder = &destination->folder;
    if (!out_dir_prepare_file(folder, name, error) ||
        !open_file(destination, folder->path.items, error))
        return false;
    destination->output.skips_sync = true;
    return start_output(destination);
}

static bool close_output(Destination *destination, Output *output, bool keep, Error *error)
{
    // A scenario's maps come to be known only along the way.
    bool allowed = !keep || !output->owned || check_not_input(destination, output->name, error);
    if (!output_close(output, keep && allowed, error) || !allowed)
        return false;
    bool is_in_folder = output->name == destination->folder.path.items;
    return !keep || !is_in_folder || file_set_add(&destination->folder.written, output->name);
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
    OutDir *folder = &destination->folder;
    if (!out_dir_prepare_file(folder, name, error))
        return false;
    const char *path = folder->path.items;
    Output output;
    if (!check_not_input(destination, path, error) || !output_open(&output, path, error))
        return false;
    output.skips_sync = true;
    out_dir_note_replaced(folder, map_path, notes);
    bool whole = own_output_write_picture(&output, png, map_path);
    return close_output(destination, &output, whole, error) && whole;
}
