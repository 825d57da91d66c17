/** A chance that is neither nothing nor certain never looks it. */
export function percent(p: number, decimals = 1): string {
  const least = 10 ** -decimals;
  const shown = (p * 100).toFixed(decimals);
  if (p > 0 && Number(shown) === 0) return `<${least.toFixed(decimals)}%`;
  if (p < 1 - 1e-12 && Number(shown) === 100) return `>${(100 - least).toFixed(decimals)}%`;
  return `${shown}%`;
}

export const decimal = (figure: number, decimals: number): string =>
  figure.toLocaleString("en", { maximumFractionDigits: decimals, signDisplay: "negative" });

/** A chance and, if it was estimated, its 95% interval. */
export interface Share {
  p: number;
  low?: number;
  high?: number;
}

export const interval = ({ low = 0, high = 0 }: Share, decimals = 1): string =>
  `${percent(low, decimals)} to ${percent(high, decimals)}`;
