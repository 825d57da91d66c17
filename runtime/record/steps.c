/* Writes a game's events as steps, and reads steps as answers. */
#include "record/steps.h"

#include "ramrod_plans.h"

#include "core/dice.h"
#include "core/values.h"
#include "game/members.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char PLAN_FOR[] = "plan for ";
static const char TABLE_DICE[] = "table dice, ";
static const char SEEDED_DICE[] = "seeded dice, ";
static const char PLAYERS[] = "players: ";

static void write_quoted(Text *step, const char *name)
{
    text_add(step, "\"");
    for (; *name != '\0'; name++) {
        if (*name == '"')
            text_add_bytes(step, name, 1);
        text_add_bytes(step, *name == '\n' ? " " : name, 1);
    }
    text_add(step, "\"");
}

static const char *name_of(const RrFamilyInfo *family, RrMember member)
{
    return family->members[member] != NULL ? family->members[member] : "";
}

/* The second of one name is written "Aide"#2. */
static void write_member(Text *step, const RrFamilyInfo *family, RrMember member)
{
    int32_t place = 1;
    for (RrMember other = 0; other < member; other++)
        place += strcmp(name_of(family, other), name_of(family, member)) == 0;
    write_quoted(step, name_of(family, member));
    if (place > 1)
        text_format(step, "#%" PRId32, place);
}

static void write_value(Text *step, const RrModule *module, RrType type, RrValue value)
{
    text_add(step, " ");
    if (value.whole == RR_NONE) {
        text_add(step, "none");
    } else if (value.whole == RR_DEFAULT) {
        text_add(step, "default");
    } else if (type.kind == RR_TYPE_MEMBER) {
        write_member(step, &module->families[type.family], value.whole);
    } else {
        text_add(step, rr_write_value(RR_VALUE_LINE, &(RrNotation){.style = RR_AS_RECORD}, type.kind, type.of,
                                      value));
    }
}

static void write_question(Text *step, const RrModule *module, RrRequestKind kind, int32_t site,
                           const RrThrow *dice)
{
    if (kind == RR_REQUEST_CHOICE)
        text_format(step, "choose %s:", module->sites[site].label);
    else if (kind == RR_REQUEST_CARD)
        text_format(step, "draw %s:", module->families[module->sites[site].type.family].name);
    else if (dice->die < 0)
        text_format(step, "roll %" PRId32 " %s:", dice->count, rr_die_info(module, dice->die)->name);
    else
        text_format(step, "roll %" PRId32 "d%" PRId32 ":", dice->count, dice->die);
}

static void write_faces(Text *step, const RrModule *module, const RrEvent *event)
{
    const RrType type = rr_face_type(module, event->dice->die);
    write_question(step, module, RR_REQUEST_DICE, event->site, event->dice);
    for (int32_t i = 0; i < event->count; i++)
        write_value(step, module, type, (RrValue){.whole = event->faces[i]});
    bool has_rerolls = false;
    for (int32_t i = 0; i < event->count; i++) {
        if (event->rerolled[i] == RR_NONE)
            continue;
        if (!has_rerolls)
            text_add(step, " then");
        has_rerolls = true;
        write_value(step, module, type, (RrValue){.whole = event->rerolled[i]});
    }
    for (int32_t i = 0; i < event->added_count; i++) {
        text_add(step, i == 0 ? " then" : "");
        write_value(step, module, type, (RrValue){.whole = event->added[i].face});
    }
}

bool rr_write_step(Text *step, const RrGame *game, const RrEvent *event)
{
    const RrModule *module = game->module;
    if (event->kind == RR_EVENT_TURN) {
        text_format(step, "turn %" PRId32, event->value.whole);
    } else if (event->kind == RR_EVENT_DICE && event->count > 0) {
        write_faces(step, module, event);
    } else if (event->kind == RR_EVENT_CARD || event->kind == RR_EVENT_CHOICE) {
        write_question(step, module, event->kind == RR_EVENT_CARD ? RR_REQUEST_CARD : RR_REQUEST_CHOICE,
                       event->site, NULL);
        write_value(step, module, module->sites[event->site].type, event->value);
    } else if (event->kind == RR_EVENT_END && event->value.whole < 0) {
        text_format(step, "end: %s", event->value.whole == RR_DRAW ? "draw" : "unfinished");
    } else if (event->kind == RR_EVENT_END) {
        text_add(step, "end:");
        write_value(step, module, (RrType){.kind = RR_TYPE_MEMBER, .family = RR_FAMILY_SIDE}, event->value);
    } else {
        return false;
    }
    return true;
}

