import "./print.css";
import { Download, FileDiff, IdCard, Map as MapIcon, Printer, ScrollText, Sheet } from "lucide-preact";
import type { JSX, RefObject } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { Errors, Status } from "../answers";
import { ErrataFields, ErrataStatus, useErrata } from "../compare/Errata";
import type { PrintRequest } from "../engine";
import { addScreen, download, nameForFile, rules, useOperation } from "../frame";
import { useOffer } from "../offer/offer";
import { screenState } from "../offer/state";
import { project } from "../project/store";
import { Button, Checkbox, Notice, Page, PageFrame, Select, Tabs } from "../ui";
import { mapPage, rosterPage } from "./pages";

const PAPERS = [
  { id: "sheets", title: "Sheets", icon: ScrollText, format: "html", needsScenario: false },
  { id: "cards", title: "Unit cards", icon: IdCard, format: "html", needsScenario: true },
  { id: "roster", title: "Roster", icon: Sheet, format: "csv", needsScenario: true },
  { id: "map", title: "Map", icon: MapIcon, format: "svg", needsScenario: true },
  { id: "errata", title: "Errata", icon: FileDiff, format: "html", needsScenario: false },
] as const;
type Paper = (typeof PAPERS)[number];
type Units = NonNullable<PrintRequest["units"]>;

const UNITS: { value: Units; label: string }[] = [
  { value: "as written", label: "As written" },
  { value: "inches", label: "In inches" },
  { value: "centimetres", label: "In centimetres" },
];
const SAVING = { html: "Save as a web page", csv: "Save for a spreadsheet", svg: "Save as a picture" };

const form = screenState({ paper: "sheets" as Paper["id"], units: "as written" as Units, inFull: false });

function Fields({ paper }: { paper: Paper }): JSX.Element | null {
  const { units, inFull } = form.value;
  if (paper.id === "errata") return <ErrataFields />;
  if (paper.id === "roster") return <p class="faint">Every unit, in a form that a scenario can read back in.</p>;
  return (
    <>
      <Select label="Lengths" options={UNITS} value={units} onChange={(value) => form.change({ units: value })} />
      {paper.id === "sheets" && (
        <Checkbox label="Spell out every step" value={inFull} onChange={(value) => form.change({ inFull: value })} />
      )}
    </>
  );
}

/** Ctrl+P would otherwise print the workshop. */
function usePrinting(frame: RefObject<HTMLIFrameElement | null>, html: string | undefined): () => void {
  const print = (): void => frame.current?.contentWindow?.print();
  useEffect(() => {
    const printByKey = (event: KeyboardEvent): void => {
      if (event.key !== "p" || !(event.ctrlKey || event.metaKey) || frame.current === null) return;
      event.preventDefault();
      print();
    };
    const shown = frame.current;
    const listenInside = (): void => shown?.contentDocument?.addEventListener("keydown", printByKey);
    addEventListener("keydown", printByKey);
    shown?.addEventListener("load", listenInside);
    listenInside();
    return () => {
      removeEventListener("keydown", printByKey);
      shown?.removeEventListener("load", listenInside);
      shown?.contentDocument?.removeEventListener("keydown", printByKey);
    };
  }, [html]);
  return print;
}

function Preview({ paper }: { paper: Paper }): JSX.Element {
  const { units, inFull } = form.value;
  const isErrata = paper.id === "errata";
  const request = {
    rules: rules.value,
    units: paper.id === "roster" ? undefined : units,
    inFull: inFull && paper.id === "sheets",
    asCards: paper.id === "cards",
    formats: [paper.format],
  };
  const printed = useOperation("print", isErrata ? null : request);
  const errata = useErrata(isErrata);
  const { result, isBusy } = isErrata ? errata : printed;
  const text = result?.answers[paper.format];
  const title = `${project.value?.name}: ${paper.title.toLowerCase()}`;
  const html = useMemo(() => {
    if (text === undefined || paper.format === "html") return text;
    return (paper.format === "svg" ? mapPage : rosterPage)(title, text);
  }, [text, title]);
  const frame = useRef<HTMLIFrameElement>(null);
  const print = usePrinting(frame, html);
  const isReady = text !== undefined && !isBusy;
  const save = (): void => download(`${nameForFile(title)}.${paper.format}`, text ?? "");
  return (
    <>
      <div class="print-tools">
        <div class="print-fields">
          <Fields paper={paper} />
        </div>
        <div class="row">
          <Button icon={Download} disabled={!isReady} onClick={save}>
            {SAVING[paper.format]}
          </Button>
          <Button kind="primary" icon={Printer} disabled={!isReady} onClick={print}>
            Print
          </Button>
        </div>
      </div>
      {isErrata ? (
        <ErrataStatus operation={errata} />
      ) : (
        <Status operation={printed} doing="Laying it out" failure="This cannot be printed." />
      )}
      {result?.status === "negative" && text === undefined && (
        <Notice>
          There is nothing of this kind to print. <Errors result={result} />
        </Notice>
      )}
      {html !== undefined && (
        <div class={isBusy ? "stale" : ""}>
          <PageFrame title="Preview" html={html} frameRef={frame} />
        </div>
      )}
    </>
  );
}

function Print(): JSX.Element {
  const { offer } = useOffer(rules.value);
  const papers = PAPERS.filter(({ needsScenario }) => !needsScenario || offer?.is_scenario !== false);
  const paper = papers.find(({ id }) => id === form.value.paper) ?? PAPERS[0];
  return (
    <Page title="Print" lead="The paper for club night, made from the same rules that the computer plays.">
      <div class="print-papers">
        <Tabs label="What to print" tabs={papers} value={paper.id} onChange={(id) => form.change({ paper: id })} />
      </div>
      <Preview key={paper.id} paper={paper} />
    </Page>
  );
}

addScreen({ id: "print", title: "Print", icon: Printer, order: 60, Component: Print });
