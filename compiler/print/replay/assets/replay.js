// @ts-check
// Shows any step of a game on the map, in the report and in the lists of the forces.
"use strict";

/** @typedef {[x: number, y: number]} Point Micrometres from the south-west corner. */
/**
 * @typedef {[unit: number, presence: string, at: ?Point, facing: number, counter: string, condition: string,
 *   carrier?: number]} Pose
 */
/** @typedef {{turn: number, actor: number, target: number, poses: Pose[]}} Step The first has a pose for each unit. */
/** @typedef {{west: number, north: number, scale: number, pitch: number, steps: Step[]}} Film */

/** @param {string} id */
const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {Film} */
const film = JSON.parse(element("film").textContent ?? "");
const lastStep = film.steps.length - 1;
const log = element("log");
const slider = element("slider");
const marks = document.getElementById("marks");
/** @type {Pose[]} What the page shows of each unit. */
const shown = [];
/** @type {[SVGGElement, DOMRect][]} */
const places = [...document.querySelectorAll("g")]
  .filter((group) => group.matches(".place"))
  .map((place) => [place, place.getBBox()]);
const reach = 18;
let current = 0;
let timer = 0;

/** @param {number} step @returns {Pose[]} */
function posesAt(step) {
  /** @type {Pose[]} */
  const poses = [];
  for (const past of film.steps.slice(0, step + 1)) {
    for (const pose of past.poses) poses[pose[0]] = pose;
  }
  return poses;
}

/** @param {Point} point @returns {Point} */
const onMap = ([x, y]) => [(x - film.west) * film.scale, (film.north - y) * film.scale];

/** @param {Pose} pose */
function showUnit([unit, presence, at, facing, counter, condition]) {
  const entry = element(`unit-${unit}`);
  entry.classList.toggle("gone", presence === "removed" || presence === "departed");
  const notes = /** @type {Element} */ (entry.lastElementChild);
  notes.textContent = presence === "in play" ? condition : presence;
  const piece = document.getElementById(`piece-${unit}`);
  if (piece === null) return;
  piece.style.display = presence === "in play" && at !== null ? "" : "none";
  piece.querySelector("use")?.setAttribute("href", `#${counter}`);
  piece.querySelector("use")?.setAttribute("transform", `rotate(${facing})`);
}

/** Units in one place are drawn one behind another, as on the printed map. @param {Pose[]} poses */
function placePieces(poses) {
  /** @type {Map<string, Pose[]>} */
  const stacks = new Map();
  for (const pose of poses) {
    const key = pose[1] === "in play" && pose[6] === undefined ? `${pose[2]}` : `${pose[0]}`;
    stacks.set(key, [...(stacks.get(key) ?? []), pose]);
  }
  for (const stack of stacks.values()) {
    const [last, angle] = [stack.length - 1, (stack[0][3] * Math.PI) / 180];
    for (const [place, [unit, , at, , , , carrier]] of stack.entries()) {
      const piece = document.getElementById(`piece-${unit}`);
      if (piece === null || at === null) continue;
      const [x, y] = onMap(at);
      const ahead = (last / 2 - place) * Math.min(0.4, 0.56 / last) * film.pitch;
      piece.style.translate = `${x + ahead * Math.sin(angle)}px ${y - ahead * Math.cos(angle)}px`;
      // Passengers are drawn small, in a row beside their carrier.
      piece.style.scale = carrier === undefined ? "" : "0.6";
      if (carrier === undefined) continue;
      const seat = poses.slice(0, unit).filter((other) => other[6] === carrier).length;
      piece.style.translate = `${x + 1.5 * reach * (seat + 1)}px ${y}px`;
    }
  }
}

/** @param {string} kind @param {string} outline */
function addMark(kind, outline) {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("class", kind);
  path.setAttribute("d", outline);
  marks?.append(path);
}

/**
 * Crosses where units fell in this turn, trails for this step's moves, and a line to its target.
 * @param {Step} step @param {Pose[]} poses @param {Pose[]} before
 */
