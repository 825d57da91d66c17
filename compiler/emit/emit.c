/* The emitter's passes: name everything, write the functions, and then the data that they turned out to need.
 */
#include "emit/emitter.h"
#include "support/paths.h"

#include <ctype.h>
#include <string.h>

static const char *module_name(Emitter *e, const char *path)
{
    const char *const word = c_word(e, file_stem(e->arena, path));
    const bool is_ours = strcmp(word, "ramrod") == 0 || starts_with(code(e, "%s_", word), "rr_");
    return is_ours || isdigit((unsigned char)word[0]) ? code(e, "rules_%s", word) : word;
}

static const char *global_name(Emitter *e, const char *prefix, const char *text)
{
    return claim_name(e, &e->globals, code(e, "%s_%s", prefix, c_word(e, text)));
}

static void name_procedures(Emitter *e)
{
    const ProcedureList *const procedures = &e->rules->procedures;
    e->routines = NEW_ARRAY(e->arena, Routine, procedures->count);
    global_name(e, e->name, "module");
    /* What a program links against gets the first pick of names. */
    EACH (Procedure, procedure, *procedures) {
        if (is_exported(procedure))
            e->routines[procedure->index].exported = global_name(e, e->name, procedure->name.text);
    }
    EACH (Procedure, procedure, *procedures) {
        Routine *const routine = &e->routines[procedure->index];
        const char *const verb = procedure->kind == PROCEDURE_EXAMPLE  ? "example"
                                 : procedure->kind == PROCEDURE_READER ? "read"
                                                                       : "run";
        routine->name = global_name(e, verb, procedure->name.text);
        routine->entry = global_name(e, "enter", procedure->name.text);
        if (procedure->needs_end > 0)
            routine->question = global_name(e, "unmet_need_of", procedure->name.text);
    }
}

/* Members are written Weapon_musket, a form that no local, macro or type has. */
static void name_family(Emitter *e, const Family *family)
{
    FamilyNames *const names = &e->families[family->index];
    const char *const word = c_word(e, family->name.text);
    const char *const prefix = isdigit((unsigned char)word[0]) || word[1] == '\0' || strcmp(word, "ask") == 0
                                   ? code(e, "Kind_%s", word)
                                   : code(e, "%c%s", toupper((unsigned char)word[0]), word + 1);
    names->name = is_in_state(family) ? word : claim_name(e, &e->globals, code(e, "%s_fields", word));
    names->members = NEW_ARRAY(e->arena, const char *, family->members.count + 1);
    EACH (Member, member, family->members)
        names->members[member->index] = global_name(e, prefix, member->name.text);
    Table taken = {0};
    names->fields = NEW_ARRAY(e->arena, const char *, family->fields.count + 1);
    EACH (Field, field, family->fields)
        names->fields[field->index] = claim_name(e, &taken, c_word(e, field->name.text));
}

static void name_things(Emitter *e)
{
    const Ruleset *const rules = e->rules;
    name_procedures(e);
    e->families = NEW_ARRAY(e->arena, FamilyNames, rules->families.count);
    EACH (Family, family, rules->families)
        name_family(e, family);
    e->specials = NEW_ARRAY(e->arena, const char *, rules->specials.count + 1);
    EACH (Rule, special, rules->specials)
        e->specials[special->special_index] = global_name(e, "Special", special->name.text);
    /* A rule that is only prose has nothing to take effect. */
    EACH (Rule, rule, rules->rules) {
        if (rule->node->items.count > 0 || rule->is_tested)
            effect_of(e, rule);
    }
}

static void make_room_in_sets(Emitter *e, Type type)
{
    const int32_t words =
        type.kind == RR_TYPE_SET && type.family != NULL ? (member_count(type.family) + 63) / 64 : 0;
    e->set_words = words > e->set_words ? words : e->set_words;
}

static void note_set(void *e, Expr *expr)
{
    make_room_in_sets(e, expr->type);
}

/* All sets are as long as the longest needs to be. */
static void measure_sets(Emitter *e)
{
    EACH (Family, family, e->rules->families) {
        if (is_in_state(family))
            make_room_in_sets(e, (Type){.kind = RR_TYPE_SET, .family = family});
        EACH (Field, field, family->fields)
            make_room_in_sets(e, field->type);
    }
    visit_rules(&(Visitor){NULL, note_set, e, true}, e->rules);
}

static size_t lines_in(const Text *text)
{
    size_t lines = 0;
    for (size_t i = 0; i < text->length; i++)
        lines += text->bytes[i] == '\n';
    return lines;
}

static const char *write_source(Emitter *e, const char *banner, const char *path)
{
    const bool has_only_points = !e->rules->has_bases && e->rules->grid.kind == RR_GRID_NONE;
    Text out = {.arena = e->arena};
    text_format(
        &out,
        "%s\n#define RR_SET_WORDS %d\n#define RR_POINTS_ONLY %d\n%s%s#include \"ramrod_generated.h\"\n\n",
        banner, e->set_words, has_only_points, e->rules->carrier != NULL ? "#define RR_CARRIES 1\n" : "",
        e->has_long_function ? "#define RR_HAS_LONG_FUNCTION\n" : "");
    text_add(&out, e->secrets != NULL ? "#include \"ramrod_secrets.h\"\n\n" : "");
    write_members(e, &out);
    write_state(e, &out);
    write_tables(e, &out);
    text_format(&out, "#include \"ramrod_state.h\"\n\n%s%s\n", text_string(&e->constants),
                text_string(&e->prototypes));
    text_add(&out, text_string(&e->functions));
    text_format(&out, "#line %zu %s\n", lines_in(&out) + 2,
                c_string(e, code(e, "%s.c", file_stem(e->arena, path))));
    write_entries(e, &out);
    write_descriptors(e, &out);
    return text_string(&out);
}

GeneratedModule emit_module(Compilation *c, const Ruleset *rules, const char *path)
{
    const Text empty = {.arena = c->arena};
    Emitter emitter = {.c = c, .arena = c->arena, .rules = rules, .set_words = 1, .max_options = 1};
    Emitter *const e = &emitter;
    e->sites = e->effects = e->files = e->constants = e->prototypes = e->functions = e->plan_tables = empty;
    e->name = module_name(e, path);
    measure_sets(e);
    name_things(e);
    find_secret_flow(e);
    EACH (Procedure, procedure, rules->procedures)
        emit_procedure(e, procedure);
    emit_victory(e);
    emit_plans(e);
    emit_helpers(e);
    const char *const banner = c_comment(
        e, code(e, "%s. " GENERATED_MARK " %s; change that, and not this.", rules->title, file_name(path)));
    const char *const source = write_source(e, banner, path);
    return (GeneratedModule){e->name, source, write_header(e, banner)};
}
