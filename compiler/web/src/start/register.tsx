import "./start.css";
import games from "built:gallery";
import { BookOpen, FolderOpen, GitBranch, House, type LucideIcon, Map as MapIcon, ScrollText } from "lucide-preact";
import type { JSX } from "preact";
import { addressOf, addScreen } from "../frame";
import { begin, chooseFiles } from "../keep/opening";
import { newProject } from "../project/project";
import type { Game } from "./game";
import { startFile } from "./NewDialog";
import { Projects } from "./Projects";

const pictureOf = (game: Game): string => `data:image/svg+xml,${encodeURIComponent(game.map)}`;

function GameCard({ game }: { game: Game }): JSX.Element {
  const open = () => begin(newProject(game.title, { files: { [game.file]: game.text }, main: game.file, changed: 0 }));
  return (
    <li class="game">
      <img src={pictureOf(game)} alt="" />
      <h3>
        <button type="button" onClick={open}>
          {game.title}
        </button>
      </h3>
      <p class="game-rules">{game.rules}</p>
      <p class="faint">{game.summary}</p>
    </li>
  );
}

function Way({
  icon: Icon,
  title,
  about,
  onClick,
}: {
  icon: LucideIcon;
  title: string;
  about: string;
  onClick: () => void;
}): JSX.Element {
  return (
    <button type="button" class="way" onClick={onClick}>
      <Icon />
      <b>{title}</b>
      <span>{about}</span>
    </button>
  );
}

function Start(): JSX.Element {
  return (
    <>
      <div class="welcome">
        <div class="page">
          <div>
            <h1>Write your wargame once.</h1>
            <p>
              From one text Ramrod gives you the map, exact odds, a thousand test battles, a solo opponent and the
              sheets for club night.
            </p>
            <a class="button" href={addressOf("manual/tutorial")}>
              <BookOpen /> Take the tutorial
            </a>
          </div>
          <div class="ways">
            <Way
              icon={MapIcon}
              title="New scenario"
              about="A table, two armies, and how to win"
              onClick={() => startFile("scenario")}
            />
            <Way
              icon={GitBranch}
              title="New variant"
              about="House rules for a game that is here"
              onClick={() => startFile("variant")}
            />
            <Way
              icon={ScrollText}
              title="New rules"
              about="A whole game of your own"
              onClick={() => startFile("rules")}
            />
            <Way
              icon={FolderOpen}
              title="Open files"
              about="Rules, army lists or a project's zip"
              onClick={() => chooseFiles("a new project")}
            />
          </div>
        </div>
      </div>
      <div class="page start">
        <Projects />
        <section class="stack" aria-labelledby="games">
          <div>
            <h2 id="games">Games to try</h2>
            <p class="faint">Each opens as your own copy, so change whatever you like.</p>
          </div>
          <ul class="gallery">
            {games.map((game) => (
              <GameCard key={game.file} game={game} />
            ))}
          </ul>
        </section>
        <footer class="faint">
          Ramrod runs entirely on this device, and sends nothing anywhere.{" "}
          <a href={addressOf("manual/notices")}>Notices of the libraries that it uses</a>
        </footer>
      </div>
    </>
  );
}

addScreen({ id: "start", title: "Start", icon: House, order: 0, standsAlone: true, Component: Start });
