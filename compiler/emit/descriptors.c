/* What a module tells the runtime about itself: the RrModule, and the tables that it points to. */
#include "emit/emitter.h"
#include "model/dice.h"
#include "model/table.h"
#include "ramrod_inline.h"

static const char *truth(bool flag)
{
    return flag ? "true" : "false";
}

/* Writes an array with one element on each line of `rows`, and gives its name, or NULL if it has none. */
static const char *write_array(Text *out, const char *type, const char *name, const Text *rows)
{
    if (rows->length == 0)
        return "NULL";
    text_format(out, "static const %s %s[] = {\n%s};\n\n", type, name, text_string(rows));
    return name;
}

static const char *write_names(Emitter *e, Text *out, const Family *family)
{
    if (member_count(family) == 0)
        return "NULL";
    size_t column = 0;
    text_format(out, "static const char *const Names%d[] = {", family->index);
    EACH (Member, member, family->members)
        add_item(out, &column, c_string(e, member->name.text));
    for (int32_t spare = 1; spare <= family->spares; spare++)
        add_item(out, &column, code(e, "\"new %s %d\"", family->name.key, spare));
    text_add(out, "};\n");
    return code(e, "Names%d", family->index);
}

static const char *write_fields(Emitter *e, Text *out, const Family *family)
{
    const FamilyNames *const names = &e->families[family->index];
    const bool of_units = family->index == RR_FAMILY_UNIT;
    Text rows = {.arena = e->arena};
    EACH (Field, field, family->fields) {
        const char *const name = names->fields[field->index];
        text_format(&rows, "    {%s, %s, %s, offsetof(State, %s.%s), %s, sizeof(%s), %s, %s},\n",
                    c_string(e, field->name.text), type_initialiser(e, field->type), truth(field->optional),
                    names->name, name,
                    field->keeps_start ? code(e, "offsetof(State, starting.%s)", name) : "0",
                    c_type(field->type), of_units ? code(e, "troops_by_field.%s", name) : "NULL",
                    truth(field->lapses));
    }
    return write_array(out, "RrFieldInfo", code(e, "Fields%d", family->index), &rows);
}

static const char *write_families(Emitter *e, Text *out)
{
    Text rows = {.arena = e->arena};
    EACH (Family, family, e->rules->families) {
        const char *const names = write_names(e, out, family);
        const char *const fields = is_in_state(family) ? write_fields(e, out, family) : "NULL";
        text_format(&rows, "    {%s, %d, %s, %zu, %s},\n", c_string(e, family->name.text),
                    member_count(family), names, is_in_state(family) ? family->fields.count : 0, fields);
    }
    text_add(out, "\n");
    return write_array(out, "RrFamilyInfo", "Families", &rows);
}

static const char *write_procedures(Emitter *e, Text *out)
{
    Text rows = {.arena = e->arena};
    EACH (Procedure, procedure, e->rules->procedures) {
        const Routine *const routine = &e->routines[procedure->index];
        Text parameters = {.arena = e->arena};
        EACH (Variable, parameter, procedure->parameters)
            text_format(&parameters, "    {%s, %s, %s, %s},\n", c_string(e, parameter->name.text),
                        type_initialiser(e, parameter->type), truth(parameter->initial != NULL),
                        truth(parameter->optional));
        text_format(
            &rows, "    {%s, %zu, %s, %s, %s, %s, %s},\n", c_string(e, procedure->name.text),
            procedure->parameters.count,
            write_array(out, "RrParameterInfo", code(e, "Parameters%d", procedure->index), &parameters),
            type_initialiser(e, procedure->result), truth((procedure->effects & EFFECT_CHANGES) != 0),
            has_entry(procedure) ? code(e, "RR_CALLABLE(%s)", routine->entry) : "NULL",
            is_exported(procedure) ? code(e, "RR_CALLABLE((void (*)(void))%s)", routine->exported) : "NULL");
    }
    return write_array(out, "RrProcedureInfo", "Procedures", &rows);
}

static const char *write_specials(Emitter *e, Text *out)
{
    Text rows = {.arena = e->arena};
    EACH (Rule, special, e->rules->specials) {
        size_t column = 0;
        text_format(out, "static const bool Holders%d[] = {", special->special_index);
        EACH (Member, troop, family_of(e->rules, RR_FAMILY_TROOP)->members)
            add_item(out, &column, troop->specials[special->special_index] ? "1" : "0");
        add_item(out, &column, e->rules->plain_troop->specials[special->special_index] ? "1};\n" : "0};\n");
        text_format(&rows, "    {%s, Holders%d},\n", c_string(e, special->name.text), special->special_index);
    }
    return write_array(out, "RrSpecialInfo", "Specials", &rows);
}

