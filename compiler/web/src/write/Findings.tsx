// What stands under the text: its mistakes, or the uses of a name, or how its examples fare.
import { effect, signal } from "@preact/signals";
import { ChevronDown, ChevronUp, CircleCheck, CircleX, Hourglass, TriangleAlert, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { uses } from "../editor/commands";
import { distinct, type Problem, problems } from "../editor/problems";
import type { Message } from "../engine";
import { MessageList, PlaceLink, projectId, rules, textOf, useOperation } from "../frame";
import { Busy, Button, counted, Notice } from "../ui";

export const panel = signal<"problems" | "uses" | "examples">("problems");
const isListOpen = signal(true);

effect(() => {
  projectId.value;
  panel.value = "problems";
});

effect(() => {
  if (uses.value !== null) panel.value = "uses";
});

type Finding = Message & Pick<Problem, "fixes">;

/** The language server checks each file as it is written, so it knows nothing of what is ticked or set. */
function useFindings(): readonly Finding[] | null {
  const { path, ...changes } = rules.value;
  const written = problems.value && distinct(problems.value);
  const isChanged = changes.variants.length + changes.settings.length > 0;
  const { result } = useOperation("check", isChanged ? { paths: [path], ...changes } : null);
  // A mistake in the text itself comes first, and would be listed twice while its line was moving.
  if (written === null || written.some(({ isError }) => isError)) return written;
  const note = { place: null, text: "This is with what you have chosen in Variants." };
  const further = (result?.messages ?? [])
    .filter(({ text, place }) => !written.some((known) => known.text === text && known.path === place?.path))
    .map((message) => ({ ...message, remarks: [...message.remarks, note], fixes: [] }));
  return [...further, ...written].sort((one, other) => Number(other.isError) - Number(one.isError));
}

function Fixes({ fixes }: Finding): ComponentChildren {
  if (fixes.length === 0) return null;
  return (
    <div class="row fixes">
      {fixes.map(({ title, apply }) => (
        <Button key={title} onClick={apply}>
          {title}
        </Button>
      ))}
    </div>
  );
}

function Problems(): JSX.Element {
  const all = useFindings();
  const errors = all?.filter((problem) => problem.isError).length ?? 0;
  const warnings = (all?.length ?? 0) - errors;
  const counts = [errors > 0 && counted(errors, "mistake"), warnings > 0 && counted(warnings, "warning")].filter(
    Boolean,
  );
  const [Icon, tone] =
    all === null
      ? [Hourglass, ""]
      : errors > 0
        ? [CircleX, "error"]
        : warnings > 0
          ? [TriangleAlert, "warning"]
          : [CircleCheck, "good"];
  const isOpen = isListOpen.value;
  const toggle = (): void => {
    isListOpen.value = !isOpen;
  };
  return (
    <section class="findings" aria-label="Mistakes and warnings">
      <header class={tone}>
        <Icon />
        <span role="status">{all === null ? "Proofreading…" : counts.join(" and ") || "No mistakes"}</span>
        {counts.length > 0 && (
          <Button
            kind="quiet"
            icon={isOpen ? ChevronDown : ChevronUp}
            label={isOpen ? "Hide the list" : "Show the list"}
            onClick={toggle}
          />
        )}
      </header>
      {all !== null && all.length > 0 && isOpen && (
        <div>
          <MessageList messages={all} actionsFor={Fixes} />
        </div>
      )}
    </section>
  );
}

function Closable({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  const close = (): void => {
    panel.value = "problems";
  };
  return (
    <section class="findings" aria-label={title}>
      <header>
        <span>{title}</span>
        <Button kind="quiet" icon={X} label="Close" onClick={close} />
      </header>
      <div>{children}</div>
    </section>
  );
}

function Uses(): JSX.Element {
  const places = uses.value ?? [];
  return (
    <Closable title={counted(places.length, "use")}>
      <ul class="messages">
        {places.map((place) => (
          <li key={JSON.stringify(place)}>
            <div>
              <PlaceLink place={place} /> <code>{textOf(place.path)?.split("\n")[place.line - 1]?.trim()}</code>
            </div>
          </li>
        ))}
      </ul>
    </Closable>
  );
}

function Examples(): JSX.Element {
  const { result, isBusy, stop } = useOperation("test", { rules: rules.value });
  return (
    <Closable title="Examples">
      {isBusy && <Busy label="Running the examples" onStop={stop} />}
      {!isBusy && result?.status === "cancelled" && <Notice>Stopped. They run again at your next change.</Notice>}
      {!isBusy && result?.answers.text && (
        <Notice tone={result.status === "done" ? "good" : "error"}>
          {result.answers.text.trim().split("\n").at(-1)}
        </Notice>
      )}
      <MessageList messages={result?.messages ?? []} />
    </Closable>
  );
}

export function Findings(): JSX.Element {
  const Panel = { problems: Problems, uses: Uses, examples: Examples }[panel.value];
  return <Panel />;
}
