import "./offer.css";
import { Plus, X } from "lucide-preact";
import type { JSX } from "preact";
import { Button, Select } from "../ui";
import { choicesOf, inWords, type Quantity } from "./offer";
import type { Given } from "./values";

interface Props {
  list: readonly Given[];
  onChange: (list: readonly Given[]) => void;
  quantities: readonly Quantity[];
  /** For each row that there may be. The last serves for any more, unless there is a `most`. */
  labels: readonly string[];
  most?: number;
  least?: number;
  adding: string;
  start: (quantity: Quantity) => Given;
  field: (quantity: Quantity, value: string, onChange: (value: string) => void) => JSX.Element;
}

/** Rows that each pick something of the rules' and give it a value. */
export function GivenList(props: Props): JSX.Element {
  const { list, onChange, quantities, labels, most = Number.POSITIVE_INFINITY, least = 0, start, field } = props;
  const unused = quantities.filter(({ name }) => !list.some((given) => given.name === name));
  const [next] = unused;
  const row = (given: Given, index: number): JSX.Element => {
    const put = (changed: Given): void => onChange(list.map((other) => (other === given ? changed : other)));
    const quantity = quantities.find(({ name }) => name === given.name);
    const free = quantities.filter((other) => other === quantity || unused.includes(other));
    const pick = (name: string): void => {
      const picked = free.find((other) => other.name === name);
      if (picked) put(start(picked));
    };
    return (
      <div key={index} class="offer-given">
        <Select
          label={labels[index] ?? labels.at(-1) ?? ""}
          options={choicesOf(quantity ? free : [given, ...free])}
          value={given.name}
          onChange={pick}
        />
        {(list.length > least || !quantity) && (
          <Button
            kind="quiet"
            icon={X}
            label={`Remove ${inWords(given.name)}`}
            onClick={() => onChange(list.filter((other) => other !== given))}
          />
        )}
        {quantity && field(quantity, given.value, (value) => put({ ...given, value }))}
      </div>
    );
  };
  return (
    <>
      {list.map(row)}
      {next && list.length < most && (
        <Button class="offer-add" kind="quiet" icon={Plus} onClick={() => onChange([...list, start(next)])}>
          {props.adding}
        </Button>
      )}
    </>
  );
}
