// Steps through stories. Names come from users' files, so they only ever enter the page as text nodes.
// The address holds what is shown, as #demo=ID&step=N, so that Back, a reload and a link all lead to the same place.

// A user's template may leave out any panel. What would go into it is then drawn off the page.
const byId = (id) => document.getElementById(id) ?? document.createElement("div");
const stories = JSON.parse(byId("data").textContent);
let story;
let position = 0;
let rows = []; // of the list of steps: each has its node, and the first and last step that it stands for

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function titled(node, title) {
  node.title = title;
  return node;
}

// Scrolls the panel no further than it takes to show the node, and never scrolls the page.
function reveal(panel, node) {
  const [outer, inner] = [panel.getBoundingClientRect(), node.getBoundingClientRect()];
  if (inner.top < outer.top) panel.scrollTop -= outer.top - inner.top + 2;
  else if (inner.bottom > outer.bottom) panel.scrollTop += Math.min(inner.bottom - outer.bottom + 2, inner.top - outer.top);
}

{% include "rooms.js" %}

{% include "map.js" %}

function drawNote([kind, text]) {
  return element("div", `note ${kind}`, element("b", "", kind), " ", text ?? "");
}

// Why the step fails, whether it was inserted, and which parts of the goal it meets.
function notesOf(step) {
  const { notes, goal } = story.frames[step];
  const met = story.parts.flatMap((part, index) => (step && part.step === step ? [["meets", goal[index][0]]] : []));
  return [...notes, ...met];
}

function drawChanges(frame) {
  const line = (kind, ...content) => element("li", kind, kind === "added" ? "+ " : "− ", ...content);
  const lines = frame.changes.map(([kind, words, facts]) =>
    line(kind, kind === "added" ? words : element("s", "", words), " ", element("code", "", facts.join(", "))));
  const said = new Set(frame.changes.flatMap(([, , facts]) => facts));
  const others = ["added", "removed"].flatMap((kind) => frame[kind].filter((fact) => !said.has(fact)).map((fact) => line(kind, fact)));
  if (others.length) {
    const details = element("details", "", element("summary", "", `${others.length} about other objects`), element("ul", "", ...others));
    details.open = !lines.length;
    lines.push(element("li", "", details));
  }
  byId("changes").replaceChildren(...(lines.length ? lines : [element("li", "faint", "No facts changed.")]));
}

function drawGoal(frame) {
  const when = (step) => (step ? `step ${step}` : "from the start");
  const lines = story.parts.map(({ stage, step, witnesses }, index) => {
    const [words, isMet] = frame.goal[index];
    const then = index && stage > story.parts[index - 1].stage ? "Then: " : "";
    const link = step === null ? element("span", "failed", "not met") : element("button", "", when(step));
    if (step !== null) link.onclick = () => go(step);
    const by = witnesses.map(([names, step]) => `${names} (${when(step)})`).join(", ");
    return element("li", isMet ? "met" : "", isMet ? "✓ " : "○ ", then, words, ": ", link, element("small", "", by));
  });
  byId("parts").replaceChildren(...(lines.length ? lines : [element("li", "faint", "Nothing is asked.")]));
}

// A run of steps with the same action and the same notes shares one row.
function listSteps() {
  const omittedAfter = (step) => story.omitted.filter(({ after }) => after === step);
  const look = (step) => JSON.stringify([story.frames[step].sentence, story.frames[step].action, notesOf(step)]);
  rows = [];
  story.frames.forEach((_, step) => {
    if (step && look(step) === look(step - 1) && !omittedAfter(step - 1).length) rows.at(-1).last = step;
    else rows.push({ first: step, last: step });
  });
  byId("steps").replaceChildren(...rows.flatMap((row) => {
    const { first, last } = row;
    const { sentence, action } = story.frames[first];
    const text = first === last ? `${first}. ${sentence}` : `${first}–${last}. ${sentence} ×${last - first + 1}`;
    row.node = first
      ? element("li", "", text, titled(element("code", "", action), action), ...notesOf(first).map(drawNote))
      : element("li", "", "Start");
    row.node.onclick = () => go(last, { scrollList: false });
    const omitted = omittedAfter(last).map(({ action, note }) => element("li", "omitted", element("code", "", action), drawNote(note)));
    return [row.node, ...omitted];
  }));
}

