// Pages to preview and print, for the two answers that are not pages already. Text only ever goes in as text.
import Papa from "papaparse";

const STYLE = `@page { size: landscape; margin: 12mm }
body { margin: 1rem; font: 10pt Arial, "Liberation Sans", sans-serif }
h1 { font: bold 15pt Georgia, serif }
img { display: block; width: 100%; max-height: calc(100vh - 2rem); object-fit: contain }
table { border-collapse: collapse }
th, td { padding: 2pt 5pt; border: 0.5pt solid gray; text-align: left }
@media print { body { margin: 0; font-size: 8pt } td { overflow-wrap: anywhere } }`;

function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function page(title: string, ...body: Node[]): string {
  const head = element("head", element("title", title), element("style", STYLE));
  return `<!doctype html>${element("html", head, element("body", ...body)).outerHTML}`;
}

export function mapPage(title: string, svg: string): string {
  const source = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return page(title, Object.assign(new Image(), { src: source, alt: title }));
}

export function rosterPage(title: string, csv: string): string {
  const [names = [], ...rows] = Papa.parse<string[]>(csv, { delimiter: ",", skipEmptyLines: true }).data;
  const row = (tag: string, cells: string[]): Node => element("tr", ...cells.map((cell) => element(tag, cell)));
  const body = element("tbody", ...rows.map((cells) => row("td", cells)));
  return page(title, element("h1", title), element("table", element("thead", row("th", names)), body));
}
