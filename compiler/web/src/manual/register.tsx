import "./manual.css";
import pages from "built:manual";
import { BookOpen } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { colourElement } from "../editor/colouring";
import { addressOf, addScreen, goTo, openPath, route } from "../frame";
import { begin } from "../keep/opening";
import { contentsOf, newProject } from "../project/project";
import { Select } from "../ui";
import type { Example, ManualPage } from "./page";

async function openExample(example: Example): Promise<void> {
  await begin(newProject(example.title, { ...contentsOf(example), changed: 0 }));
  openPath.value = example.shown;
}

/** The HTML is our own, made from docs when the page was built. */
function fill(article: HTMLElement, page: ManualPage): void {
  article.innerHTML = page.html;
  for (const code of article.querySelectorAll("code.rules")) colourElement(code);
  for (const link of article.querySelectorAll<HTMLAnchorElement>("[data-page]"))
    link.href = addressOf(`manual/${link.dataset.page}`);
  for (const button of article.querySelectorAll<HTMLElement>("[data-example]")) {
    const example = page.examples[Number(button.dataset.example)];
    if (example) button.onclick = () => openExample(example);
  }
}

function Manual(): JSX.Element {
  const [id, heading] = route.value.steps;
  const page = pages.find((candidate) => candidate.id === id) ?? (pages[0] as ManualPage);
  const article = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (article.current) fill(article.current, page);
    const target = document.getElementById(`heading-${heading}`);
    if (target) target.scrollIntoView();
    else article.current?.closest("main")?.scrollTo(0, 0);
  }, [page, heading]);
  const options = pages.map((other) => ({ value: other.id, label: other.title }));
  return (
    <div class="page manual">
      <nav aria-label="The manual's pages">
        <Select label="Page" options={options} value={page.id} onChange={(chosen) => goTo(`manual/${chosen}`)} />
        {pages.map((other) => (
          <a key={other.id} href={addressOf(`manual/${other.id}`)} aria-current={other === page ? "page" : undefined}>
            {other.title}
          </a>
        ))}
      </nav>
      <article ref={article} />
    </div>
  );
}

addScreen({ id: "manual", title: "Manual", icon: BookOpen, order: 0, standsAlone: true, Component: Manual });
