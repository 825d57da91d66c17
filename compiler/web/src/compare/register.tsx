import "./compare.css";
import { Equal, GitCompareArrows } from "lucide-preact";
import type { JSX } from "preact";
import { SaveMenu } from "../answers";
import { addressOf, addScreen } from "../frame";
import { project } from "../project/store";
import { Empty, Page, PageFrame } from "../ui";
import { ErrataFields, ErrataStatus, useErrata } from "./Errata";
import { Versions } from "./Versions";

function Compare(): JSX.Element {
  const operation = useErrata();
  const { result, isBusy } = operation;
  const html = result?.status === "negative" ? result.answers.html : undefined;
  return (
    <Page title="Compare" lead="What changed between two versions, and what that does to the odds.">
      <div class="columns">
        <div class="stack">
          <section class="card stack" aria-label="What to compare">
            <ErrataFields />
          </section>
          <Versions />
        </div>
        <section class="stack" aria-label="Errata" aria-busy={isBusy}>
          {result && html && (
            <div class="answers-heading">
              <h2>Errata</h2>
              <SaveMenu result={result} title={`${project.value?.name} errata`} />
            </div>
          )}
          <ErrataStatus operation={operation} />
          <div class={isBusy ? "stale" : ""}>
            {html !== undefined && <PageFrame title="Errata" html={html} />}
            {result?.status === "done" && (
              <Empty icon={Equal} title="These two are the same">
                <p>
                  Change <a href={addressOf("write")}>the text</a>, or try{" "}
                  <a href={addressOf("variants")}>a variant or a setting</a>, and the errata appear here.
                </p>
              </Empty>
            )}
          </div>
        </section>
      </div>
    </Page>
  );
}

addScreen({ id: "compare", title: "Compare", icon: GitCompareArrows, order: 40, Component: Compare });
