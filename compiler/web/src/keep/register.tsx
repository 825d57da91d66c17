import { effect } from "@preact/signals";
import { Link } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { goTo, route } from "../frame/route";
import { addScreen, screens } from "../frame/screens";
import { project, projectId } from "../project/store";
import { Empty } from "../ui";
import { projectInLink } from "./link";
import { begin, openFiles, orSay } from "./opening";
import { openProject, startSaving } from "./saving";

function OpenLink(): JSX.Element {
  const { steps } = route.value;
  useEffect(() => {
    const open = async (): Promise<void> => begin(await projectInLink(steps), { replaces: true });
    orSay("The link was not opened.", open).then((isOpen) => isOpen || goTo("start", { replaces: true }));
  }, [steps.join("/")]);
  return <Empty icon={Link} title="Opening the link" />;
}

addScreen({ id: "link", title: "Link", icon: Link, order: 0, standsAlone: true, Component: OpenLink });
startSaving();

effect(() => {
  const wanted = route.value.project;
  if (wanted === null || wanted === projectId.peek()) return;
  orSay("The project was not opened.", () => openProject(wanted)).then(
    (isOpen) => isOpen || goTo("start", { replaces: true }),
  );
});

// Once there is work to lose, the browser is asked not to clear it out.
let hasAsked = false;
effect(() => {
  if (hasAsked || !project.value?.changed) return;
  hasAsked = true;
  navigator.storage?.persist?.().catch(console.warn);
});

const holdsFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;

addEventListener("dragover", (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));

// It comes before the editor, which would paste the file's text.
addEventListener(
  "drop",
  (event) => {
    document.body.classList.remove("dropping");
    if (!holdsFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    const isInProject =
      projectId.value !== null && screens.some((screen) => screen.id === route.value.screen && !screen.standsAlone);
    openFiles([...(event.dataTransfer?.files ?? [])], isInProject ? "this project" : "a new project");
  },
  { capture: true },
);
