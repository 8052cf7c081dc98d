// One card for each combatant, or for each squad.

import { animate, element, redraw } from "./dom.js";
import { bandClass, healthBar, healthShare, healthText, isExact, pips, stateText } from "./health.js";
import { nameOf, shortName, splitNumber } from "./names.js";
import { counted, initial } from "./words.js";

const MOST_CONDITIONS = 4;
const MOST_FACTS = 9;
const MOST_MEMBERS = 60;
const GLOW_MS = 2000;
const SLIDE = { delay: 200, duration: 250 }; // after the glow has drawn the eye
const LARGEST_PARTY = 12; // whose heroes each keep a card, however crowded the board

// Lists of those who share a card. With `foldCopies`, Bandit 1 to 9 do so even if they are no squad.
// Copies of a bystander always do.
export function grouped(figures, foldCopies) {
  const groups = new Map();
  const isParty = figures.filter((figure) => figure.numbers).length <= LARGEST_PARTY;
  for (const figure of [...figures].sort((one, other) => one.seat - other.seat)) {
    const [stem, number] = splitNumber(figure.name);
    const folds = figure.role === "bystander" || (foldCopies && !(figure.numbers && isParty));
    let key = `one ${figure.name}`;
    if (figure.squad !== null) key = `squad ${figure.squad}`;
    else if (number && folds) key = `copies ${figure.side} ${figure.role} ${stem}`;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(figure);
  }
  return [...groups.values()];
}

const chip = (className, text) => element("bdi", `chip ${className}`, text);

function atMost(most, chips) {
  return chips.length <= most ? chips : [...chips.slice(0, most - 1), chip("", `+${chips.length - most + 1} more`)];
}

function conditionChips(figure) {
  return figure.conditions.map((name, place) => {
    const node = chip("condition", name);
    const lasts = figure.numbers?.effects[place].lasts;
    if (lasts) node.dataset.lasts = lasts;
    return node;
  });
}

export const armorName = (type) => (type === "physical" ? "Armor" : `${type} Armor`);

// In a game of Wounds, Armor is not worn away, so one number says it all.
export const outOf = (numbers, now, full) => (numbers.injuries && now === full ? "" : `/${full}`);

function heroChips(numbers) {
  const chips = [];
  if (numbers.temp) chips.push(chip("good", `+${numbers.temp} temporary`));
  if (numbers.injuries) {
    const { injuries, wounds, due } = numbers.injuries;
    for (const roll of due) chips.push(chip("bad", roll));
    chips.push(chip(injuries ? "warn" : "minor", counted(injuries, "Injury", "Injuries")));
    chips.push(chip(wounds ? "bad" : "minor", counted(wounds, "Wound")));
  }
  for (const [type, now, full] of numbers.armor) chips.push(chip("", `${armorName(type)} ${now}${outOf(numbers, now, full)}`));
  if (numbers.uses_drama) chips.push(chip("drama", `Drama ${numbers.drama}`));
  if (numbers.stance !== "balanced") chips.push(chip("", numbers.stance));
  for (const [name, number] of numbers.counters) chips.push(chip("", `${name} ${number}`));
  for (const { name, left, full } of numbers.uses) chips.push(chip("minor", `${name} ${pips(left, full)}`));
  const intel = numbers.intel.reduce((sum, [, held]) => sum + held, 0);
  if (intel) chips.push(chip("minor", `Intel ${intel}`));
  if (numbers.gear_count) chips.push(chip("minor", `Gear ${numbers.gear_count}`));
  return chips;
}

function turnText(figure) {
  if (figure.band === "Out") return "";
  if (figure.role !== "fighter") return figure.role;
  if (figure.acting) return figure.turns_left ? `acting, then ${counted(figure.turns_left, "more turn")}` : "acting";
  if (figure.held) return "cannot act";
  if (figure.done) return "has acted";
  if (figure.turns_left > 1) return `${figure.turns_left} turns to take`;
  return figure.turns_left ? "still to act" : "";
}

function squadTurnText(members) {
  if (members.every((figure) => figure.role === "bystander")) return "bystanders";
  const waiting = members.filter((figure) => figure.turns_left && !figure.acting).length;
  if (waiting) return `${waiting} still to act`;
  if (members.some((figure) => figure.acting)) return "acting";
  return members.some((figure) => figure.done) ? "have acted" : "";
}

// The style sheet draws these from attributes: they repeat what the card's classes say.
function decoration(className, text) {
  const node = element("span", className);
  node.dataset.text = text;
  return node;
}

function emblem(figure, isDone) {
  if (figure.band === "Out") return decoration("emblem", figure.dead ? "†" : "✕");
  if (figure.ap !== null) return decoration("emblem ap", figure.ap);
  const node = decoration("emblem", isDone ? "✓" : initial(figure.name));
  const turns = figure.turns_left + (figure.acting ? 1 : 0);
  if (turns > 1) node.dataset.turns = `×${turns}`;
  return node;
}

function caption(figure, turn) {
  const side = figure.picked_by === figure.side ? figure.side : `picked by ${figure.picked_by}`;
  return decoration("caption", turn ? `${turn} · ${side}` : side);
}

