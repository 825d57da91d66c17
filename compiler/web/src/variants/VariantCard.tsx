import type { JSX } from "preact";
import { Errors, hasFailed } from "../answers";
import { isShipped, mainPath, setVariants, showPlace, useOperation, variants } from "../frame";
import { Checkbox } from "../ui";
import type { Variant } from "./fitting";

export function VariantCard({ variant: { path, title, prose } }: { variant: Variant }): JSX.Element {
  const isOn = variants.value.includes(path);
  const withIt = [...variants.value, path];
  const { result } = useOperation("check", isOn ? null : { paths: [mainPath.value], variants: withIt });
  const tick = (value: boolean): void => setVariants(value ? withIt : variants.value.filter((other) => other !== path));
  return (
    <li class={`card variants-card ${isOn ? "is-on" : ""}`}>
      <Checkbox label={title} value={isOn} onChange={tick} />
      <div>
        {prose && <p>{prose}</p>}
        <p class="faint">
          {isShipped(path) ? "Comes with Ramrod." : "In this project."}{" "}
          <button
            type="button"
            class="link"
            aria-label={`Read ${title}`}
            onClick={() => showPlace({ path, line: 1, column: 1, endLine: 1, endColumn: 1 })}
          >
            Read it
          </button>
        </p>
        {result && hasFailed(result) && (
          <details class="answers-more">
            <summary>It does not fit the rules as they stand</summary>
            <Errors result={result} />
          </details>
        )}
      </div>
    </li>
  );
}
