#include "support/scratch.h"

#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static char scratch[4096];

void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    REQUIRE(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
}

Buffer read_file(const char *path)
{
    int descriptor = open(path, O_RDONLY);
    REQUIRE(descriptor >= 0, "cannot read %s", path);
    Buffer text = {0};
    char chunk[4096];
    for (ssize_t size; (size = read(descriptor, chunk, sizeof chunk)) > 0;)
        buffer_add(&text, chunk, (size_t)size);
    close(descriptor);
    buffer_string(&text);
    return text;
}

void scratch_enter(void)
{
    const char *parent = getenv("TMPDIR");
    (void)snprintf(scratch, sizeof scratch, "%s/doorpath-test-XXXXXX", parent ? parent : "/tmp");
    REQUIRE(mkdtemp(scratch) && chdir(scratch) == 0, "cannot make %s", scratch);
    write_file("open.txt", "S..G\n");
    write_file("lock.txt", "S.LG\n");
    write_file("wall.txt", "S.#G\n");
    write_file("bad.txt", "S?G\n");
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *where)
{
    (void)status, (void)type, (void)where;
    return remove(path);
}

void scratch_leave(void)
{
    REQUIRE(chdir("/") == 0 && nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0,
            "cannot remove %s", scratch);
}

bool run_script(const char *path, const char *argument)
{
    char script[4096];
    (void)snprintf(script, sizeof script, "%s/%s", getenv("DOORPATH_SOURCE"), path);
    pid_t child;
    int status = 0;
    return posix_spawn(&child, script, NULL, NULL, (char *[]){script, (char *)argument, NULL},
                       environ) == 0 &&
           waitpid(child, &status, 0) == child && status == 0;
}
