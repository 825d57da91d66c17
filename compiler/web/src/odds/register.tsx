import "./odds.css";
import { ChartBar, Columns2, Dices, GitBranch, Grid3x3 } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { ReadingStatus, Status } from "../answers";
import { addPane, addressOf, addScreen, rules } from "../frame";
import { type Offer, type Procedure, useOffer } from "../offer/offer";
import { Empty, Page, Select, type Tab, Tabs } from "../ui";
import { NewVariant } from "../variants/NewVariant";
import { Answer } from "./Answer";
import { Conditions, Looks, Parameters, Precision, ProcedureField, Sweeps } from "./Form";
import { likelyProcedure, likelySituation, likelySweeps } from "./opening";
import { chosenRival, form, type Question, rivalsOnOffer, setSituation, sweepsIn, type View } from "./question";

const VIEWS: Tab<View>[] = [
  { id: "chances", title: "Chances", icon: ChartBar },
  { id: "table", title: "Table", icon: Grid3x3 },
  { id: "versions", title: "Side by side", icon: Columns2 },
];

function Against(): JSX.Element | null {
  const value = chosenRival()?.value;
  if (value === undefined) return null;
  return (
    <Select label="Compare" options={rivalsOnOffer()} value={value} onChange={(against) => form.change({ against })} />
  );
}

function Fields({ question, view }: { question: Question; view: View }): JSX.Element {
  return (
    <>
      {view === "versions" && <Against />}
      {view === "table" && <Sweeps question={question} />}
      <Parameters question={question} swept={sweepsIn(question, view)} />
      <Conditions question={question} />
      <details class="answers-more" open={question.procedure.result === null || undefined}>
        <summary>More choices</summary>
        <div class="stack">
          <Looks question={question} />
          <Precision />
        </div>
      </details>
    </>
  );
}

/** Stands in for the answer while something worth asking is found. */
function Opening({ offer, procedure }: { offer: Offer; procedure: Procedure }): JSX.Element {
  const control = useRef(new AbortController()).current;
  useEffect(() => {
    let isWanted = true;
    likelySituation(offer, procedure, control.signal).then((found) => isWanted && setSituation(procedure, found));
    return () => {
      isWanted = false;
      control.abort();
    };
  }, []);
  const operation = { result: null, isBusy: true, progress: null, stop: () => control.abort() };
  return <Status operation={operation} doing="Working out the odds" failure="" />;
}

function Asking({ offer, procedure, view }: { offer: Offer; procedure: Procedure; view: View }): JSX.Element {
  const situation = form.value.situations.get(procedure.name);
  const question = situation && {
    offer,
    procedure,
    situation: { sweeps: likelySweeps(offer, procedure), ...situation },
  };
  return (
    <div class="odds">
      <section class="card stack" aria-label="Question">
        <ProcedureField offer={offer} procedure={procedure} />
        {question && <Fields question={question} view={view} />}
      </section>
      {question === undefined ? (
        <Opening key={procedure.name} offer={offer} procedure={procedure} />
      ) : view === "versions" && chosenRival() === undefined ? (
        <Empty icon={GitBranch} title="Nothing to set beside it yet">
          <p>
            Write a house rule as a variant, or keep a version in Compare and then change the text. This shows the odds
            before and after.
          </p>
          <NewVariant />
        </Empty>
      ) : (
        <Answer key={`${procedure.name} ${view}`} question={question} view={view} />
      )}
    </div>
  );
}

function Odds(): JSX.Element {
  const { offer, operation } = useOffer(rules.value);
  const { view, procedure: chosen, situations } = form.value;
  if (offer === null) return <ReadingStatus operation={operation} />;
  // Once one has been shown, an edit that adds a likelier one does not take its place.
  const names = [chosen, ...situations.keys()];
  const procedure =
    names.map((wanted) => offer.procedures.find(({ name }) => name === wanted)).find(Boolean) ?? likelyProcedure(offer);
  if (procedure === undefined)
    return (
      <Empty icon={Dices} title="Nothing to throw dice for yet">
        <p>
          Odds are worked out for a procedure, such as shooting or a morale test, and these rules have none.{" "}
          <a href={addressOf("manual/odds")}>How to write one</a>
        </p>
      </Empty>
    );
  return (
    <div class="stack odds-room">
      <Tabs label="Kinds of answer" tabs={VIEWS} value={view} onChange={(id) => form.change({ view: id })} />
      <Asking offer={offer} procedure={procedure} view={view} />
    </div>
  );
}

function OddsScreen(): JSX.Element {
  return (
    <Page title="Odds" lead="The chance of each result, counted over every way that the dice can fall.">
      <Odds />
    </Page>
  );
}

function OddsPane(): JSX.Element {
  return (
    <div class="odds-pane">
      <Odds />
    </div>
  );
}

addScreen({ id: "odds", title: "Odds", icon: Dices, order: 20, Component: OddsScreen });
addPane({ id: "odds", title: "Odds", icon: Dices, order: 20, Component: OddsPane });
