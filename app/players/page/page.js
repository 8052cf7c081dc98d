// The players' page. It only ever listens: nothing that is done here reaches the fight.

import { showBoard, sideClass } from "./board.js";
import { stayConnected } from "./connection.js";
import { byId, redraw, setText } from "./dom.js";
import { showMine } from "./mine.js";
import { learnNames, nameOf } from "./names.js";
import { showStory } from "./story.js";
import { showTrack } from "./track.js";

const tv = matchMedia("(min-width: 900px) and (min-height: 500px) and (orientation: landscape)");
let shown = byId("view").textContent;

// In "Next: Maya", "Maya's turn" and "Heroes pick", only the name may be cut.
function lineAbout(text) {
  const [, before, name, after] = /^(Next: |)(.*?)('s turn| pick| win|)$/.exec(text);
  return text ? nameOf("", name, { before, after }) : null;
}

function showHeader(view) {
  if (document.title !== view.title) document.title = view.title;
  setText(byId("title"), view.title);
  setText(byId("clock"), view.clock);
  redraw(byId("next"), view.up_next, () => [lineAbout(view.up_next)]);
  const actor = view.figures.find((figure) => figure.acting);
  const side = actor?.side ?? view.next_side;
  let colour = view.sides.includes(side) ? sideClass(side, view) : "neutral";
  if (view.result) colour = "result";
  redraw(byId("headline"), [view.headline, colour], () => {
    byId("headline").className = colour;
    return [lineAbout(view.headline)];
  });
}

function show() {
  const view = JSON.parse(shown);
  document.documentElement.className = tv.matches ? "tv" : "phone";
  learnNames(view);
  showHeader(view);
  showMine(view, tv.matches);
  showStory(view);
  showTrack(view, tv.matches);
  showBoard(view, tv.matches); // last, since it takes the room that the others leave
}

function setStale(text) {
  if (byId("offline").textContent === text) return;
  byId("offline").textContent = text;
  byId("offline").hidden = !text;
  document.body.classList.toggle("stale", Boolean(text));
}

function heard(message) {
  setStale("");
  if (message === shown) return;
  shown = message;
  show();
}

function lost(heardAt, reason) {
  const time = new Date(heardAt).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
  setStale(reason || `Not live since ${time}. Reconnecting… If this lasts, ask the GM for the new address.`);
}

// A browser offers this only on the laptop itself, and takes it back when the page is out of sight.
function keepTvAwake() {
  if (tv.matches && !document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

show();
keepTvAwake();
tv.addEventListener("change", keepTvAwake);
document.addEventListener("visibilitychange", keepTvAwake);
addEventListener("resize", show);
stayConnected(heard, lost);
