// The sides, facing each other. On a TV it finds the largest size at which everyone fits.

import { cardFor, forgetCardsNotIn, grouped } from "./cards.js";
import { byId, element, setChildren, setText } from "./dom.js";
import { emsOf } from "./names.js";

// From the most generous to the most crowded. A card has room for a name of up to `widest` em.
// Sizes are of the text, in thousandths of the screen's height.
const STYLES = [
  { dense: false, foldCopies: false, widest: Infinity, largest: 48, smallest: 28 },
  { dense: false, foldCopies: false, widest: 11, largest: 48, smallest: 24 },
  { dense: true, foldCopies: false, widest: 11, largest: 32, smallest: 19 },
  { dense: true, foldCopies: false, widest: 5, largest: 24, smallest: 16 },
  { dense: true, foldCopies: true, widest: 6, largest: 32, smallest: 15 },
];
const NARROWEST_NAME = 5; // em
const MOST_CARDS = 150; // no screen holds more
const OTHER_COLOURS = ["foe", "third", "fourth", "fifth", "sixth"];

const board = byId("figures");
const wings = [element("div", "wing"), element("div", "wing")];
const more = element("p", "more");
const panels = new Map();
let plan = { ...STYLES[0], most: Infinity };
let fittedTo = "";

// The class that gives a side its colour.
export function sideClass(side, view) {
  const own = view.figures.filter((figure) => figure.side === side);
  if (own.some((figure) => figure.numbers)) return "hero";
  if (own.every((figure) => figure.role !== "fighter")) return "neutral";
  const others = view.figures.some((figure) => figure.numbers) ? view.sides.slice(1) : view.sides;
  return OTHER_COLOURS[others.indexOf(side) % OTHER_COLOURS.length];
}

function panelFor(side) {
  if (!panels.has(side)) {
    const parts = { name: element("bdi", "side-name", side), note: element("span", "note"), cards: element("div", "cards") };
    const node = element("section", "", element("h3", "", parts.name, parts.note), parts.cards);
    panels.set(side, { node, ...parts });
  }
  return panels.get(side);
}

function noteOn(side, view) {
  if (view.next_side === null) return "";
  if (side === view.next_side) return view.up_next ? "pick next" : "pick now";
  const waiting = view.figures.filter((one) => one.picked_by === side && one.turns_left);
  return waiting.length ? `${waiting.length} to act` : "";
}

// When not all can be shown: whoever acts, then those who are up, by turns from each wing.
function mostWanted(groups, most, view) {
  if (groups.length <= most) return groups;
  const seen = [0, 0];
  const ranked = groups.map((members) => {
    const rank = seen[members[0].side === view.sides[0] ? 0 : 1]++;
    if (members.some((figure) => figure.acting)) return [-1, members];
    return [members.every((figure) => figure.band === "Out") ? groups.length + rank : rank, members];
  });
  const kept = new Set(ranked.sort(([one], [other]) => one - other).slice(0, most).map(([, members]) => members));
  return groups.filter((members) => kept.has(members));
}

function draw(view) {
  const groups = mostWanted(grouped(view.figures, plan.foldCopies), plan.most, view);
  const sections = [];
  for (const side of view.sides) {
    const own = groups.filter((members) => members[0].side === side);
    if (!own.length) continue;
    const panel = panelFor(side);
    const className = `side ${sideClass(side, view)}${side === view.next_side ? " picking" : ""}`;
    if (panel.node.className !== className) panel.node.className = className;
    setText(panel.note, noteOn(side, view));
    setChildren(panel.cards, own.map(cardFor));
    sections.push(panel.node);
  }
  const leftOut = view.figures.length - groups.flat().length;
  setText(more, `+${leftOut} more`);
  setChildren(wings[0], sections.slice(0, 1));
  setChildren(wings[1], sections.slice(1));
  const parts = wings.filter((wing) => wing.children.length);
  setChildren(board, leftOut ? [...parts, more] : parts);
  board.classList.toggle("dense", plan.dense);
}

