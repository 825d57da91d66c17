/* Reads a call, and finds its modifiers and odds before any die is thrown. */
#include "play/resolver.h"

#include "core/run.h"
#include "game/owned_game.h"
#include "play/option_odds.h"
#include "play/position.h"
#include "play/typed.h"
#include "record/steps.h"

#include <string.h>

enum { TRIALS = 24, MOST_MODIFIERS = 64, RANKS = 4 };

static bool is_offered(const RrProcedureInfo *procedure)
{
    bool takes_unit = false;
    for (int32_t i = 0; i < procedure->parameter_count; i++) {
        const RrParameterInfo *const parameter = &procedure->parameters[i];
        if (!rr_is_typable(parameter->type) && !parameter->has_default)
            return false;
        takes_unit = takes_unit || rr_is_of_family(parameter->type, RR_FAMILY_UNIT);
    }
    return takes_unit && procedure->enter != NULL && procedure->changes_game &&
           procedure->parameter_count <= RR_MAX_ARGUMENTS;
}

/* Those on two units come first, since they are the ones most often wanted. One that must be told a number is
 * mostly a step of another, which works that out and takes off the losses, so it comes after. */
static int32_t rank_of(const RrProcedureInfo *procedure)
{
    int32_t units = 0;
    bool needs_number = false;
    for (int32_t i = 0; i < procedure->parameter_count; i++) {
        const RrParameterInfo *const parameter = &procedure->parameters[i];
        units += rr_is_of_family(parameter->type, RR_FAMILY_UNIT);
        needs_number |= parameter->type.kind == RR_TYPE_NUMBER && !parameter->has_default;
    }
    return is_offered(procedure) ? (units > 1 ? 0 : 2) + needs_number : RR_NONE;
}

void rr_describe_procedures(Json *json, const RrModule *module)
{
    Json *const list = json_add_list(json, "procedures");
    for (int32_t place = 0; place < RANKS * module->procedure_count; place++) {
        const RrProcedureInfo *const procedure = &module->procedures[place % module->procedure_count];
        if (rank_of(procedure) != place / module->procedure_count)
            continue;
        Json *const entry = json_add_object(list, NULL);
        rr_add_words(entry, "name", procedure->name);
        Json *const parameters = json_add_list(entry, "parameters");
        for (int32_t i = 0; i < procedure->parameter_count; i++) {
            const RrParameterInfo *const parameter = &procedure->parameters[i];
            json_add_flag(rr_add_typed_name(parameters, module, parameter->name, parameter->type),
                          "has_default", parameter->has_default);
        }
    }
}

void rr_show_procedures(RrScreen *screen, const RrModule *module)
{
    Json *const json = json_new(screen->text.arena, JSON_KIND_OBJECT);
    rr_describe_procedures(json, module);
    EACH (const Json, procedure, json_member(json, "procedures", JSON_KIND_LIST)->members) {
        rr_show(screen, RR_BOLD, "  %s", json_member(procedure, "name", JSON_KIND_TEXT)->text);
        const char *joint = " ";
        EACH (const Json, parameter, json_member(procedure, "parameters", JSON_KIND_LIST)->members) {
            const char *const kind = json_member(parameter, "kind", JSON_KIND_TEXT)->text;
            const char *const name = json_member(parameter, "name", JSON_KIND_TEXT)->text;
            if (strcmp(kind, "unit") == 0)
                rr_show(screen, RR_PLAIN, "%s<%s>", joint, name);
            else
                rr_show(screen, RR_PLAIN, "%s%s <%s>", joint, name,
                        strcmp(kind, "flag") == 0 ? "yes or no" : kind);
            joint = ", ";
        }
        rr_show(screen, RR_PLAIN, "\n");
    }
}

