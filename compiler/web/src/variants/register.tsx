import "./variants.css";
import { GitBranch } from "lucide-preact";
import type { JSX } from "preact";
import { hasFailed, ReadingStatus, Status } from "../answers";
import { addressOf, addScreen, rules, settings, useOperation, variants } from "../frame";
import { useOffer } from "../offer/offer";
import { Page } from "../ui";
import { variantsOnOffer } from "./fitting";
import { NewVariant } from "./NewVariant";
import { Settings } from "./Settings";
import { VariantCard } from "./VariantCard";

function Variants(): JSX.Element {
  // Without the settings, so that the form has what the text says, and outlives a wrong value.
  const { offer, operation } = useOffer({ ...rules.value, settings: [] });
  const { path, ...changes } = rules.value;
  const hasSettings = Object.keys(settings.value).length > 0;
  const check = useOperation("check", hasSettings ? { paths: [path], ...changes } : null);
  const offered = variantsOnOffer();
  return (
    <Page
      title="Variants"
      lead="Try house rules and other figures without changing the text. Every screen follows what you choose here."
      actions={
        (hasSettings || variants.value.length > 0) && (
          <a class="button" href={addressOf("compare")}>
            See what changes
          </a>
        )
      }
    >
      <ReadingStatus operation={operation} />
      <div class="variants">
        <section class="stack" aria-labelledby="variants-heading">
          <div class="answers-heading">
            <h2 id="variants-heading">House rules</h2>
            <NewVariant />
          </div>
          {offered.length === 0 && (
            <p class="faint">
              There are none for these rules yet. A variant is a short file that says only how your club plays
              differently, and you can then tick it on and off here.
            </p>
          )}
          <ul class="variants-list">
            {offered.map((variant) => (
              <VariantCard key={variant.path} variant={variant} />
            ))}
          </ul>
        </section>
        <section class="stack" aria-labelledby="settings-heading">
          <h2 id="settings-heading">Settings</h2>
          {offer && <Settings offer={offer} />}
          {!hasFailed(operation.result) && (
            <div class="variants-verdict">
              <Status operation={check} doing="Checking" failure="The rules cannot take that setting." />
            </div>
          )}
        </section>
      </div>
    </Page>
  );
}

addScreen({ id: "variants", title: "Variants", icon: GitBranch, order: 30, Component: Variants });