// Each further column goes to the wing that is the more crowded.
function shareColumns(total) {
  const cards = wings.map((wing) => wing.querySelectorAll(".figure").length);
  const columns = cards.map((count) => Math.min(count, 1));
  while (columns[0] + columns[1] < Math.min(total, cards[0] + cards[1])) {
    const crowding = columns.map((count, wing) => (count < cards[wing] ? cards[wing] / count : 0));
    columns[crowding[1] > crowding[0] ? 1 : 0] += 1;
  }
  // A column that makes the board no shorter would only make it lopsided.
  const rows = Math.max(1, ...cards.map((count, wing) => (count ? Math.ceil(count / columns[wing]) : 0)));
  return cards.map((count) => Math.ceil(count / rows));
}

// In em: the emblem, the health and the gaps, and then the name.
function cardWidth(view) {
  const widths = view.figures.slice(0, MOST_CARDS).map((figure) => emsOf(figure.name));
  const name = Math.min(plan.widest, Math.max(NARROWEST_NAME, ...widths));
  return plan.dense ? 8 + name : 10 + 1.1 * name;
}

function fitsAt(size, view) {
  const pixels = (size * innerHeight) / 1000;
  const most = Math.floor(board.clientWidth / (pixels * cardWidth(view)));
  board.style.fontSize = `${pixels}px`;
  // One column to a side looks best, and leaves the most room for what is on a card.
  return [2, Math.max(2, most)].some((total) => {
    shareColumns(total).forEach((count, wing) => wings[wing].style.setProperty("--columns", count));
    return total <= most && wings.every((wing) => wing.scrollHeight <= wing.clientHeight);
  });
}

// The greatest whole number that passes, or else the least. It is the one that was tried last.
function greatest(least, most, passes) {
  while (least < most) {
    const middle = Math.ceil((least + most) / 2);
    if (passes(middle)) least = middle;
    else most = middle - 1;
  }
  return passes(least);
}

// The players' wing often has room to spare when the other is crowded. It keeps its width.
function enlargeFirstWing(view) {
  const [wing] = wings;
  const size = Math.round((parseFloat(board.style.fontSize) * 1000) / innerHeight);
  const isLarger = greatest(size + 1, plan.largest, (larger) => {
    const pixels = (larger * innerHeight) / 1000;
    const across = Math.floor(wing.clientWidth / (pixels * cardWidth(view)));
    wing.style.fontSize = `${pixels}px`;
    wing.style.setProperty("--across", Math.max(1, across));
    return across > 0 && larger <= plan.largest && wing.scrollHeight <= wing.clientHeight;
  });
  if (!isLarger) resetFirstWing();
}

function resetFirstWing() {
  wings[0].style.fontSize = "";
  wings[0].style.removeProperty("--across");
}

function fit(view) {
  resetFirstWing();
  for (const style of STYLES) {
    plan = { ...style, most: Infinity };
    if (grouped(view.figures, style.foldCopies).length > MOST_CARDS) continue;
    draw(view);
    if (fitsAt(style.smallest, view)) return greatest(style.smallest, style.largest, (size) => fitsAt(size, view));
  }
  return greatest(1, Math.min(MOST_CARDS, view.figures.length), (most) => {
    plan.most = most;
    draw(view);
    return fitsAt(plan.smallest, view);
  });
}

// Whatever can change how much room the cards need. Measuring is slow, and most steps change none of it.
function shape(view) {
  const parts = [...board.querySelectorAll(".chip, .member")].map((node) => {
    return node.textContent.length + (node.dataset.lasts?.length ?? 0) + (node.matches(".minor") ? "m" : "");
  });
  const cast = view.figures.map((figure) => `${figure.seat} ${figure.side} ${figure.squad} ${figure.name}`).sort();
  const cards = [...board.querySelectorAll(".figure")].map((card) => card.querySelectorAll(".chip").length);
  return JSON.stringify([innerWidth, innerHeight, byId("track").style.cssText, view.now === null, cast, cards, parts]);
}

export function showBoard(view, isTv) {
  forgetCardsNotIn(view);
  if (!isTv) {
    plan = { ...STYLES[0], most: Infinity };
    fittedTo = "";
    board.style.fontSize = "";
    resetFirstWing();
  }
  draw(view);
  if (isTv && shape(view) !== fittedTo) {
    fit(view);
    enlargeFirstWing(view);
    fittedTo = shape(view);
  }
}
