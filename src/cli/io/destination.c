#include "cli/io/destination.h"

#include "write/result.h"

#include <unistd.h>

static bool protect_map(void *inputs, MapInput *source)
{
    return file_set_add_map(inputs, source->path);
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
    return map_inputs_visit(&options->operands, destination_skipped(destination), protect_map,
                            inputs);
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
    } else if ((path_is_regular(path) && !list_inputs(destination)) ||
               !open_file(destination, path, error)) {
        return false;
    }

    struct stat console;
    if (fstat(destination->output.descriptor, &destination->status) == 0) {
        mode_t mode = destination->status.st_mode;
        destination->hides_from_walks = S_ISREG(mode);
        destination->is_terminal = S_ISCHR(mode) && isatty(destination->output.descriptor);
        destination->is_console =
            fstat(STDERR_FILENO, &console) == 0 && file_is_same(&console, &destination->status);
    }
    if (destination->is_terminal && destination->options->format == FORMAT_PNG)
        return fail(error, ERROR_USAGE, "a picture is not written to a terminal; add -o FILE.png");
    return start_output(destination);
}

// Sets `path` to the file for `name` under --out-dir.
static const char *name_file(Destination *destination, const char *name)
{
    const char *folder = destination->options->out_dir;
    destination->path.count = 0;
    buffer_printf(&destination->path, "%s%s%s.%s", folder, path_base(folder)[0] ? "/" : "", name,
                  format_name(destination->options->format));
    return buffer_string(&destination->path);
}

static bool open_folder(Destination *destination, Error *error)
{
    const char *folder = destination->options->out_dir;
    if (!output_make_folders(name_file(destination, ""), error) || destination->path.failed)
        return false;
    if (stat(folder, &destination->status) != 0 || !S_ISDIR(destination->status.st_mode))
        return fail_at(error, ERROR_USAGE, (Place){.file = folder},
                       "--out-dir takes a folder, and this is not one; for one file use -o");
    destination->hides_from_walks = true;
    return list_inputs(destination);
}

bool destination_init(Destination *destination, const Options *options, Error *error)
{
    *destination = (Destination){.options = options};
    return options->out_dir ? open_folder(destination, error)
                            : open_only_output(destination, error);
}

void destination_free(Destination *destination)
{
    Error too_late;
    destination_end(destination, false, &too_late);
    buffer_free(&destination->path);
    interner_free(&destination->inputs);
    interner_free(&destination->written);
}

bool destination_begin(Destination *destination, const char *name, Error *error)
{
    const char *path = name_file(destination, name);
    if (destination->path.failed)
        return false;
    if (file_set_has(&destination->written, path))
        return fail_at(error, ERROR_USAGE, (Place){.file = path},
                       "two maps of one name would be written here; give each its own --out-dir");
    if (!output_make_folders(path, error) || !open_file(destination, path, error))
        return false;
    return start_output(destination);
}

bool destination_end(Destination *destination, bool keep, Error *error)
{
    if (!destination->is_open)
        return true;
    destination->is_open = false;
    Output *output = &destination->output;
    // A scenario's maps come to be known only along the way.
    bool allowed = !keep || !output->owned || check_not_input(destination, output->name, error);
    if (!output_close(output, keep && allowed, error) || !allowed)
        return false;
    return !keep || !destination->options->out_dir ||
           file_set_add(&destination->written, output->name);
}
