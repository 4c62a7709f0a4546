// What posix_draft.c needs from linux.c or macos.c.
#pragma once

#include "system/system.h"

// Gives the open file the ACL and the extended attributes of the one at `path`, and no other ACL.
bool posix_copy_attributes(const char *path, int descriptor);

// Linux only: the control group's quota in processors, rounded up, or SIZE_MAX for none.
// `membership` is a file such as /proc/self/cgroup, and `root` is where the groups are mounted.
size_t linux_processor_quota(const char *membership, const char *root);
