/* The text of a game record, whole, damaged and cut short. */
#include "record/record.h"

#include "operations.h"

TestSuite(record, OPERATION_FIXTURE);

static const char RULES[] = "scenario \"Jäger\"\n\n  turns: 1\n";
static const char *const STEPS[] = {"seeded dice, players: human", "turn 1", "roll 2d6: 3 4", "end: draw"};
enum { STEP_COUNT = sizeof STEPS / sizeof STEPS[0] };

static RrRecord *sample(void)
{
    RrRecord *record = rr_record_new(test_arena(), RULES, 7, 3);
    for (size_t i = 0; i < STEP_COUNT; i++)
        rr_record_add(record, STEPS[i]);
    return record;
}

/* The steps that the text gives, which must be the sample's first ones; or -1 if it is refused. */
static int steps_read(const char *text, size_t length)
{
    Text step = {.arena = test_arena()};
    const RrRecord *record = rr_record_read(test_arena(), text, length, &(RrRecordFault){0});
    const int count = record != NULL ? (int)record->steps.count : -1;
    if (count >= 0) {
        cr_expect(record->seed == 7 && record->number == 3);
        cr_expect_str_eq(record->rules.bytes, RULES);
    }
    for (int i = 0; i < count; i++)
        cr_expect_str_eq(rr_record_step(record, (size_t)i, &step), STEPS[i]);
    return count;
}

Test(record, cut_anywhere_it_gives_the_whole_steps_before_the_cut)
{
    RrRecord *record = sample();
    for (size_t length = 0; length <= record->text.length; length++) {
        int whole = 0;
        while (whole < STEP_COUNT &&
               record->steps.items[whole].start + record->steps.items[whole].length <= length)
            whole++;
        cr_expect_eq(steps_read(record->text.bytes, length), whole > 0 ? whole : -1, "at %zu", length);
    }
}

Test(record, no_change_to_one_byte_is_misread)
{
    RrRecord *record = sample();
    for (size_t place = 0; place + 1 < record->text.length; place++) {
        const char sound = record->text.bytes[place];
        for (const char *other = "1a|#\xff"; *other != '\0'; other++) {
            record->text.bytes[place] = *other;
            const int count = steps_read(record->text.bytes, record->text.length);
            cr_expect(count == -1 || count == STEP_COUNT, "%c at %zu", *other, place);
        }
        record->text.bytes[place] = sound;
    }
}

Test(record, an_undone_step_leaves_no_trace)
{
    RrRecord *record = sample();
    rr_record_cut(record, 2);
    rr_record_add(record, "roll 2d6: 6 6");
    rr_record_cut(record, 2);
    for (size_t i = 2; i < STEP_COUNT; i++)
        rr_record_add(record, STEPS[i]);
    RrRecord *straight = sample();
    cr_expect_str_eq(record->text.bytes, straight->text.bytes);
}
