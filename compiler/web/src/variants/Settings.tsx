import { RotateCcw } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { addressOf, setSetting, settings } from "../frame";
import { type Entry, inWords, type Offer, type Quantity, settingsOf } from "../offer/offer";
import { ValueField } from "../offer/ValueField";
import { withUnit } from "../offer/values";
import { Button, Notice } from "../ui";

function Setting({ offer, setting }: { offer: Offer; setting: Entry & Quantity }): JSX.Element {
  const { name, prose } = setting;
  const written = setting.default ?? "";
  const given = settings.value[name];
  const stored = (text: string): string | null => {
    const value = withUnit(offer, setting, text);
    return value === "" || value === written ? null : value;
  };
  // What is typed shows as it is, even when it is empty, unless the setting has since been changed elsewhere.
  const [typed, setTyped] = useState<string | null>(null);
  const value = typed !== null && stored(typed) === (given ?? null) ? typed : (given ?? written);
  const change = (text: string): void => {
    setTyped(text);
    setSetting(name, stored(text));
  };
  return (
    <li class={`variants-setting ${given === undefined ? "" : "is-on"}`}>
      <ValueField offer={offer} quantity={setting} label={inWords(name)} hint={prose} value={value} onChange={change} />
      {given !== undefined && (
        <Button kind="quiet" icon={RotateCcw} onClick={() => change(written)}>
          Back to {written}
        </Button>
      )}
    </li>
  );
}

export function Settings({ offer }: { offer: Offer }): JSX.Element {
  const all = settingsOf(offer);
  const strays = Object.keys(settings.value).filter((name) => !all.some((setting) => setting.name === name));
  return (
    <>
      {strays.map((name) => (
        <Notice key={name} tone="warning">
          You changed “{inWords(name)}”, which these rules no longer have.{" "}
          <button type="button" class="link" onClick={() => setSetting(name, null)}>
            Forget it
          </button>
        </Notice>
      ))}
      {all.length === 0 ? (
        <p class="faint">
          These rules have no settings. For a figure that you want to try at several values, write a line such as{" "}
          <code>setting toughness: 4</code> and use that name in its place.{" "}
          <a href={addressOf("manual/variants")}>More in the manual</a>
        </p>
      ) : (
        <ul class="card variants-list">
          {all.map((setting) => (
            <Setting key={setting.name} offer={offer} setting={setting} />
          ))}
        </ul>
      )}
    </>
  );
}