// Copies who are in several places have a chip for each, which says who is there.
function placeChips(members) {
  const places = [...new Set(members.map((figure) => figure.place))];
  return places.filter(Boolean).map((place) => {
    const there = members.filter((figure) => figure.place === place);
    const who = there.map((figure) => splitNumber(figure.name)[1] || shortName(figure.name)).join(", ");
    return chip("", places.length > 1 ? `at ${place} (${who})` : `at ${place}`);
  });
}

function single(figure) {
  const conditions = atMost(MOST_CONDITIONS, conditionChips(figure));
  const facts = figure.numbers ? heroChips(figure.numbers) : [];
  return [
    emblem(figure, figure.done),
    element("h2", "", nameOf("name", figure.name), element("span", "health", healthText(figure))),
    healthBar(figure),
    element("p", "chips", ...placeChips([figure]), ...conditions, ...atMost(MOST_FACTS, facts), caption(figure, turnText(figure))),
  ];
}

function member(figure, label) {
  const exact = isExact(figure) ? `: ${figure.numbers.stamina}` : "";
  const tile = element("span", `member ${bandClass(figure)}`, label + exact, healthBar(figure));
  tile.classList.toggle("up", figure.acting);
  tile.classList.toggle("acted", figure.done);
  tile.dataset.name = figure.name;
  tile.setAttribute("aria-label", `${figure.name}: ${stateText(figure)}`);
  return tile;
}

function squad(members) {
  const [stem] = splitNumber(members[0].name);
  const alike = members.every((figure) => splitNumber(figure.name)[0] === stem);
  const label = (figure) => (alike ? splitNumber(figure.name)[1] || "1" : shortName(figure.name));
  const standing = members.filter((figure) => figure.band !== "Out");
  const shown = members.filter((figure, place) => place < MOST_MEMBERS || figure.acting);
  const tiles = shown.map((figure) => member(figure, label(figure)));
  if (shown.length < members.length) tiles.push(element("span", "member", `+${members.length - shown.length} more`));

  const bearers = new Map();
  for (const figure of members) {
    for (const name of figure.conditions) bearers.set(name, [...(bearers.get(name) ?? []), label(figure)]);
  }
  const conditions = [...bearers].map(([name, labels]) => {
    const who = alike ? `${shortName(stem)} ${labels.join(", ")}` : labels.join(", ");
    return chip("condition", labels.length === members.length ? name : `${name} (${who})`);
  });

  // On the track, the card shows whichever of them acts first.
  const lead = [...standing].sort((one, other) => one.ap - other.ap)[0] ?? members[0];
  const title = nameOf("name", alike ? stem : "Squad", { after: ` ×${members.length}` });
  return [
    emblem({ ...lead, name: alike ? stem : "Squad", turns_left: 0 }, isDone(members)),
    element("h2", "", title, element("span", "health", `${standing.length} up`)),
    element("div", "members", ...tiles),
    element("p", "chips", ...placeChips(members), ...atMost(MOST_CONDITIONS, conditions), caption(lead, squadTurnText(members))),
  ];
}

function isDone(members) {
  return members.some((figure) => figure.done) && members.every((figure) => figure.done || figure.band === "Out");
}

function classesOf(members) {
  const [first] = members;
  const classes = ["figure", first.role];
  if (members.length === 1 || members.every((figure) => figure.band === "Out")) classes.push(bandClass(first));
  if (members.length > 1) classes.push("squad");
  if (members.some((figure) => figure.acting)) classes.push("acting");
  if (isDone(members) || members.every((figure) => figure.held)) classes.push("done");
  return classes.join(" ");
}

const glows = new WeakMap();

// The card glows for a moment and its bar slides. Every frame costs a phone's battery, so little else moves.
function showChange(card, before, after) {
  if (before === after) return;
  const fill = card.querySelector(":scope > .bar > .fill");
  if (fill) animate(fill, [{ transform: `scaleX(${before})` }, { transform: `scaleX(${after})` }], SLIDE);
  card.dataset.change = after < before ? "worse" : "better";
  clearTimeout(glows.get(card));
  glows.set(card, setTimeout(() => delete card.dataset.change, GLOW_MS));
}

const drawn = new Map();

// A card lasts for as long as it is on the page, and is drawn again only when they change.
export function cardFor(members) {
  const [first] = members;
  const health = members.reduce((sum, figure) => sum + healthShare(figure), 0);
  const known = drawn.get(first.name);
  const card = known?.card.isConnected ? known.card : element("article", "");
  redraw(card, [members, members.map((figure) => shortName(figure.name))], () => {
    card.className = classesOf(members);
    card.dataset.name = first.name;
    card.setAttribute("aria-label", `${first.name} (${first.side})`);
    return members.length > 1 ? squad(members) : single(first);
  });
  if (known?.size === members.length) showChange(card, known.health, health);
  drawn.set(first.name, { card, health, size: members.length });
  return card;
}

export function forgetCardsNotIn(view) {
  const names = new Set(view.figures.map((figure) => figure.name));
  for (const name of drawn.keys()) {
    if (!names.has(name)) drawn.delete(name);
  }
}
