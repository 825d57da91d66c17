#include "operations.h"

TestSuite(read, OPERATION_FIXTURE);

static const RamrodResult *read_list(const RamrodHost *host)
{
    return ramrod_read(host, &(RamrodReadRequest){"a.csv"});
}

Test(read, a_windows_file_comes_as_plain_utf8)
{
    const RamrodHost *const host = WITH_FILES("a.csv", "Name\r\nL\xE9ger\r\n");
    cr_expect_str_eq(kept(read_list(host))->answers[RAMROD_TEXT], "Name\nLéger\n");
    expect_to_survive_lack_of_memory(host, read_list, 20);
}

Test(read, a_document_is_named_and_refused)
{
    const RamrodResult *const result = kept(read_list(WITH_FILES("a.csv", "{\\rtf1 Name}")));
    cr_expect_eq(result->status, RAMROD_FAILED);
    expect_within(result->report, "rich text");
}
