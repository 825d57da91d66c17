import type { JSX } from "preact";
import type { Share } from "./figures";

interface Props {
  share: Share;
  /** The share that fills the bar. */
  full?: number;
  series?: Series;
}

/** Blue, red, ochre and green. */
export type Series = 1 | 2 | 3 | 4;

/** It only pictures a figure that stands beside it. */
export function Bar({ share: { p, low, high }, full = 1, series = 1 }: Props): JSX.Element {
  const part = (figure: number): string => `${(100 * figure) / full}%`;
  return (
    <div class="answers-bar" aria-hidden="true">
      {p > 0 && <span style={{ width: part(p), background: `var(--series-${series})` }} />}
      {low !== undefined && high !== undefined && <i style={{ left: part(low), width: part(high - low) }} />}
    </div>
  );
}