/* The parameter that a part starts with, and what follows its name; or else the first that is still open. */
static int32_t parameter_for(const RrProcedureInfo *procedure, const RrCall *call, const char **part)
{
    char name[RR_LINE_SIZE];
    for (const char *rest = NULL; rr_next_split(*part, name, &rest);) {
        for (int32_t i = 0; i < procedure->parameter_count; i++) {
            const bool is_flag = procedure->parameters[i].type.kind == RR_TYPE_FLAG;
            if (rr_match_name(name, procedure->parameters[i].name) == RR_MATCHES_WHOLE &&
                (is_flag || *rest != '\0')) {
                *part = *rest != '\0' ? rest : "yes";
                return i;
            }
        }
    }
    for (int32_t i = 0; i < procedure->parameter_count; i++) {
        if (call->arguments[i].whole == RR_DEFAULT)
            return i;
    }
    return RR_NONE;
}

static bool read_arguments(const RrGame *game, const char *text, RrCall *call, RrLine *complaint)
{
    const RrProcedureInfo *const procedure = &game->module->procedures[call->procedure];
    for (int32_t i = 0; i < procedure->parameter_count; i++)
        call->arguments[i] = (RrValue){.point = {RR_DEFAULT, 0}};
    char part[RR_LINE_SIZE];
    while (complaint->length == 0 && rr_next_part(&text, part)) {
        const char *value = part;
        const int32_t i = parameter_for(procedure, call, &value);
        if (i == RR_NONE || call->arguments[i].whole != RR_DEFAULT)
            rr_put(complaint, "\"%s\" is one thing too many for %s.", part, procedure->name);
        else if (!rr_typed_value(game, procedure->parameters[i].type, value, &call->arguments[i]))
            rr_put(complaint, "\"%s\" will not do for %s, which is one %s.", value,
                   procedure->parameters[i].name, rr_kind_name(procedure->parameters[i].type));
        else if (rr_is_of_family(procedure->parameters[i].type, RR_FAMILY_UNIT) &&
                 rr_is_gone(game, call->arguments[i].whole))
            rr_put(complaint, "%s is out of the game.",
                   rr_name_or_null(game, RR_FAMILY_UNIT, call->arguments[i].whole));
    }
    for (int32_t i = 0; complaint->length == 0 && i < procedure->parameter_count; i++) {
        if (call->arguments[i].whole == RR_DEFAULT && !procedure->parameters[i].has_default)
            rr_put(complaint, "Give its %s too, after a comma.", procedure->parameters[i].name);
    }
    return complaint->length == 0;
}

static bool read_call(const RrGame *game, const char *text, RrCall *call, RrLine *complaint)
{
    const RrModule *const module = game->module;
    char name[RR_LINE_SIZE];
    for (const char *rest = NULL; rr_next_split(text, name, &rest);) {
        for (call->procedure = 0; call->procedure < module->procedure_count; call->procedure++) {
            const RrProcedureInfo *const procedure = &module->procedures[call->procedure];
            if (is_offered(procedure) && rr_match_name(name, procedure->name) == RR_MATCHES_WHOLE)
                return read_arguments(game, rest, call, complaint);
        }
    }
    rr_put(complaint, "Type a procedure and its units, with commas between. Type all for the list.");
    return false;
}

/* The modifiers of the first trial, and in how many trials each has come. */
typedef struct {
    struct {
        int32_t site, trials;
        RrValue amount;
    } heard[MOST_MODIFIERS];
    int32_t count, trial;
} Modifiers;

static void hear_modifier(void *context, const RrGame *game, const RrEvent *event)
{
    Modifiers *const modifiers = context;
    if (event->kind != RR_EVENT_MODIFIER)
        return;
    const RrOperation operation = game->module->sites[event->site].operation;
    if (operation == RR_AT_LEAST || operation == RR_AT_MOST ||
        rr_modifies_nothing(&game->module->sites[event->site], event->value))
        return;
    int32_t i = 0;
    while (i < modifiers->count && (modifiers->heard[i].site != event->site ||
                                    modifiers->heard[i].amount.whole != event->value.whole))
        i++;
    if (i == modifiers->count && modifiers->trial == 0 && i < MOST_MODIFIERS) {
        modifiers->heard[modifiers->count].site = event->site;
        modifiers->heard[modifiers->count++].amount = event->value;
    }
    if (i < modifiers->count && modifiers->heard[i].trials == modifiers->trial)
        modifiers->heard[i].trials++;
}

