import "./frame.css";
import { BookOpen, CircleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { ProjectMenu, SaveFailure, SaveStatus } from "../keep/ProjectMenu";
import { project, projectId } from "../project/store";
import { Button, DialogHost, Empty, Toasts } from "../ui";
import icon from "./icon.svg";
import { addressOf, route } from "./route";
import { type Screen, screens } from "./screens";

/** A fault in one screen or pane leaves the rest of the page working. */
export function Guarded({ Component }: Pick<Screen, "Component">): JSX.Element {
  const [error, tryAgain] = useErrorBoundary((caught) => reportError(caught));
  if (!error) return <Component />;
  return (
    <Empty icon={CircleAlert} title="This part has gone wrong">
      <p>The fault is Ramrod's, and your text is as you left it. ({String(error)})</p>
      <Button onClick={tryAgain}>Try again</Button>
    </Empty>
  );
}

function Navigation({ current }: { current: Screen | undefined }): JSX.Element {
  return (
    <nav class="screens" aria-label="Screens">
      {screens
        .filter((screen) => !screen.standsAlone)
        .map((screen) => (
          <a key={screen.id} href={addressOf(screen.id)} aria-current={screen === current ? "page" : undefined}>
            <screen.icon />
            {screen.title}
          </a>
        ))}
    </nav>
  );
}

function shownScreen(): Screen | undefined {
  const { screen: id, project: wanted } = route.value;
  const screen = screens.find((candidate) => candidate.id === id);
  if (screen?.standsAlone) return screen;
  if (screen === undefined || wanted === null) return screens.find((candidate) => candidate.id === "start");
  return wanted === projectId.value ? screen : undefined;
}

export function App(): JSX.Element {
  const screen = shownScreen();
  const name = project.value?.name;
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    document.title = [screen?.standsAlone ? undefined : name, screen?.title, "Ramrod"].filter(Boolean).join(" · ");
  }, [screen, name]);
  // The keyboard then scrolls the new screen, and Tab goes on from its top.
  useEffect(() => {
    if (!main.current?.contains(document.activeElement)) main.current?.focus();
  }, [screen]);
  return (
    <div class="app">
      <header class="bar">
        <a class="brand" href={addressOf("start")} aria-label="Ramrod: start" title="Games and your projects">
          <img src={icon} alt="" />
          <span class={name === undefined ? "" : "bar-word"}>Ramrod</span>
        </a>
        {name !== undefined && <span class="project-name">{name}</span>}
        {name !== undefined && <Navigation current={screen} />}
        <div class="bar-tools">
          {name !== undefined && <SaveStatus />}
          <ProjectMenu />
          <a
            class="button quiet"
            href={addressOf("manual")}
            aria-label="Manual"
            title="Manual"
            aria-current={screen?.id === "manual" ? "page" : undefined}
          >
            <BookOpen />
            <span class={name === undefined ? "" : "bar-word"}>Manual</span>
          </a>
        </div>
      </header>
      <SaveFailure />
      <main key={`${screen?.id} ${screen?.standsAlone || projectId.value}`} ref={main} tabIndex={-1}>
        {screen && <Guarded Component={screen.Component} />}
      </main>
      <DialogHost />
      <Toasts />
    </div>
  );
}