/* Reading is lenient, because the step that the answer leads to is then compared with the one that was read.
 */

static int32_t within_range(int64_t number)
{
    return number < -RR_LARGEST || number > RR_LARGEST ? RR_DEFAULT : (int32_t)number;
}

/* RR_DEFAULT, which no request accepts, stands for what cannot be read. */
static int32_t read_number(const char **text)
{
    char *end = NULL;
    const int64_t number = strtoll(*text, &end, 10);
    const bool has_digits = end != *text;
    *text = end;
    return has_digits ? within_range(number) : RR_DEFAULT;
}

static RrLength read_length(const char **text)
{
    const int64_t sign = skip_prefix(text, "-") ? -1 : 1;
    const int64_t millimetres = read_number(text);
    const int64_t rest = skip_prefix(text, ".") ? read_number(text) : 0;
    return skip_prefix(text, "mm") ? within_range(sign * (millimetres * RR_MILLIMETRE + rest)) : RR_DEFAULT;
}

static RrMember read_member(const char **text, const RrFamilyInfo *family, Text *name)
{
    if (!skip_prefix(text, "\""))
        return RR_DEFAULT;
    text_shorten(name, 0);
    while (**text != '\0' && (!skip_prefix(text, "\"") || **text == '"'))
        text_add_bytes(name, (*text)++, 1);
    int32_t place = skip_prefix(text, "#") ? read_number(text) : 1;
    RrMember found = RR_DEFAULT;
    for (RrMember member = 0; member < family->count && place > 0; member++) {
        if (strcmp(name_of(family, member), text_string(name)) == 0 && --place == 0)
            found = member;
    }
    return found;
}

static RrValue read_value(const char **text, const RrModule *module, RrType type, Text *scratch)
{
    skip_prefix(text, " ");
    if (skip_prefix(text, "none"))
        return (RrValue){.point = {RR_NONE, 0}};
    if (type.kind == RR_TYPE_MEMBER)
        return (RrValue){.whole = read_member(text, &module->families[type.family], scratch)};
    if (type.kind != RR_TYPE_POINT && type.kind != RR_TYPE_LENGTH)
        return (RrValue){.whole = read_number(text)};
    const RrLength first = read_length(text);
    return (RrValue){
        .point = {first, type.kind == RR_TYPE_POINT && skip_prefix(text, " ") ? read_length(text) : 0}};
}

typedef struct {
    const RrModule *module;
    const char *text;
    Text *scratch;
} FaceReader;

static int32_t read_face(void *context, const RrThrow *dice, bool is_reroll)
{
    FaceReader *reader = context;
    if (is_reroll)
        skip_prefix(&reader->text, " then");
    return read_value(&reader->text, reader->module, rr_face_type(reader->module, dice->die), reader->scratch)
        .whole;
}

bool rr_answer_from_step(RrGame *game, const char *step, Text *scratch)
{
    const RrRequest *request = &game->request;
    text_shorten(scratch, 0);
    write_question(scratch, game->module, request->kind, request->site, &request->dice);
    const bool is_asked = skip_prefix(&step, scratch->bytes);
    if (is_asked && request->kind == RR_REQUEST_DICE)
        rr_answer_dice(game, read_face, &(FaceReader){game->module, step, scratch});
    else if (is_asked)
        rr_answer(game, read_value(&step, game->module, game->module->sites[request->site].type, scratch));
    return game->answered;
}

const char *rr_mode_name(RrMode mode)
{
    static const char *const names[] = {"play", "umpire", "resolver"};
    return names[mode];
}

void rr_write_company(Text *step, const RrCompany *company, const char *const *names, int32_t sides)
{
    text_add(step, company->has_table_dice ? TABLE_DICE : SEEDED_DICE);
    if (company->mode != RR_MODE_PLAY)
        text_format(step, "%s, ", rr_mode_name(company->mode));
    text_add(step, PLAYERS);
    for (RrSide side = 0; side < sides; side++) {
        if (side > 0)
            text_add(step, ", ");
        if (company->is_human[side])
            text_add(step, "human");
        else
            write_quoted(step, names[side]);
    }
}

