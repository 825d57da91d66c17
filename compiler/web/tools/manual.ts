// Renders docs for the page. Blocks of rules make up files as they do in tests/cli/test_docs.py.
import { readdirSync, readFileSync } from "node:fs";
import { Marked, Renderer, type Tokens } from "marked";
import type { Example, ManualPage } from "../src/manual/page";
import { headingOf } from "../src/project/heading";
import { nameForFile, withoutEnding } from "../src/project/paths";

const FOR_PROGRAMMERS = ["architecture", "embedding", "performance"];
/** Any other page follows these. */
const ORDER =
  "tutorial workshop table scenarios rosters armies plans variants language dice battlefield grids typing warnings".split(
    " ",
  );

export function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** The files that a page has made so far, and those that one of them needs. */
class PageFiles {
  readonly texts: Record<string, string> = {};
  current: string | null = null;

  addRules(block: string): void {
    const heading = headingOf(block);
    if (heading !== null) this.current = `${nameForFile(heading.title)}.rules`;
    if (this.current !== null)
      this.texts[this.current] = heading === null ? `${this.texts[this.current]}\n${block}\n` : `${block}\n`;
  }

  /** A terminal's example may write a list of units. */
  addRosters(markdown: string): void {
    for (const [, name = "", rows = ""] of markdown.matchAll(/^\$ printf '%s\\n' > (\S+\.csv) \\\n((?: +'.*\n)+)/gm))
      this.texts[name] = rows.replace(/^ +'|'( \\)?$/gm, "");
  }

  neededBy(path: string, found: Record<string, string> = {}): Record<string, string> {
    const text = this.texts[path] ?? "";
    found[path] = text;
    for (const [, name = ""] of text.matchAll(/\b(?:use|using|of|from) "([^"]+)"/g))
      for (const other of [name, `${name}.rules`])
        if (!(other in found) && other in this.texts) this.neededBy(other, found);
    return found;
  }

  /** A variant is tried in an earlier scenario under the same rules, if there is one. */
  example(shown: string): Example {
    const heading = headingOf(this.texts[shown] ?? "");
    const fits = (path: string): boolean => {
      const other = headingOf(this.texts[path] ?? "");
      return heading?.kind === "variant" && other?.kind === "scenario" && other.base === heading.base;
    };
    const main = Object.keys(this.texts).find(fits) ?? shown;
    const files = this.neededBy(shown, this.neededBy(main));
    return {
      title: heading?.title ?? shown,
      shown,
      main,
      files,
      variants: main === shown ? [] : [shown],
      settings: {},
    };
  }
}

function rendered(id: string, ids: readonly string[]): ManualPage {
  const page: ManualPage = { id, title: id, html: "", examples: [] };
  const files = new PageFiles();
  const renderer = new Renderer();
  const inline = (tokens: Tokens.Generic[]): string => renderer.parser.parseInline(tokens);
  renderer.heading = ({ depth, text, tokens }) => {
    if (depth === 1) page.title = text.replaceAll("`", "");
    return `<h${depth} id="heading-${nameForFile(text)}">${inline(tokens)}</h${depth}>`;
  };
  renderer.link = ({ href, tokens }) => {
    const [file, heading = ""] = href.split("#");
    const target = file ? withoutEnding(file) : id;
    return ids.includes(target) ? `<a data-page="${target}/${heading}">${inline(tokens)}</a>` : inline(tokens);
  };
  renderer.image = () => "";
  renderer.table = (table) =>
    `<div class="scroll" tabindex="0">${Renderer.prototype.table.call(renderer, table).replace("<table>", '<table class="table">')}</div>`;
  renderer.code = ({ lang = "", text }) => {
    let caption = lang === "console" || lang === "sh" ? "On the command line" : "";
    if (lang === "rules") files.addRules(text);
    if (lang === "rules" && files.current !== null) {
      const index = page.examples.push(files.example(files.current)) - 1;
      caption = `${files.current}<button type="button" class="button" data-example="${index}">Open in the editor</button>`;
    }
    const code = `<pre tabindex="0"><code class="${lang === "rules" ? "rules" : ""}">${escaped(text)}</code></pre>`;
    return `<figure>${caption && `<figcaption>${caption}</figcaption>`}${code}</figure>`;
  };
  const markdown = readFileSync(`docs/${id}.md`, "utf8");
  files.addRosters(markdown);
  page.html = new Marked().parse(markdown, { renderer, async: false });
  return page;
}

export function manual(): ManualPage[] {
  const all = readdirSync("docs")
    .filter((file) => file.endsWith(".md"))
    .map(withoutEnding);
  const ids = [...new Set([...ORDER, ...all])].filter((id) => all.includes(id) && !FOR_PROGRAMMERS.includes(id));
  return ids.map((id) => rendered(id, ids));
}
