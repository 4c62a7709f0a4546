#include "cli/files/projects.h"

#include "read/picture/ros.h"

#include <stdio.h>

const char *projects_split_name(const MapInput *input, char file[PATH_BYTES])
{
    const char *mark = strrchr(path_base(input->path), '#');
    if (mark && input->is_operand && !path_exists(input->path)) {
        (void)snprintf(file, PATH_BYTES, "%.*s", (int)(mark - input->path), input->path);
        if (path_is_regular(file) &&
            !path_has_extension(file, TEXT_EXTENSIONS " " PICTURE_EXTENSIONS))
            return mark + 1;
    }
    (void)snprintf(file, PATH_BYTES, "%s", input->path);
    return NULL;
}

static bool may_be_project(const MapInput *input, const Options *options)
{
    char file[PATH_BYTES];
    if (input->is_operand && projects_split_name(input, file))
        return true;
    if (!options->read.format &&
        path_has_extension(input->path, TEXT_EXTENSIONS " " PICTURE_EXTENSIONS))
        return false;
    char start[64];
    Span text =
        path_is_regular(input->path) ? input_peek(input->path, start, sizeof start) : span_of("");
    return span_has(text, '{') || span_has(text, '<');
}

bool projects_may_hold_many(const MapInput *input, const Options *options)
{
    return !path_has_extension(input->path, ".tmx .tmj") && may_be_project(input, options);
}

static bool open_file(Project **project, const char *path, ReadOptions read, const char *level,
                      Error *error)
{
    *project = NULL;
    read.level = level;
    Buffer bytes = {0};
    bool opened =
        input_read(path, &bytes, error) &&
        project_open(project, &(MapFile){buffer_span(&bytes), path, .path = path}, &read, error);
    buffer_free(&bytes);
    return opened;
}

bool projects_open(Project **project, const MapInput *input, const Options *options, Error *error)
{
    char path[PATH_BYTES];
    const char *part = projects_split_name(input, path);
    return open_file(project, path, options->read, part ? part : options->read.level, error);
}

bool projects_open_result(Project **project, const MapInput *input, const Options *options,
                          Error *error)
{
    char path[PATH_BYTES];
    const char *part = projects_split_name(input, path);
    if (!open_file(project, path, options->read, part ? NULL : options->read.level, error))
        return false;
    if (!part || !*project || project_pick(*project, part, &options->read, error))
        return true;
    project_free(*project);
    *project = NULL;
    return false;
}

static bool add_ros_picture(FileSet *files, const char *path)
{
    char start[1 << 14];
    MapFile file = {input_peek(path, start, sizeof start), path, .path = path};
    RosMap ros;
    Error error = {0};
    if (!ros_test(file.bytes))
        return true;
    bool parsed = ros_parse(&ros, &file, &error);
    return (parsed || error.code) && file_set_add(files, ros.picture);
}

bool projects_add_files(FileSet *files, const MapInput *input, const Options *options)
{
    if (path_has_extension(input->path, PICTURE_EXTENSIONS))
        return true;
    if (!may_be_project(input, options))
        return add_ros_picture(files, input->path);
    char path[PATH_BYTES];
    projects_split_name(input, path);
    Project *project;
    Error error = {0};
    // One that cannot be opened is left for its reader to report.
    bool added = (projects_open(&project, input, options, &error) || error.code) &&
                 file_set_add(files, path);
    for (size_t i = 0; added && project && project_file(project, i); i++)
        added = file_set_add(files, project_file(project, i));
    project_free(project);
    return added;
}

const char *projects_find_file(const MapInput *input, char file[PATH_BYTES])
{
    const char *inner = projects_split_name(input, file);
    size_t maps_meant =
        input->project && input->is_game ? project_group_size(input->project, input->part) : 1;
    if (!input->project || project_map_count(input->project) == maps_meant)
        return inner;
    inner = project_map_name(input->project, input->part);
    file[MIN(strlen(input->path) - strlen(inner) - 1, PATH_BYTES - 1)] = '\0';
    return inner;
}

const char *projects_name_part(Buffer *path, const char *file, const Project *project, size_t part)
{
    path->count = 0;
    buffer_printf(path, "%s#%s", file, project_map_name(project, part));
    // The name also makes a file's name under --out-dir, and must not lead out of it.
    for (size_t i = strlen(file); i < path->count; i++)
        if (system_is_separator(path->items[i]))
            path->items[i] = '_';
    return buffer_string(path);
}