void rr_write_plan(Text *step, const RrModule *module, RrSide side, int32_t plan)
{
    text_add(step, PLAN_FOR);
    write_quoted(step, module->families[RR_FAMILY_SIDE].members[side]);
    text_add(step, ": ");
    if (plan == RR_NONE)
        text_add(step, "none");
    else
        write_quoted(step, module->plans[plan].name);
}

bool rr_follow_plan_from_step(RrGame *game, const char *step, Text *scratch)
{
    const RrModule *module = game->module;
    if (strncmp(step, PLAN_FOR, strlen(PLAN_FOR)) != 0)
        return false;
    /* After the plans themselves comes none, for each side in turn. */
    for (int32_t i = 0; i < module->plan_count + module->declared_sides; i++) {
        const int32_t plan = i < module->plan_count ? i : RR_NONE;
        const RrSide side = plan != RR_NONE ? module->plans[plan].side : i - module->plan_count;
        text_shorten(scratch, 0);
        rr_write_plan(scratch, module, side, plan);
        if (strcmp(scratch->bytes, step) == 0)
            return rr_switch_plan(game, side, plan);
    }
    return false;
}

const char *rr_read_company(const char *step, RrCompany *company)
{
    const bool has_table_dice = skip_prefix(&step, TABLE_DICE);
    if (!has_table_dice && !skip_prefix(&step, SEEDED_DICE))
        return NULL;
    const RrMode mode = skip_prefix(&step, "umpire, ")     ? RR_MODE_UMPIRE
                        : skip_prefix(&step, "resolver, ") ? RR_MODE_RESOLVER
                                                           : RR_MODE_PLAY;
    if (!skip_prefix(&step, PLAYERS))
        return NULL;
    *company = (RrCompany){.has_table_dice = has_table_dice, .mode = mode};
    const char *text = step;
    for (RrSide side = 0; side < RR_MAX_SIDES && *text != '\0'; side++) {
        company->is_human[side] = skip_prefix(&text, "human");
        for (bool is_quoted = false; *text != '\0' && (is_quoted || !skip_prefix(&text, ", ")); text++)
            is_quoted = is_quoted != (*text == '"');
    }
    return step;
}

/* ---- What people do apart from answering ---- */

static const char *const OWNERS[] = {[RR_FAMILY_GAME] = "game",
                                     [RR_FAMILY_UNIT] = "unit ",
                                     [RR_FAMILY_SIDE] = "side ",
                                     [RR_FAMILY_GROUP] = "group ",
                                     [RR_FAMILY_AREA] = "area "};

static void write_owner(Text *step, const RrModule *module, int32_t family, RrMember member)
{
    text_add(step, OWNERS[family]);
    if (family != RR_FAMILY_GAME)
        write_member(step, &module->families[family], member);
}

static bool read_owner(const char **text, const RrModule *module, Text *scratch, int32_t *family,
                       RrMember *member)
{
    for (*family = RR_FAMILY_GAME; *family <= RR_FAMILY_AREA; ++*family) {
        if (skip_prefix(text, OWNERS[*family])) {
            *member = *family == RR_FAMILY_GAME ? 0 : read_member(text, &module->families[*family], scratch);
            return *family == RR_FAMILY_GAME || (*member >= 0 && *member < rr_named_members(module, *family));
        }
    }
    return false;
}

/* Nothing that the game then does is compared with these steps, so each must read back as it was written. */
static bool reads_back(const Text *written, const char *step)
{
    return strcmp(text_string(written), step) == 0;
}

void rr_write_order(Text *step, const RrModule *module, const RrOrderList *subjects, const char *words)
{
    for (size_t i = 0; i < subjects->count; i++) {
        text_add(step, i == 0 ? "order " : ", ");
        write_owner(step, module, subjects->items[i].family, subjects->items[i].member);
    }
    text_format(step, ": %s", words);
}

