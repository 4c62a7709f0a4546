// Runs under limits on memory, which a sanitizer's own mappings would break.
#include "cli/shell.h"

#define LEFT_ALONE "; echo $?; cat old; ! has_temporary"

enum { EXIT_SKIPPED = 77 };

__attribute__((constructor)) static void skip_if_sanitized(void)
{
    if (SANITIZED)
        exit(EXIT_SKIPPED);
}

TEST(running_out_of_memory_leaves_the_old_file)
{
    expect((Example){"put old x; yes \"$(printf %4000s | tr ' ' 2)\" | head -4000 >m.txt;"
                     "(ulimit -v 65536; doorpath field m.txt --to 0,0 -o old)" LEFT_ALONE,
                     0, "2\nx\n", "out of memory"});
}

// `lines` is a helper that prints lines of a query list for a map of this side.
#define A_MILLION(lines, side, status)                                                \
    "rubble " side " 1 . >m.txt; mkfifo q\n"                                          \
    "doorpath -q m.txt --queries q -f tsv >answers & exec 3>q\n"                      \
    "answered() { (($(wc -l <answers) == $1 + 1)); }\n" lines " " side                \
    " 100000 >&3; await answered 100000; early=$(peak_kilobytes $!)\n" lines " " side \
    " 900000 >&3; await answered 1000000; late=$(peak_kilobytes $!)\n"                \
    "exec 3>&-; wait $! && ((late < early + 1024)) && cut -f6 answers | grep -c " status

EXAMPLES(a_million_piped_lines_run_in_constant_memory,
         {A_MILLION("queries", "12", "reached"), 0, "1000000\n"},
         {A_MILLION("changes", "200", "done"), 0, "1000000\n"})

TEST(the_work_goes_on_without_threads)
{
    expect((Example){"yes 0 0 1 0 | head -999 >q; (ulimit -d 1500; exec doorpath -q -j 8 "
                     "open.txt --queries q) | uniq -c | xargs",
                     0, "999 E\n"});
}
