// CSV as the tokens of compiler/web/engine/system/csv_text.c, cut just as libcsv cuts it.
import Papa from "papaparse";
import { bytesOf } from "./memory";

/** Where each cell ends, up to any quote that is left open. */
function findCells(text: string, separator: string): { ends: number[]; isOpen: boolean } {
  // Papa Parse gives only the ends of rows, so every cell is made one. It must take only spaces for blank.
  const cells = text.replaceAll(separator, "\n").replace(/[^ \n"]/g, "x");
  const ends: number[] = [];
  let isOpen = false;
  const nextCell = (): number => (ends.at(-1) ?? -1) + 1;
  const indent = /[ ]+(?=")/y;
  const spacesBeforeQuote = (): number => {
    indent.lastIndex = nextCell();
    return indent.exec(cells)?.[0].length ?? 0;
  };
  // It overlooks a quote that comes after spaces, so it is started afresh at each of those.
  while (nextCell() < cells.length && !isOpen) {
    const start = nextCell() + spacesBeforeQuote();
    Papa.parse<string[]>(cells.slice(start), {
      delimiter: "\0",
      newline: "\n",
      fastMode: false,
      step: ({ errors, meta }, parser) => {
        isOpen = errors.some((error) => error.code === "MissingQuotes");
        if (!isOpen) ends.push(start + meta.cursor - 1);
        if (isOpen || nextCell() >= cells.length || spacesBeforeQuote() > 0) parser.abort();
      },
    });
  }
  return { ends, isOpen };
}

function contentOf(cell: string): string {
  const start = cell.search(/[^ ]|$/);
  let end = cell.length;
  while (end > start && cell[end - 1] === " ") end--;
  return cell[start] === '"' ? cell.slice(start + 1, end - 1).replaceAll('""', '"') : cell.slice(start, end);
}

export function tokensOfCsv(text: string, separator: string): string {
  const { ends, isOpen } = findCells(`${text}\n`, separator);
  const tokens: string[] = [];
  let start = 0;
  let offset = -1;
  for (const end of ends) {
    const cell = text.slice(start, end);
    const endsRow = text[end] !== separator;
    const isEmptyRow = endsRow && text[start - 1] !== separator && !/[^ ]/.test(cell);
    offset += bytesOf(cell).length + 1;
    if (!isEmptyRow) tokens.push(`c${offset} ${contentOf(cell)}`);
    if (endsRow && !(isEmptyRow && end === text.length)) tokens.push(`r${offset}`);
    start = end + 1;
  }
  return `${tokens.map((token) => `${token}\0`).join("")}${isOpen ? "q" : ""}\0`;
}