bool rr_read_order(const RrModule *module, const char *step, Text *scratch, RrOrderList *orders)
{
    RrOrderList subjects = {0};
    for (const char *joint = "order "; skip_prefix(&step, joint); joint = ", ") {
        RrOrder subject = {0};
        if (!read_owner(&step, module, scratch, &subject.family, &subject.member))
            return false;
        PUSH(scratch->arena, subjects, subject);
    }
    if (subjects.count == 0 || !skip_prefix(&step, ": "))
        return false;
    for (size_t i = 0; i < subjects.count; i++) {
        subjects.items[i].words = arena_text(scratch->arena, step);
        PUSH(scratch->arena, *orders, subjects.items[i]);
    }
    return true;
}

void rr_write_correction(Text *step, const RrModule *module, const RrCorrection *correction)
{
    text_add(step, "correct ");
    write_owner(step, module, correction->family, correction->member);
    if (correction->kind == RR_CORRECT_FIELD) {
        const RrFieldInfo *field = &module->families[correction->family].fields[correction->index];
        text_format(step, " %s:", field->name);
        write_value(step, module, field->type, correction->value);
    } else if (correction->kind == RR_CORRECT_SPECIAL) {
        text_add(step, correction->value.whole ? ": gains " : ": loses ");
        write_quoted(step, module->specials[correction->index].name);
    } else {
        text_add(step, correction->kind == RR_CORRECT_REMOVE ? ": removed" : ": restored");
    }
}

static bool is_correction(const RrModule *module, const char *step, Text *scratch,
                          const RrCorrection *correction)
{
    text_shorten(scratch, 0);
    rr_write_correction(scratch, module, correction);
    return reads_back(scratch, step);
}

bool rr_read_correction(const RrModule *module, const char *step, Text *scratch, RrCorrection *correction)
{
    const char *text = step;
    *correction = (RrCorrection){.kind = RR_CORRECT_FIELD};
    if (!skip_prefix(&text, "correct ") ||
        !read_owner(&text, module, scratch, &correction->family, &correction->member))
        return false;
    const RrFamilyInfo *family = &module->families[correction->family];
    for (; *text == ' ' && correction->index < family->field_count; correction->index++) {
        const RrFieldInfo *field = &family->fields[correction->index];
        const char *value = text + 1;
        if (!rr_is_typable(field->type) || !skip_prefix(&value, field->name) || !skip_prefix(&value, ":"))
            continue;
        correction->value = read_value(&value, module, field->type, scratch);
        return correction->value.whole != RR_DEFAULT && is_correction(module, step, scratch, correction);
    }
    if (correction->family != RR_FAMILY_UNIT)
        return false;
    correction->kind = RR_CORRECT_SPECIAL;
    correction->value.whole = starts_with(text, ": gains ");
    for (correction->index = 0; correction->index < module->special_count; correction->index++) {
        if (is_correction(module, step, scratch, correction))
            return true;
    }
    correction->kind = starts_with(text, ": removed") ? RR_CORRECT_REMOVE : RR_CORRECT_RESTORE;
    return is_correction(module, step, scratch, correction);
}

void rr_write_call(Text *step, const RrModule *module, const RrCall *call)
{
    const RrProcedureInfo *procedure = &module->procedures[call->procedure];
    text_format(step, "resolve %s:", procedure->name);
    for (int32_t i = 0; i < procedure->parameter_count; i++)
        write_value(step, module, procedure->parameters[i].type, call->arguments[i]);
}

bool rr_read_call(const RrModule *module, const char *step, Text *scratch, RrCall *call)
{
    for (call->procedure = 0; call->procedure < module->procedure_count; call->procedure++) {
        const RrProcedureInfo *procedure = &module->procedures[call->procedure];
        const char *text = step;
        if (!skip_prefix(&text, "resolve ") || !skip_prefix(&text, procedure->name) ||
            !skip_prefix(&text, ":") || procedure->parameter_count > RR_MAX_ARGUMENTS)
            continue;
        for (int32_t i = 0; i < procedure->parameter_count; i++) {
            const RrType type = procedure->parameters[i].type;
            call->arguments[i] = skip_prefix(&text, " default") || !rr_is_typable(type)
                                     ? (RrValue){.point = {RR_DEFAULT, 0}}
                                     : read_value(&text, module, type, scratch);
        }
        text_shorten(scratch, 0);
        rr_write_call(scratch, module, call);
        return reads_back(scratch, step);
    }
    return false;
}
