/* The part of the state that keeps track of secrets, and what the module tells the runtime about them. */
#include "emit/secrets.h"
#include "ramrod_inline.h"

/* Cards that have left a pile, unseen by some side, since it was shuffled. */
static void write_face_down(Emitter *e, Text *type)
{
    Text rows = {.arena = e->arena};
    EACH (Family, deck, e->rules->families) {
        if (deck->kind == FAMILY_DECK)
            text_format(&rows, "        int32_t %s[%d][%zu];\n", e->families[deck->index].name,
                        piles_of(e, deck), deck->members.count);
    }
    if (rows.length > 0)
        text_format(type, "    struct {\n%s    } face_down;\n", text_string(&rows));
}

/* `type` ends with the members of the state so far, which start at `first`. They become a type of their own,
 * since the state holds copies of them. */
void write_secret_state(Emitter *e, Text *type, size_t first, Text *start)
{
    if (e->secrets == NULL)
        return;
    write_face_down(e, type);
    const char *const world = arena_text(e->arena, text_string(type) + first);
    const Family *const units = family_of(e->rules, RR_FAMILY_UNIT);
    text_format(type,
                "} World;\n\n%s    RrSet hidden;\n    RrSecrecy secrecy;\n    World known%s;\n"
                "    int32_t marks[sizeof(World) / sizeof(int32_t) + %d];\n",
                world, e->secrets->has_together ? ", latest" : "", member_count(units));
    RrWord *const hidden = NEW_ARRAY(e->arena, RrWord, (size_t)e->set_words);
    EACH (Member, unit, units->members) {
        if (starts_hidden(unit))
            rr_words_add(hidden, unit->index);
    }
    text_format(start, "    .hidden = %s,\n", set_initialiser(e, hidden));
}

static int32_t write_secret_fields(Emitter *e, Text *out)
{
    Text rows = {.arena = e->arena};
    int32_t count = 0;
    EACH (Family, family, e->rules->families) {
        EACH (Field, field, family->fields) {
            if (!is_secret_field(field) && table_get_for(&e->secrets->is_written, field) == NULL)
                continue;
            const RrPattern *const range = table_get_for(&e->secrets->ranges, field);
            text_format(out, "static const %s Usual%d = %s;\n", c_type(field->type), count,
                        constant_initialiser(e, field->initial));
            text_format(&rows, "    {%d, %d, %s, &Usual%d, {%s}},\n", family->index, field->index,
                        is_secret_field(field) ? "true" : "false", count++,
                        range != NULL ? code(e, "%d, %d", range->low, range->high) : "RR_NONE, 0");
        }
    }
    text_format(out, "static const RrSecretField SecretFields[] = {\n%s};\n\n",
                count > 0 ? text_string(&rows) : "    {0},\n");
    return count;
}

static int32_t write_deck_infos(Emitter *e, Text *out)
{
    Text rows = {.arena = e->arena};
    int32_t count = 0;
    EACH (Family, deck, e->rules->families) {
        if (deck->kind != FAMILY_DECK)
            continue;
        const char *const name = e->families[deck->index].name;
        text_format(&rows,
                    "    {%d, %d, %s, offsetof(State, decks.%s), offsetof(State, face_down.%s), %s},\n",
                    deck->index, piles_of(e, deck), has_flag(deck->node, FLAG_SECRET) ? "true" : "false",
                    name, name, deck->has_hands ? code(e, "offsetof(State, hands.%s)", name) : "0");
        count++;
    }
    text_format(out, "static const RrDeckInfo Decks[] = {\n%s};\n\n",
                count > 0 ? text_string(&rows) : "    {0},\n");
    return count;
}

void write_secrets(Emitter *e, Text *out, Text *module)
{
    if (e->secrets == NULL)
        return;
    const int32_t fields = write_secret_fields(e, out), decks = write_deck_infos(e, out);
    text_format(out,
                "static const RrSecretsInfo Secrets = {\n    %d, %d, SecretFields, Decks,\n"
                "    offsetof(State, hidden), offsetof(State, secrecy), offsetof(State, marks),\n"
                "    offsetof(State, known), %s, offsetof(State, real),\n};\n\n",
                fields, decks, e->secrets->has_together ? "offsetof(State, latest)" : "0");
    text_add(module, "    .secrets = &Secrets,\n");
}
