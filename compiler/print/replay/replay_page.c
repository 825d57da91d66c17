/* The page for `replay -o`: cuts the frames into steps, for replay.js to show on the map. */
#include "libraries/json_text.h"
#include "print/drawing/colours.h"
#include "print/map/map.h"
#include "print/replay/replay_frames.h"
#include "report/phrases.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    ReplayFrames *frames;
    Arena *arena;
    Map *map;    /* NULL if no unit ever has a position. */
    Table drawn; /* The counters. */
    size_t next_pose;
    size_t *latest; /* By unit: its last pose in the step at hand. */
    Text counters, log;
    Json *steps;
} Replay;

/* Each look that a unit takes is drawn once. */
static const char *counter_of(Replay *replay, const Pose *pose)
{
    if (replay->map == NULL)
        return "";
    const MemberList troops = family_of(replay->frames->rules, RR_FAMILY_TROOP)->members;
    const Member *const unit = family_of(replay->frames->rules, RR_FAMILY_UNIT)->members.items[pose->unit];
    const bool is_retrained =
        pose->troop != RR_NONE && pose->troop != unit->values[RR_FIELD_TROOP]->constant.whole;
    const Marking marking = marking_of(replay->map, is_retrained ? troops.items[pose->troop] : unit);
    const char *const name = arena_format(replay->arena, "counter-%d-%d-%d-%d", pose->side, pose->base.width,
                                          pose->base.depth, marking);
    if (table_get(&replay->drawn, name) == NULL) {
        table_put(replay->arena, &replay->drawn, name, replay);

        markup(&replay->counters, "<g id=\"%s\">", name);
        add_counter(&replay->counters, replay->map, pose->side, counter_size(replay->map, pose->base),
                    marking);
        text_add(&replay->counters, "</g>\n");
    }
    return name;
}

static void add_pose(Replay *replay, Json *poses, const Pose *pose)
{
    Json *const entry = json_add_list(poses, NULL);
    json_add_whole(entry, NULL, pose->unit);
    json_add_text(entry, NULL, pose->presence);
    if (pose->at.x == RR_NONE) {
        json_add_null(entry, NULL);
    } else {
        Json *const point = json_add_list(entry, NULL);
        json_add_whole(point, NULL, pose->at.x);
        json_add_whole(point, NULL, pose->at.y);
    }
    json_add_whole(entry, NULL, pose->facing);
    json_add_text(entry, NULL, counter_of(replay, pose));
    json_add_text(entry, NULL, pose->condition);
    if (pose->carrier != RR_NONE)
        json_add_whole(entry, NULL, pose->carrier);
}

/* The step takes in the changes up to that many events, and of each unit's only the last. */
static void add_step(Replay *replay, const RrReportLine *first, int64_t events)
{
    const Pose *const poses = replay->frames->poses.items;
    size_t end = replay->next_pose;
    for (; end < replay->frames->poses.count && poses[end].events <= events; end++)
        replay->latest[poses[end].unit] = end;
    Json *const step = json_add_object(replay->steps, NULL);
    json_add_whole(step, "turn", first->turn);
    json_add_whole(step, "actor", first->unit == RR_NONE ? -1 : first->unit);
    json_add_whole(step, "target", first->target == RR_NONE ? -1 : first->target);
    Json *const changes = json_add_list(step, "poses");
    for (; replay->next_pose < end; replay->next_pose++) {
        if (replay->latest[poses[replay->next_pose].unit] == replay->next_pose)
            add_pose(replay, changes, &poses[replay->next_pose]);
    }
}

/* The report puts the faces of dice in square brackets. After a move, a word in them is no face but the step
 * that made it. */
static void add_with_dice(Text *out, const char *text, bool has_words)
{
    for (const char *open, *close; (open = strchr(text, '[')) != NULL && (close = strchr(open, ']')) != NULL;
         text = close + 1) {
        markup(out, "%s", arena_copy(out->arena, text, (size_t)(open - text)));
        if (!has_words && strspn(open + 1, "-0123456789") == 0) {
            markup(out, "%s", arena_copy(out->arena, open, (size_t)(close + 1 - open)));
            continue;
        }
        for (const char *face = open + 1; face < close; face += strspn(face, ", ")) {
            const size_t length =
                strspn(face, "-0123456789") > 0 ? strcspn(face, ", ]") : strcspn(face, ",]");
            markup(out, "%s<kbd>%s</kbd>", face == open + 1 ? "" : " ", arena_copy(out->arena, face, length));
            face += length;
        }
    }
    markup(out, "%s", text);
}

