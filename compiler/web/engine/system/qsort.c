/* A merge sort in place of wasi-libc's qsort, which orders ties differently from the native one. */
#include <stdlib.h>
#include <string.h>

typedef int Order(const void *, const void *);

enum { SMALL_SORT_BYTES = 1024 };

static void merge_sort(char *items, size_t count, size_t size, Order *order, char *spare)
{
    if (count < 2)
        return;
    char *const middle = items + count / 2 * size, *const end = items + count * size;
    merge_sort(items, count / 2, size, order, spare);
    merge_sort(middle, count - count / 2, size, order, spare);
    char *left = items, *right = middle, *to = spare;
    for (; left < middle; to += size) {
        char **const from = right == end || order(left, right) <= 0 ? &left : &right;
        memcpy(to, *from, size);
        *from += size;
    }
    memcpy(items, spare, (size_t)(to - spare));
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
void qsort(void *items, size_t count, size_t size, Order *order)
{
    char small[SMALL_SORT_BYTES];
    char *const spare = count * size <= sizeof small ? small : malloc(count * size);
    if (spare == NULL)
        abort(); /* There is no way to say so, and a trap costs only this worker. */
    merge_sort(items, count, size, order, spare);
    if (spare != small)
        free(spare);
}
