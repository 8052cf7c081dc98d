// The Combat Track: a numbered line, and a token for each combatant that slides along it.
// The order runs down each column and then across. A crowded stop takes several columns.

import { sideClass } from "./board.js";
import { byId, element, setChildren } from "./dom.js";
import { emsOf, nameOf } from "./names.js";

// A TV keeps one height, so that the cards under it stay where they are.
const TV = { fewestColumns: 4, mostColumns: 9, mostRows: 4 };
const PHONE = { fewestColumns: 2, mostColumns: 4, mostRows: 12 };
const FEWEST_ROWS = 4;
const AROUND_A_NAME = 2.4; // em
const PILL_SIZE = 0.9; // em, as in track.css

const track = byId("track");
let pieces = new Map();

// As many columns as leave every name whole, unless more are needed to hold everyone.
function gridFor(order, { fewestColumns, mostColumns, mostRows }) {
  const em = parseFloat(getComputedStyle(track).fontSize) * PILL_SIZE;
  const widest = Math.max(0, ...order.slice(0, mostColumns * mostRows).map((figure) => emsOf(figure.name)));
  const whole = Math.floor(track.clientWidth / ((widest + AROUND_A_NAME) * em));
  const columns = Math.min(mostColumns, Math.max(fewestColumns, whole, Math.ceil(order.length / mostRows)));
  return [columns, Math.min(mostRows, Math.max(FEWEST_ROWS, Math.ceil(order.length / columns)))];
}

// One stop for each AP, for as long as those who come later still fit. The last takes them all.
function stopsFor(order, firstAp, columns, rows) {
  const stops = [];
  let waiting = order;
  for (let ap = firstAp, column = 0; column < columns; ap += 1) {
    const here = waiting.filter((figure) => figure.ap === ap);
    const later = waiting.slice(here.length);
    const width = Math.max(1, Math.ceil(here.length / rows));
    if (column + width + Math.ceil(later.length / rows) > columns) {
      const label = later.length ? `${waiting[0].ap}+` : `${ap}`;
      return [...stops, { label, column, width: columns - column, here: waiting }];
    }
    stops.push({ label: `${ap}`, column, width, here });
    column += width;
    waiting = later;
  }
  return stops;
}

// Under Initiative the track has two stops: the rest of this round, and the start of the next.
const ROUNDS = { 0: "This round", 1: "Next round", "0+": "In order", "1+": "Next round" };

function turnsToCome(view) {
  const order = view.order.map((name) => view.figures.find((figure) => figure.name === name));
  const start = Math.max(0, order.findIndex((figure) => figure.acting));
  const at = (ap) => (figure) => ({ ...figure, ap });
  return [...order.slice(start).map(at(0)), ...order.slice(0, start).map(at(1))];
}

export function showTrack(view, isTv) {
  const hasRounds = view.order.length > 0;
  track.hidden = view.now === null && !hasRounds;
  if (track.hidden) return;
  const order = hasRounds ? turnsToCome(view) : view.figures.filter((figure) => figure.ap !== null);
  const [columns, mostRows] = gridFor(order, isTv ? TV : PHONE);
  // Two stops leave no column empty, but each may end in one that is not full.
  const rows = hasRounds ? Math.min(mostRows, Math.ceil(order.length / (columns - 1))) : mostRows;
  track.style.setProperty("--columns", columns);
  track.style.setProperty("--rows", rows);

  // A piece that is already there is moved rather than made again, and that is what slides it.
  const placed = new Map();
  function place(key, column, row, make) {
    const piece = pieces.get(key) ?? make();
    piece.style.transform = `translate(${100 * column}%, ${100 * row}%)`;
    placed.set(key, piece);
    return piece;
  }

  for (const { label, column, width, here } of stopsFor(order, order[0]?.ap ?? view.now, columns, rows)) {
    if (hasRounds && !here.length) break;
    const heading = hasRounds ? ROUNDS[label] : label;
    const stop = place(`stop ${heading}`, column / width, 0, () => element("div", "stop", heading));
    stop.style.setProperty("--width", width);
    stop.classList.toggle("now", column === 0);
    const room = width * rows;
    const shown = here.length > room ? here.slice(0, room - 1) : here;
    shown.forEach((figure, slot) => {
      const make = () => element("div", "", element("div", "pill", nameOf("", figure.name)));
      const token = place(`token ${figure.name}`, column + Math.floor(slot / rows), slot % rows, make);
      token.className = `token ${sideClass(figure.side, view)}${figure.acting ? " up" : ""}`;
      // Where a stop has several columns, numbers say which way to read them.
      token.firstChild.dataset.place = width > 1 ? order.indexOf(figure) + 1 : "";
    });
    if (shown.length < here.length) {
      const text = `+${here.length - shown.length} more`;
      place(text, columns - 1, rows - 1, () => element("div", "token neutral", element("div", "pill", text)));
    }
  }
  const kept = [...pieces].filter(([key]) => placed.has(key));
  pieces = new Map([...kept, ...placed]);
  setChildren(track, [...pieces.values()]);
}