static const char *write_symbols(Emitter *e, Text *out, const Die *die)
{
    if (!has_shared_faces(die->type.family))
        return "NULL";
    text_format(out, "static const RrSymbols Symbols%d[] = {\n", die->index);
    EACH (Member, face, die->type.family->members) {
        text_format(out, "    {{%d", face->symbols.count > 0 ? face->symbols.items[0]->index : face->index);
        for (size_t i = 1; i < RR_MAX_SYMBOLS; i++)
            text_add(out,
                     i < face->symbols.count ? code(e, ", %d", face->symbols.items[i]->index) : ", RR_NONE");
        text_add(out, "}},\n");
    }
    text_add(out, "};\n");
    return code(e, "Symbols%d", die->index);
}

static const char *write_dice(Emitter *e, Text *out)
{
    Text rows = {.arena = e->arena};
    EACH (Die, die, e->rules->dice) {
        size_t column = 0;
        text_format(out, "static const int32_t Faces%d[] = {", die->index);
        for (size_t i = 0; i < die->faces.count; i++)
            add_item(out, &column, code(e, "%d", die->faces.items[i]));
        text_add(out, "};\n");
        text_format(&rows, "    {%s, %zu, Faces%d, %s, %s},\n", c_string(e, die->name.text), die->faces.count,
                    die->index, type_initialiser(e, die->type), write_symbols(e, out, die));
    }
    return write_array(out, "RrDieInfo", "Dice", &rows);
}

static const char *write_terrains(Emitter *e, Text *out)
{
    const Family *const terrains = family_of(e->rules, RR_FAMILY_TERRAIN);
    Text rows = {.arena = e->arena};
    EACH (Member, terrain, terrains->members) {
        RrWord cancels = 0;
        EACH (Expr, other, terrain->values[find_field(terrains, "cancels")->index]->items)
            cancels |= is_none(other) ? 0 : (RrWord)1 << other->constant.whole;
        text_format(&rows, "    {%s, %#llx},\n", truth(blocks_sight(terrain)), (unsigned long long)cancels);
    }
    return write_array(out, "RrTerrainInfo", "Terrains", &rows);
}

static void write_heights(Emitter *e, Text *out, Text *module)
{
    const Heights *const heights = &e->rules->heights;
    Text rows = {.arena = e->arena};
    EACH (Member, area, family_of(e->rules, RR_FAMILY_AREA)->members)
        text_format(&rows, "    {%d, %d},\n", area->heights.elevation, area->heights.height);
    const char *const areas = write_array(out, "RrAreaHeights", "AreaHeights", &rows);
    const RrTypeKind kind = heights->type.kind;
    text_format(out, "static const RrHeights Heights = {%s, %s, ",
                kind == RR_TYPE_LENGTH    ? "RR_TYPE_LENGTH"
                : kind == RR_TYPE_HALVES  ? "RR_TYPE_HALVES"
                : kind == RR_TYPE_DECIMAL ? "RR_TYPE_DECIMAL"
                                          : "RR_TYPE_NUMBER",
                areas);
    if (heights->of_unit == NULL)
        text_add(out, "0, 0};\n\n");
    else
        text_format(out, "offsetof(State, unit.%s), %d};\n\n",
                    e->families[RR_FAMILY_UNIT].fields[heights->of_unit->index],
                    parts_of(heights->type) / parts_of(heights->of_unit->type));
    text_add(module, "    .heights = &Heights,\n");
}

static const char *write_group_parents(Emitter *e, Text *out)
{
    const Family *const groups = family_of(e->rules, RR_FAMILY_GROUP);
    Text rows = {.arena = e->arena};
    for (size_t i = 0; i < (size_t)member_count(groups); i++) {
        const Member *const parent = i < groups->members.count ? groups->members.items[i]->parent : NULL;
        text_format(&rows, "    %s,\n",
                    parent != NULL && parent->family == groups
                        ? e->families[RR_FAMILY_GROUP].members[parent->index]
                        : "RR_NONE");
    }
    return write_array(out, "RrMember", "GroupParents", &rows);
}

static const char *write_tactics(Emitter *e, Text *out)
{
    Text rows = {.arena = e->arena};
    EACH (Tactics, tactics, e->rules->tactics)
        text_format(&rows, "    %s,\n", c_string(e, tactics->name.text));
    return write_array(out, "char *const", "Tactics", &rows);
}