static void add_log_line(Text *out, const RrReportLine *line)
{
    markup(out, "<p class=\"%s\" style=\"--depth:%d\">", rr_report_kind_name(line->kind), line->depth);
    /* An action with a single roll has it on the same line. */
    const char *const roll = line->kind == RR_REPORT_ACTION ? strstr(line->text, " · ") : NULL;
    if (roll != NULL) {
        markup(out, "%s<span>", arena_copy(out->arena, line->text, (size_t)(roll - line->text)));
        add_with_dice(out, roll, false);
        text_add(out, "</span>");
    } else if (line->kind == RR_REPORT_ROLL) {
        add_with_dice(out, line->text, true);
    } else {
        markup(out, "%s", line->text);
    }
    text_add(out, "</p>");
}

/* A step is the start of a turn, the ending, or one thing that one unit does, with any headings before it. */
static size_t step_end(const ReplayFrames *frames, size_t first, RrReportLine *gist)
{
    const RrReportLine *const lines = frames->lines.items;
    *gist = lines[first];
    size_t end = first + 1;
    bool has_news =
        gist->kind != RR_REPORT_PHASE && (gist->kind != RR_REPORT_ACTION || gist->unit != RR_NONE);
    for (; end < frames->lines.count && gist->kind != RR_REPORT_TURN; end++) {
        const RrReportLine *const line = &lines[end];
        const bool is_part = gist->unit != RR_NONE && line->depth > gist->depth;
        const bool is_ending = line->kind == RR_REPORT_VICTORY || line->kind == RR_REPORT_END;
        if (line->kind == RR_REPORT_TURN || (is_ending && gist->kind != RR_REPORT_VICTORY) ||
            (has_news && !is_part && !is_ending &&
             (gist->unit != RR_NONE || line->unit != RR_NONE || line->kind == RR_REPORT_PHASE)))
            break;
        if (gist->unit == RR_NONE && line->unit != RR_NONE)
            *gist = *line;
        if (gist->target == RR_NONE && line->unit == gist->unit)
            gist->target = line->target;
        has_news |=
            line->kind != RR_REPORT_PHASE && (line->kind != RR_REPORT_ACTION || line->unit != RR_NONE);
    }
    return end;
}

static void cut_into_steps(Replay *replay)
{
    const ReplayFrames *const frames = replay->frames;
    add_step(replay, &(RrReportLine){.unit = RR_NONE, .target = RR_NONE},
             frames->lines.count == 0 ? INT64_MAX : 0);
    text_add(&replay->log, "<li><p class=\"turn\">The start</p></li>\n");
    int64_t events = 0;
    for (size_t next = 0; next < frames->lines.count;) {
        RrReportLine gist;
        text_add(&replay->log, "<li>");
        for (const size_t end = step_end(frames, next, &gist); next < end; next++) {
            add_log_line(&replay->log, &frames->lines.items[next]);
            events = frames->lines.items[next].events > events ? frames->lines.items[next].events : events;
        }
        text_add(&replay->log, "</li>\n");
        add_step(replay, &gist, next == frames->lines.count ? INT64_MAX : events);
    }
}

/* A counter too small for a number that could be read goes without. */
static void add_piece(Text *out, const Map *map, const Member *unit, RrSide side, int number)
{
    enum { SMALLEST_FONT = 7, LARGEST_FONT = 15 };
    const Dot size = counter_size(map, unit->values[RR_FIELD_BASE]->constant.size);
    const double font = fmin(LARGEST_FONT, size.y == 0 ? size.x * 0.62 : fmin(size.x, size.y) * 0.9);
    markup(out, "<g class=\"piece shading-%d\" id=\"piece-%d\"><title>%s</title><use/>", side % 2,
           unit->index, unit->name.text);
    if (font >= SMALLEST_FONT)
        markup(out, "<text font-size=\"%.1f\">%d</text>", font, number);
    text_add(out, "</g>\n");
}