function showMarks(step, poses, before) {
  marks?.replaceChildren();
  const earlier = posesAt(startOf(step.turn));
  for (const [unit, presence, at] of poses) {
    const from = before[unit][2];
    if (at !== null && presence === "removed" && earlier[unit][1] !== "removed")
      addMark("fallen", `M${onMap(at)}m-5 -5l10 10m0 -10l-10 10`);
    if (at !== null && from !== null && `${at}` !== `${from}`) addMark("trail", `M${onMap(from)}L${onMap(at)}`);
  }
  const actor = poses[step.actor]?.[2];
  const target = poses[step.target]?.[2];
  if (actor && target) addMark("aim", `M${onMap(actor)}L${onMap(target)}m-14 0a14 14 0 1 0 28 0a14 14 0 1 0 -28 0`);
}

/** The name of a place gives way to a unit that stands on it. @param {Pose[]} poses */
function showPlaces(poses) {
  const spots = poses.flatMap(([, presence, at]) => (presence === "in play" && at !== null ? [onMap(at)] : []));
  for (const [place, box] of places) {
    const isCovered = spots.some(
      ([x, y]) =>
        x > box.x - reach && x < box.x + box.width + reach && y > box.y - reach && y < box.y + box.height + reach,
    );
    place.style.visibility = isCovered ? "hidden" : "";
  }
}

function showReport() {
  log.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const entry = /** @type {HTMLElement} */ (log.children[current]);
  entry.setAttribute("aria-current", "step");
  // Only the report scrolls, so that the map stays in view on a phone.
  if (entry.offsetTop < log.scrollTop || entry.offsetTop + entry.offsetHeight > log.scrollTop + log.clientHeight)
    log.scrollTop = entry.offsetTop - Math.max(0, log.clientHeight - entry.offsetHeight) / 3;
}

/** @param {number} wanted */
function show(wanted) {
  current = Math.max(0, Math.min(lastStep, wanted));
  const step = film.steps[current];
  const poses = posesAt(current);
  for (const pose of poses.filter((pose) => pose !== shown[pose[0]])) {
    shown[pose[0]] = pose;
    showUnit(pose);
  }
  placePieces(poses);
  for (const acting of document.querySelectorAll(".acting")) acting.classList.remove("acting");
  for (const id of [`unit-${step.actor}`, `piece-${step.actor}`])
    document.getElementById(id)?.classList.add("acting");
  showMarks(step, poses, posesAt(Math.max(0, current - 1)));
  showPlaces(poses);
  showReport();
  slider.value = `${current}`;
  element("where").value = current === 0 ? "Start" : step.turn === 0 ? "Set-up" : `Turn ${step.turn}`;
}

function pause() {
  clearTimeout(timer);
  timer = 0;
  element("play").textContent = "Play";
}

function playOn() {
  show(current === lastStep ? 0 : current + 1);
  element("play").textContent = "Pause";
  timer = window.setTimeout(playOn, Number(element("speed").value));
  if (current === lastStep) pause();
}

const togglePlay = () => (timer === 0 ? playOn() : pause());

/** @param {number} step */
function goTo(step) {
  pause();
  show(step);
}

/** @param {number} turn @returns {number} Its first step, or the last of all. */
function startOf(turn) {
  const step = film.steps.findIndex((each) => each.turn >= turn);
  return step < 0 ? lastStep : step;
}

/** @type {Record<string, () => void>} */
const keys = {
  ArrowLeft: () => goTo(current - 1),
  ArrowRight: () => goTo(current + 1),
  PageUp: () => goTo(startOf(film.steps[Math.max(0, current - 1)].turn)),
  PageDown: () => goTo(startOf(film.steps[current].turn + 1)),
  Home: () => goTo(0),
  End: () => goTo(lastStep),
  " ": togglePlay,
};

document.addEventListener("keydown", (event) => {
  if (!(event.key in keys) || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target instanceof HTMLSelectElement || (event.key === " " && event.target instanceof HTMLButtonElement))
    return;
  event.preventDefault();
  keys[event.key]();
});
element("first").onclick = keys.Home;
element("back").onclick = keys.ArrowLeft;
element("play").onclick = togglePlay;
element("forward").onclick = keys.ArrowRight;
element("last").onclick = keys.End;
slider.max = `${lastStep}`;
slider.oninput = () => goTo(Number(slider.value));
log.addEventListener("click", (event) => {
  const entry = /** @type {Element} */ (event.target).closest("li");
  if (entry !== null) goTo([...log.children].indexOf(entry));
});
show(0);
