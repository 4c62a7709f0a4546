// Where macOS differs from Linux.
#include "system/posix.h"

#include <copyfile.h>
#include <sys/acl.h>
#include <unistd.h>

bool posix_copy_attributes(const char *path, int descriptor)
{
    int old;
    if (system_open(path, &old) != 0)
        return false;
    // fcopyfile() would add to an ACL that the new file has inherited from its folder.
    acl_t inherited = acl_get_fd(descriptor);
    bool copied =
        !inherited && fcopyfile(old, descriptor, NULL, COPYFILE_ACL | COPYFILE_XATTR) == 0;
    if (inherited)
        acl_free(inherited);
    system_close(old);
    return copied;
}

void system_prefer_huge_pages(void *block, size_t size)
{
    (void)block;
    (void)size;
}

size_t system_processors(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (size_t)count : 1;
}