static const char *write_examples(Emitter *e, Text *out)
{
    Text rows = {.arena = e->arena};
    EACH (Procedure, example, e->rules->examples)
        text_format(&rows, "    {%s, %d, %d},\n", c_string(e, example->name.text), site_at(e, example->node),
                    example->index);
    return write_array(out, "RrExampleInfo", "Examples", &rows);
}

static const char *write_effects(Emitter *e, Text *out)
{
    return write_array(out, "RrEffectInfo", "Effects", &e->effects);
}

static const char *write_sites(Emitter *e, Text *out)
{
    text_format(out, "%s\nstatic const RrSite Sites[] = {\n    [0] = {.kind = RR_SITE_PLAIN},\n%s};\n\n",
                text_string(&e->files), text_string(&e->sites));
    return "Sites";
}

static void write_counts(Emitter *e, Text *module)
{
    const Ruleset *const rules = e->rules;
    size_t sides = 0;
    EACH (Member, side, family_of(rules, RR_FAMILY_SIDE)->members)
        sides += !side->is_spare;
    const struct {
        const char *name;
        size_t count;
    } counts[] = {{"declared_units", family_of(rules, RR_FAMILY_UNIT)->members.count},
                  {"declared_sides", sides},
                  {"max_options", (size_t)e->max_options},
                  {"family_count", rules->families.count},
                  {"procedure_count", rules->procedures.count},
                  {"site_count", (size_t)e->site_count + 1},
                  {"effect_count", (size_t)e->effect_count},
                  {"tactics_count", rules->tactics.count},
                  {"special_count", rules->specials.count},
                  {"die_count", rules->dice.count},
                  {"example_count", rules->examples.count}};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        text_format(module, "    .%s = %zu,\n", counts[i].name, counts[i].count);
}

void write_descriptors(Emitter *e, Text *out)
{
    /* Sites come last, as the others may add to them. */
    static const struct {
        const char *member;
        const char *(*write)(Emitter *e, Text *out);
    } tables[] = {{"families", write_families}, {"procedures", write_procedures},
                  {"specials", write_specials}, {"dice", write_dice},
                  {"terrains", write_terrains}, {"tactics", write_tactics},
                  {"examples", write_examples}, {"group_parents", write_group_parents},
                  {"effects", write_effects},   {"sites", write_sites}};
    static const char *const grids[] = {SPELT(RR_GRID_NONE), SPELT(RR_GRID_SQUARES), SPELT(RR_GRID_HEXES)};
    const Ruleset *const rules = e->rules;
    Text module = {.arena = e->arena};
    text_format(
        &module,
        "const RrModule %s_module = {\n    RR_COMMON_TO_ALL_MODULES,\n    .title = %s,\n    .is_scenario = "
        "%s,\n"
        "    .is_metric = %s,\n    .has_bases = %s,\n    .last_turn = %s,\n    .grid = {%s, %d, %d, %d},\n",
        e->name, c_string(e, rules->title), truth(rules->is_scenario), truth(rules->is_metric),
        truth(rules->has_bases), rules->last_turn == RR_NONE ? "RR_NONE" : code(e, "%d", rules->last_turn),
        grids[rules->grid.kind], rules->grid.cell, rules->grid.diagonal, rules->grid.stacking);
    if (rules->cell_rows > 0)
        text_format(&module, "    .cells = {%d, %d, %d},\n", rules->cells->index,
                    member_count(rules->cells) / rules->cell_rows, rules->cell_rows);
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        text_format(&module, "    .%s = %s,\n", tables[i].member, tables[i].write(e, out));
    write_counts(e, &module);
    write_plans(e, out, &module);
    write_secrets(e, out, &module);
    if (has_heights(rules))
        write_heights(e, out, &module);
    if (rules->carrier != NULL)
        text_format(&module, "    .carrier_field = %d,\n", rules->carrier->index);
    EACH (Procedure, asked, rules->movement) {
        if (movement_callback(e, asked) != NULL)
            text_format(&module, "    .%s = %s,\n", asked->name.key, movement_callback(e, asked));
    }
    text_format(out,
                "%s%s};\n\n#ifdef RR_LOADABLE\nconst RrModule *const ramrod_module = &%s_module;\n#endif\n",
                text_string(&module), has_scores(rules) ? "    .score = Score,\n" : "", e->name);
}
