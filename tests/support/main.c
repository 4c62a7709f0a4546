#include "support/test.h"

#include <stdlib.h>

static TCase *all_tests;

void test_register(const TTest *const *test, int repeats)
{
    if (!all_tests)
        all_tests = tcase_create("all");
    tcase_add_loop_test(all_tests, *test, 0, repeats);
}

int main(int argc, char **argv)
{
    (void)argc;
    Suite *suite = suite_create(argv[0]);
    tcase_set_timeout(all_tests, 300);
    suite_add_tcase(suite, all_tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int passed = srunner_ntests_failed(runner) == 0 && srunner_ntests_run(runner) > 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