static void put_failure(RrLine *complaint, const RrGame *game, const RrCall *call, const RrError *error)
{
    const RrProcedureInfo *const procedure = &game->module->procedures[call->procedure];
    if (error->kind != RR_ERROR_NO_POSITION) {
        rr_put(complaint, "Not allowed: %s.", error->message);
        return;
    }
    const char *joint = "There is no map to measure on, so state its ";
    for (int32_t i = 0; i < procedure->parameter_count; i++) {
        if (call->arguments[i].whole == RR_DEFAULT) {
            rr_put(complaint, "%s%s", joint, procedure->parameters[i].name);
            joint = " or ";
        }
    }
    rr_put(complaint, complaint->length > 0
                          ? "."
                          : "That needs the map, so settle it at the table and correct the roster.");
}

/* A modifier that comes in every trial is taken not to hang on the dice. */
static bool find_modifiers(Arena *arena, const RrGame *game, const RrCall *call, StringList *found,
                           RrLine *complaint)
{
    RrGame *const copy = rr_game_in(arena, game->module);
    Modifiers modifiers = {0};
    rr_listen(copy, hear_modifier, &modifiers);
    for (; modifiers.trial < TRIALS; modifiers.trial++) {
        rr_game_copy(copy, game);
        rr_seed_streams(copy, 0, (uint64_t)modifiers.trial);
        const RrStatus status = rr_call(copy, call->procedure, call->arguments);
        if (status == RR_REFUSED || status == RR_FAILED) {
            put_failure(complaint, game, call, rr_error(copy));
            return false;
        }
    }
    for (int32_t i = 0; i < modifiers.count; i++) {
        char text[RR_LINE_SIZE];
        RrLine line = rr_line(text, sizeof text);
        rr_put_modifier(&line, game, modifiers.heard[i].site, modifiers.heard[i].amount);
        if (modifiers.heard[i].trials == TRIALS)
            PUSH(arena, *found, arena_text(arena, text));
    }
    return true;
}

RrPreview rr_preview(Arena *arena, const RrGame *game, const char *text)
{
    char words[RR_LINE_SIZE];
    RrLine line = rr_line(words, sizeof words);
    RrPreview preview = {0};
    RrCall call;
    if (!read_call(game, text, &call, &line) ||
        !find_modifiers(arena, game, &call, &preview.modifiers, &line))
        return (RrPreview){.complaint = arena_text(arena, words)};
    const RrError error = rr_put_call_odds(arena, &line, game, call.procedure, call.arguments);
    if (error.kind != RR_ERROR_NONE) {
        put_failure(&line, game, &call, &error);
        return (RrPreview){.complaint = arena_text(arena, words)};
    }
    preview.odds = line.length > 0 ? arena_text(arena, words) : NULL;
    Text step = {.arena = arena};
    rr_write_call(&step, game->module, &call);
    preview.step = text_string(&step);
    return preview;
}

void rr_show_preview(RrScreen *screen, const RrPreview *preview)
{
    EACH (const char, modifier, preview->modifiers)
        rr_show(screen, RR_PLAIN, "  %s\n", modifier);
    if (preview->odds != NULL)
        rr_show(screen, RR_YELLOW, "  %s\n", preview->odds);
    rr_show(screen, RR_FAINT, "Type roll to go ahead.\n");
}

void rr_describe_preview(Json *json, const RrGame *game, const char *text)
{
    const RrPreview preview = rr_preview(json->arena, game, text);
    json_add_text(json, "complaint", preview.complaint);
    json_add_texts(json, "modifiers", preview.modifiers);
    json_add_text(json, "odds", preview.odds);
    json_add_text(json, "entry",
                  preview.complaint == NULL ? arena_format(json->arena, "roll %s", text) : NULL);
}