function drawNearMiss({ mutation, actions, failed_step, reason }) {
  const steps = actions.map((action, index) => element("li", index + 1 === failed_step ? "failed" : "", element("code", "", action)));
  return element("details", "", element("summary", "", element("b", "", mutation), `: fails at ${reason}`), element("ol", "", ...steps));
}

function listRemarks() {
  const section = (id, heading, count, ...content) =>
    (count ? [Object.assign(element("section", "", element("h2", "", heading), ...content), { id })] : []);
  const list = (texts) => element("ol", "", ...texts.map((text) => element("li", "", text)));
  const { assumptions, near_misses, passed_over } = story;
  byId("remarks").replaceChildren(
    ...section("near-misses", "Near misses", near_misses.length, ...near_misses.map(drawNearMiss)),
    ...section("assumptions", "Assumed", assumptions.length, list(assumptions)),
    ...section("passed-over", "Passed over as no step", passed_over.length, list(passed_over)),
  );
}

function show(step, { scrollList = true } = {}) {
  const last = story.frames.length - 1;
  position = Math.max(0, Math.min(last, step));
  const frame = story.frames[position];
  const heading = element("b", "", position ? `${position}. ${frame.sentence}` : "Start");
  byId("caption").replaceChildren(heading, element("code", "", frame.action ?? "before any step"), ...notesOf(position).map(drawNote));
  byId("slider").value = position;
  byId("counter").textContent = `Step ${position} of ${last}`;
  byId("previous").disabled = position === 0;
  byId("next").disabled = position === last;
  drawChanges(frame);
  drawGoal(frame);
  drawRooms(byId("rooms"), story, frame);
  if (frame.shapes) drawMap(byId("floor"), story, position);
  const current = rows.find((row) => position <= row.last);
  for (const row of rows) row.node.classList.toggle("current", row === current);
  if (scrollList) reveal(byId("steps"), current.node);
}

function openStory(chosen) {
  story = chosen;
  // A frame leaves out whatever is as in the frame before it.
  story.frames.forEach((frame, step) => { story.frames[step] = { ...story.frames[step - 1], ...frame }; });
  const count = story.assumptions.length;
  const hasMap = Boolean(story.frames[0].shapes);
  byId("title").textContent = story.title;
  byId("summary").textContent = story.summary + (count ? ` It rests on ${count} assumption${count > 1 ? "s" : ""}.` : "");
  byId("summary").className = story.passed ? "faint" : "failed";
  byId("goal").textContent = story.goal_as_typed;
  byId("slider").max = story.frames.length - 1;
  byId("map").hidden = !hasMap;
  byId("floor").style.display = hasMap ? "" : "none";
  byId("legend").replaceChildren(...(hasMap ? legendOf(story) : []));
  listSteps();
  listRemarks();
}

function addressWith(changes) {
  const fields = new URLSearchParams(location.hash.slice(1));
  for (const [key, value] of Object.entries(changes)) fields.set(key, value);
  return `#${fields}`;
}

// A step replaces the address and a demonstration adds one, so Back leads to the demonstration before.
function go(step, options) {
  show(step, options);
  history.replaceState(null, "", addressWith({ step: position }));
}

function followAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const index = Math.max(0, stories.findIndex(({ name }) => name === fields.get("demo")));
  const step = Number.parseInt(fields.get("step"), 10);
  if (stories[index] !== story) openStory(stories[index]);
  byId("story").value = index;
  show(Number.isNaN(step) ? story.opens_at : step);
}

function onKey(event) {
  const step = { ArrowLeft: position - 1, ArrowRight: position + 1, Home: 0, End: story.frames.length - 1 }[event.key];
  if (step === undefined || event.altKey || event.ctrlKey || event.metaKey || byId("player").hidden) return;
  event.preventDefault(); // or the list of demonstrations and the slider would act on the key too
  go(step);
}

if (stories.length) {
  byId("story").append(...stories.map(({ name, title }, index) => new Option(`${name}: ${title}`, index)));
  byId("story").onchange = (event) => {
    location.hash = addressWith({ demo: stories[event.target.value].name, step: 0 });
    followAddress();
  };
  byId("previous").onclick = () => go(position - 1);
  byId("next").onclick = () => go(position + 1);
  // Browsers limit how often the address may change, so it follows the slider only when that is let go.
  byId("slider").oninput = (event) => show(Number(event.target.value));
  byId("slider").onchange = () => go(position);
  addEventListener("keydown", onKey);
  addEventListener("hashchange", followAddress);
  addEventListener("resize", () => show(position));
  followAddress();
}