/* Each unit has a number within its side, on its counter and in the list of the forces. */
static void add_forces(Text *list, Text *pieces, const Replay *replay)
{
    const Ruleset *const rules = replay->frames->rules;
    Text on_top = {.arena = replay->arena};
    EACH (const Member, side, family_of(rules, RR_FAMILY_SIDE)->members) {
        Text entries = {.arena = replay->arena};
        int count = 0;
        EACH (const Member, unit, family_of(rules, RR_FAMILY_UNIT)->members) {
            if (unit->values[RR_FIELD_SIDE]->constant.whole != side->index)
                continue;
            markup(&entries, "<li id=\"unit-%d\"><b>%s</b> <span></span></li>\n", unit->index,
                   unit->name.text);
            count++;
            if (replay->map != NULL)
                add_piece(has_round_counter(replay->map, unit) ? &on_top : pieces, replay->map, unit,
                          side->index, count);
        }
        if (count == 0)
            continue;
        markup(list, "<section style=\"--accent:%s;flex-grow:%d\"><h2>%s</h2><ol>\n",
               side_colour(replay->arena, rules, side->index), count, side->name.text);
        text_format(list, "%s</ol></section>\n", text_string(&entries));
    }
    text_add(pieces, text_string(&on_top));
}

static Map *map_of(const ReplayFrames *frames)
{
    PointList visited = {0};
    for (size_t i = 0; i < frames->poses.count; i++) {
        if (frames->poses.items[i].at.x != RR_NONE)
            PUSH(frames->arena, visited, frames->poses.items[i].at);
    }
    return map_new(printout_new(frames->arena, frames->rules, RR_MEASURE_AS_WRITTEN, false), visited);
}

static Json *data_of_map(Arena *arena, const Map *map)
{
    Json *const json = json_new(arena, JSON_KIND_OBJECT);
    json_add_whole(json, "west", llrint(map->west));
    json_add_whole(json, "north", llrint(map->north));
    json_add_real(json, "scale", strtod(arena_format(arena, "%.12g", map->scale), NULL));
    json_add_whole(json, "pitch", map->rules == NULL ? 0 : llrint(stack_pitch(map)));
    return json;
}

/* With no < in it, nothing can end the script element that holds it. Each step starts a line. */
static void add_data(Text *out, const Json *json)
{
    for (const char *text = json_to_text(out->arena, json, JSON_ONE_LINE); *text != '\0'; text++) {
        if (*text == '{' && starts_with(text, "{\"turn\""))
            text_add(out, "\n");
        if (*text == '<')
            text_add(out, "\\u003c");
        else
            text_add_bytes(out, text, 1);
    }
}

const char *replay_page(ReplayFrames *frames, const RrGame *game, const char *subtitle)
{
    rr_narrator_flush(frames->narrator, game);
    frames->narrator = NULL;
    Arena *const arena = frames->arena;
    const Text empty = {.arena = arena};
    Replay replay = {.frames = frames,
                     .arena = arena,
                     .map = map_of(frames),
                     .counters = empty,

                     .log = empty};
    replay.latest = NEW_ARRAY(arena, size_t, (size_t)game->module->declared_units + 1);
    Json *const json = data_of_map(arena, replay.map != NULL ? replay.map : &(Map){0});
    replay.steps = json_add_list(json, "steps");
    cut_into_steps(&replay);

    Text header = empty, map = empty, forces = empty, pieces = empty, data = empty, body = empty;
    markup(&header, "<h1>%s</h1><p class=\"subtitle\">%s</p>", frames->rules->title, subtitle);
    add_forces(&forces, &pieces, &replay);
    if (replay.map != NULL)
        text_add(&map,
                 bare_map(replay.map, arena_format(arena, "<defs>%s</defs><g id=\"marks\"></g>%s",
                                                   text_string(&replay.counters), text_string(&pieces))));
    add_data(&data, json);
    fill_template(&body, "compiler/print/replay/assets/replay.html",
                  (Slot[]){{"header", &header},
                           {"map", &map},
                           {"log", &replay.log},
                           {"forces", &forces},
                           {"data", &data},
                           {0}});
    return page_text(arena, &(Page){frames->rules->title, "compiler/print/replay/assets/replay.css",
                                    "compiler/print/replay/assets/replay.js", &body});
}
