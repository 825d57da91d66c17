/* What the compiler to WebAssembly refuses, and that nothing crashes it. tests/wasm runs what it makes. */
#include "allocations.h"
#include "operations.h"

#include "base/text.h"
#include "ramrod_inline.h"
#include "wasm/wasm.h"

TestSuite(wasm, OPERATION_FIXTURE);

static const char SAMPLE[] =
    "#define PAIR(a, ...) {a, __VA_ARGS__}\n"
    "typedef struct { int x; union { char c[2]; double d; }; } T;\n"
    "static const T t[] = {[1] = PAIR(1, .c = \"a\")}; int (*out)(T);\n"
    "static inline T f(T a, int *n) { a.x += *n ? 1 : 2; return a; }\n"
    "long long g(int n) { T u = t[n]; switch (n) { case 1: goto in; default: break; }\n"
    "  for (int i = 0; i < 2; i++) { while (n-- && u.d) { in: u = f(u, &n); } }\n"
    "  return out((T){.d = sizeof u}) << 1; }\n";

static WasmModule compiled(Arena *arena, const char *text)
{
    return wasm_compile(arena, &(WasmSource){.name = "a.c", .text = text, .length = strlen(text)});
}

Test(wasm, says_what_is_outside_the_subset_and_where)
{
    static const char *const CASES[][2] = {
        {"\n/*\n*/ float x;", "a.c:3: float is not supported"},
        {"#line 70\nlong double x;", "a.c:2: long double is not supported"},
        {"struct S { int a : 1; };", "bit-fields are not supported"},
        {"int f(int a, ...);", "a varying number of arguments"},
        {"void f(int n) { int a[n]; }", "must be a constant integer"},
        {"struct S { int a __attribute__((packed)); };", "the attribute packed is not supported"},
        {"#include <stdio.h>", "the header <stdio.h> is not built in"},
        {"#pragma pack(1)", "#pragma is not supported"},
        {"extern int a;\nint *p = &a;", "a.c:1: a is never defined"},
        {"void f(void) {\ngoto x; }", "a.c:2: there is no label x"},
        {"int f(int a) { return f(); }", "this function takes 1 argument"},
        {"int a[2] = {1, 2, 3};", "too many values"},
        {"int a, b = a;", "static data needs a constant"},
        {"int a = 1 / 0;", "static data needs a constant"},
        {"char a[1 << 30];", "too large"},
        {"void f(int a) { switch (a) { case 1: case 1:; } }", "two cases for 1"},
        {"#if 1\n", "a.c:1: this #if has no #endif"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *const error = compiled(test_arena(), CASES[i][0]).error;
        expect_within(error, CASES[i][1]);
    }
}

Test(wasm, bounds_its_depth_and_its_work)
{
    static const char *const CASES[][3] = {
        {"int a = ", "(", "too deeply"},     {"int a; int b = a", "+a", "too deeply"},
        {"void f(void)", "{", "too deeply"}, {"int ", "(", "too deeply"},
        {"", "struct {", "too deeply"},      {"int a; int b = ", "a=", "too deeply"},
        {"int a = ", "1?1:", "too deeply"},  {"int a", "[1]", "too deeply"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Text text = {.arena = test_arena()};
        text_add(&text, CASES[i][0]);
        for (int repeat = 0; repeat < 5000; repeat++)
            text_add(&text, CASES[i][1]);
        const char *const error = compiled(test_arena(), text_string(&text)).error;
        expect_within(error, CASES[i][2]);
    }
    const char *const error =
        compiled(test_arena(), "#define M(a) a a a a a a a a\nM(M(M(M(M(M(M(M(M(M(;))))))))))").error;
    expect_within(error, "a.c:2: this takes too much work");
}

Test(wasm, answers_damaged_text)
{
    cr_assert_null(compiled(test_arena(), SAMPLE).error);
    RrRandom random = {1};
    for (int attempt = 0; attempt < 5000; attempt++) {
        Arena *const arena = arena_new(test_arena());
        const int cut = (int)rr_random_below(&random, sizeof SAMPLE - 8);
        const char *const rest = SAMPLE + cut + rr_random_below(&random, 8);
        const char *const added = SAMPLE + rr_random_below(&random, sizeof SAMPLE);
        const char *const text = arena_format(arena, "%.*s%.*s%s", cut, SAMPLE, attempt % 6, added, rest);
        const WasmModule module = compiled(arena, text);
        cr_assert(module.error != NULL ? starts_with(module.error, "a.c:")
                                       : memcmp(module.bytes, "\0asm", 4) == 0,
                  "%s", text);
        arena_free(arena);
    }
}

static void compile_sample(void *arena)
{
    compiled(arena, SAMPLE);
}

Test(wasm, leaves_nothing_behind_when_memory_runs_out)
{
    int64_t failing = 1;
    for (WorkEnding ending = WORK_OUT_OF_MEMORY; ending == WORK_OUT_OF_MEMORY;) {
        watch_allocations(++failing, true);
        Arena *const arena = arena_new(NULL);
        ending = arena_run(arena, compile_sample, arena);
        arena_free(arena);
        const int64_t left = usage_now().blocks;
        watch_allocations(0, false);
        cr_assert_eq(left, 0);
    }
    cr_expect_gt(failing, 4);
}
