// What only Linux has: control groups, huge pages, and ACLs kept as extended attributes.
#include "system/posix.h"

#include <errno.h>
#include <malloc.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/xattr.h>
#include <unistd.h>

// The kernel's limit both for the list of a file's attributes and for the value of one.
enum { ATTRIBUTE_BYTES = 1 << 16 };
enum { SMALL_PAGE = 4096, HUGE_PAGE = 2 << 20 };

// The sizes from which blocks are worth huge pages. A small map is solved before one is cleared.
enum { SHARED_PAGES = HUGE_PAGE / 8, OWN_PAGES = 2 * HUGE_PAGE };

static bool is_unsupported_or_absent(void)
{
    return errno == ENOTSUP || errno == ENODATA;
}

bool posix_copy_attributes(const char *path, int descriptor)
{
    // A new file takes its folder's default ACL, which the old one may not have had.
    if (fremovexattr(descriptor, "system.posix_acl_access") != 0 && !is_unsupported_or_absent())
        return false;
    char names[ATTRIBUTE_BYTES];
    char value[ATTRIBUTE_BYTES];
    ssize_t names_size = listxattr(path, names, sizeof names);
    if (names_size < 0)
        return is_unsupported_or_absent();
    for (const char *name = names; name < names + names_size; name += strlen(name) + 1) {
        ssize_t size = getxattr(path, name, value, sizeof value);
        if (size < 0 || fsetxattr(descriptor, name, value, (size_t)size, 0) != 0)
            return false;
    }
    return true;
}

static void advise_huge_pages(char *block, size_t size)
{
    size_t into_page = (uintptr_t)block % SMALL_PAGE;
    (void)madvise(block - into_page, size + into_page, MADV_HUGEPAGE);
}

// Blocks that are too small for huge pages of their own share some, at the top of the heap.
static void extend_heap(void)
{
#ifdef __GLIBC__
    enum { HEAP = 8 * HUGE_PAGE, USUAL_PAD = 128 << 10 };
    if (!mallopt(M_MMAP_THRESHOLD, OWN_PAGES) || !mallopt(M_TRIM_THRESHOLD, 2 * HEAP) ||
        !mallopt(M_TOP_PAD, HEAP))
        return;
    char *top = malloc(HUGE_PAGE);
    (void)mallopt(M_TOP_PAD, USUAL_PAD);
    if (!top)
        return;
    advise_huge_pages(top, HEAP);
    // The block stays, unused, and reaches to the first huge page that malloc has not written on.
    static void *volatile gap;
    gap = realloc(top, OWN_PAGES - (uintptr_t)top % HUGE_PAGE);
    (void)gap;
#endif
}

void system_prefer_huge_pages(void *block, size_t size)
{
    static Once extended = ONCE_INIT;
    if (size >= OWN_PAGES)
        advise_huge_pages(block, size);
    else if (size >= SHARED_PAGES)
        once_run(&extended, extend_heap);
}

// Reads two numbers from a group's file. Where there is none, or a word such as "max", it gives 0.
static void read_numbers(const char *group, const char *file, long long numbers[2])
{
    char path[2 * PATH_BYTES];
    char text[64];
    (void)snprintf(path, sizeof path, "%s/%s", group, file);
    text[system_peek(path, text, sizeof text - 1)] = '\0';
    char *rest;
    numbers[0] = strtoll(text, &rest, 10);
    numbers[1] = strtoll(rest, NULL, 10);
}

static size_t group_quota(const char *group, bool is_version_1)
{
    long long time[3]; // allowed, and the period in which
    read_numbers(group, is_version_1 ? "cpu.cfs_quota_us" : "cpu.max", time);
    if (is_version_1 && time[0] > 0)
        read_numbers(group, "cpu.cfs_period_us", time + 1);
    return time[0] > 0 && time[1] > 0 ? (size_t)((time[0] + time[1] - 1) / time[1]) : SIZE_MAX;
}

static bool lists_cpu(char *controllers)
{
    while (controllers)
        if (strcmp(strsep(&controllers, ","), "cpu") == 0)
            return true;
    return false;
}

size_t linux_processor_quota(const char *membership, const char *root)
{
    char text[PATH_BYTES];
    text[system_peek(membership, text, sizeof text - 1)] = '\0';
    size_t quota = SIZE_MAX;
    for (char *lines = text; lines;) {
        // "0::GROUP" in version 2, and "NUMBER:CONTROLLERS:GROUP" in version 1.
        char *line = strsep(&lines, "\n");
        bool is_version_1 = strcmp(strsep(&line, ":"), "0") != 0;
        char *controllers = strsep(&line, ":");
        if (!line || (is_version_1 && !lists_cpu(controllers)))
            continue;
        char group[PATH_BYTES];
        (void)snprintf(group, sizeof group, "%s%s%s", root, is_version_1 ? "/cpu" : "",
                       strcmp(line, "/") == 0 ? "" : line);
        // The groups above limit it too, and a container sees only the top of its path.
        for (char *end = group + strlen(group); end; end = strrchr(group + strlen(root), '/')) {
            *end = '\0';
            size_t own = group_quota(group, is_version_1);
            quota = own < quota ? own : quota;
        }
    }
    return quota;
}

size_t system_processors(void)
{
    cpu_set_t set;
    long count = sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set)
                                                             : sysconf(_SC_NPROCESSORS_ONLN);
    if (count <= 1)
        return 1;
    size_t quota = linux_processor_quota("/proc/self/cgroup", "/sys/fs/cgroup");
    return quota < (size_t)count ? quota : (size_t)count;
}
