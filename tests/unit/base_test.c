/* Arenas, and the libraries behind their interfaces. */
#include "operations.h"

#include "allocations.h"
#include "libraries/json_text.h"
#include "libraries/unicode.h"

TestSuite(base, OPERATION_FIXTURE);

Test(base, formats_are_filled_as_printf_fills_them)
{
    Arena *const arena = test_arena();
    cr_expect_str_eq(arena_format(arena, "%s|%d %d %d|%zu", "", 0, -7, INT32_MIN, (size_t)UINT32_MAX),
                     "|0 -7 -2147483648|4294967295");
    cr_expect_str_eq(arena_format(arena, "%s %d%% %03d", "a", 1, 2), "a 1% 002");
    for (int length = 250; length < 260; length++) {
        const char *const spaces = arena_format(arena, "%*s", length, "");
        cr_expect_str_eq(arena_format(arena, "%s%d.", spaces, 123) + length, "123.");
    }
}

static char released[8];

static void note_release(void *letter)
{
    strncat(released, letter, 1);
}

Test(base, an_arena_releases_the_latest_first_and_a_child_only_once)
{
    Arena *const root = arena_new(NULL);
    arena_own(root, "a", note_release);
    Arena *const early = arena_new(root), *const late = arena_new(root), *const detached = arena_new(root);
    arena_own(early, "b", note_release);
    arena_own(late, "c", note_release);
    arena_own(detached, "d", note_release);
    arena_own(root, "e", note_release);
    arena_detach(detached);
    arena_free(early);
    arena_free(root);
    arena_free(detached);
    cr_expect_str_eq(released, "becad");
}

static void own_without_memory(void *arena)
{
    Arena *const child = arena_new(arena);
    watch_allocations(1, true);
    arena_own(child, "a", note_release);
}

Test(base, what_an_arena_cannot_take_is_released_at_once)
{
    const WorkEnding ending = arena_run(test_arena(), own_without_memory, test_arena());
    watch_allocations(0, false);
    cr_expect_eq(ending, WORK_OUT_OF_MEMORY);
    cr_expect_str_eq(released, "a");
}

static void ask_for_too_much(void *arena)
{
    NEW_ARRAY(arena, int64_t, SIZE_MAX / 4);
}

Test(base, a_size_that_overflows_is_a_lack_of_memory)
{
    cr_expect_eq(arena_run(test_arena(), ask_for_too_much, test_arena()), WORK_OUT_OF_MEMORY);
}

Test(base, json_keeps_its_order_and_kinds)
{
    static const char text[] =
        "{\"z\":[1,2.5,3.0,true,null],\"a\":{\"é\":\"\\\"\\n\"},\"big\":9223372036854775807}";
    const Json *const json = json_from_text(test_arena(), text, strlen(text));
    cr_expect_str_eq(json_to_text(test_arena(), json, JSON_ONE_LINE), text);
    cr_expect_eq(json_member(json, "big", JSON_KIND_WHOLE)->whole, INT64_MAX);
    cr_expect_null(json_member(json, "big", JSON_KIND_TEXT));
    cr_expect_null(json_from_text(test_arena(), text, strlen(text) - 1));
}

Test(base, text_is_measured_in_bytes_characters_and_columns)
{
    static const char text[] = "é足a";
    cr_expect(character_size(text) == 2 && character_size(text + 2) == 3 && character_size("\xE9") == 1);
    cr_expect_eq(count_characters(text, strlen(text)), 3);
    cr_expect_eq(display_width(text), 4);
}
