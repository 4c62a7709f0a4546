#include "cli/io/processors.h"

#include "base/number.h"
#include "cli/files/paths.h"

#include <limits.h>
#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

// Reads up to two numbers from one of a group's files. A word such as "max" leaves its number
// alone.
static void read_numbers(const char *root, Span group, const char *file, long long numbers[2])
{
    char path[PATH_MAX];
    char text[64];
    bool is_version_1 = strcmp(file, "cpu.max") != 0;
    (void)snprintf(path, sizeof path, "%s%s%.*s/%s", root, is_version_1 ? "/cpu" : "",
                   (int)group.size, group.data, file);
    Span rest = input_peek(path, text, sizeof text);
    for (int i = 0; i < 2; i++)
        (void)number_parse_whole(span_next_word(&rest, " \n"), &numbers[i]);
}

static size_t group_quota(const char *root, Span group, bool is_version_1)
{
    long long time[3] = {0}; // allowed, and the period in which
    read_numbers(root, group, is_version_1 ? "cpu.cfs_quota_us" : "cpu.max", time);
    if (is_version_1 && time[0] > 0)
        read_numbers(root, group, "cpu.cfs_period_us", time + 1);
    return time[0] > 0 && time[1] > 0 ? (size_t)((time[0] + time[1] - 1) / time[1]) : SIZE_MAX;
}

static bool lists_cpu(Span controllers)
{
    while (controllers.size > 0)
        if (span_is(span_next_word(&controllers, ","), "cpu"))
            return true;
    return false;
}

size_t processors_quota(const char *membership, const char *root)
{
    char text[4096];
    size_t quota = SIZE_MAX;
    Span lines = input_peek(membership, text, sizeof text);
    for (Span line; (line = span_next_word(&lines, "\n")).size > 0;) {
        // "0::GROUP" in version 2, and "NUMBER:CONTROLLERS:GROUP" in version 1.
        bool is_version_1 = !span_is(span_next_word(&line, ":"), "0");
        if (is_version_1 && !lists_cpu(span_next_word(&line, ":")))
            continue;
        // The groups above limit it too, and a container sees only the top of its path.
        Span group = span_next_word(&line, ":");
        for (size_t size = 0; size <= group.size; size++) {
            if (size < group.size ? group.data[size] != '/' : size == 1)
                continue;
            size_t own = group_quota(root, (Span){group.data, size}, is_version_1);
            quota = MIN(quota, own);
        }
    }
    return quota;
}

size_t processors_available(void)
{
    cpu_set_t set;
    long count = sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set)
                                                             : sysconf(_SC_NPROCESSORS_ONLN);
    size_t quota = count > 1 ? processors_quota("/proc/self/cgroup", "/sys/fs/cgroup") : 1;
    return MIN((size_t)MAX(count, 1), quota);
}
