// Names come from users' files, so they only ever enter the page as text nodes.
const byId = (id) => document.getElementById(id);
const stories = JSON.parse(byId("data").textContent);
let story;
let position = 0;

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function drawing(tag, attributes, title) {
  const node = document.createElementNS(byId("floor").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  if (title) node.appendChild(drawing("title", {})).textContent = title;
  return node;
}

function drawRooms(frame) {
  const rooms = new Map(frame.rooms.map((name) => [name, element("div", "room", element("b", "", name))]));
  const things = new Map();
  for (const { name, tags, changed } of frame.objects) {
    const className = `thing ${name === "agent" ? "agent" : changed ? "changed" : ""}`;
    things.set(name, element("div", className, name, element("small", "", tags.join(", ")), element("div", "")));
  }
  for (const { name, holder, room } of frame.objects) {
    const thing = things.get(name);
    if (holder && !thing.contains(things.get(holder))) {
      things.get(holder).lastChild.append(thing);
      continue;
    }
    if (!rooms.has(room)) rooms.set(room, element("div", "room", element("b", "", frame.rooms.length ? "elsewhere" : "")));
    rooms.get(room).append(thing);
    if (name === "agent") rooms.get(room).classList.add("here");
  }
  byId("rooms").replaceChildren(...rooms.values());
}

function drawFloor(frame) {
  byId("floor").style.display = frame.pose ? "" : "none";
  if (!frame.pose) return;
  const shapes = story.frames.slice(0, position + 1).findLast((each) => each.shapes).shapes;
  const points = (list) => list.map(([x, y]) => `${x},${-y}`).join(" ");
  const corners = story.frames[0].shapes.flatMap(([, , outline]) => outline);
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => -y)];
  const [left, top] = [Math.min(...xs) - 0.2, Math.min(...ys) - 0.2];
  const relevant = new Set(frame.objects.map(({ name }) => name));
  const poses = story.frames.map(({ pose }) => pose);
  const [x, y, heading] = frame.pose;
  byId("floor").setAttribute("viewBox", `${left} ${top} ${Math.max(...xs) - left + 0.2} ${Math.max(...ys) - top + 0.2}`);
  byId("floor").replaceChildren(
    ...shapes.map(([kind, name, outline]) =>
      drawing("polygon", { class: kind === "object" && relevant.has(name) ? "relevant" : kind, points: points(outline) }, name)),
    drawing("polyline", { class: "ahead", points: points(poses.slice(position)) }),
    drawing("polyline", { id: "path", points: points(poses.slice(0, position + 1)) }),
    drawing("path", { class: "body", d: "M0 -.3 L.2 .2 L0 .08 L-.2 .2 Z", transform: `translate(${x} ${-y}) rotate(${heading})` }),
  );
}

function show(step) {
  const last = story.frames.length - 1;
  position = Math.max(0, Math.min(last, step));
  const frame = story.frames[position];
  const line = (className, sign, text) => element("li", className, `${sign} `, element("code", "", text));
  const changes = [...frame.added.map((fact) => line("added", "+", fact)), ...frame.removed.map((fact) => line("removed", "−", fact))];
  drawRooms(frame);
  drawFloor(frame);
  byId("changes").replaceChildren(...(changes.length ? changes : [element("li", "faint", "No facts changed.")]));
  byId("parts").replaceChildren(...frame.goal.map(([text, met]) => line(met ? "met" : "faint", met ? "✓" : "○", text)));
  byId("slider").value = position;
  byId("counter").textContent = `Step ${position} of ${last}`;
  byId("previous").disabled = position === 0;
  byId("next").disabled = position === last;
  const steps = byId("steps");
  [...steps.children].forEach((item, index) => item.classList.toggle("current", index === position));
  steps.scrollTop = steps.children[position].offsetTop - steps.clientHeight / 2;
}

function open(index) {
  story = stories[index];
  byId("title").textContent = story.title;
  byId("goal").textContent = story.goal;
  byId("slider").max = story.frames.length - 1;
  byId("steps").replaceChildren(...story.frames.map((frame, step) => {
    const item = step ? element("li", "", `${step}. ${frame.sentence}`, element("code", "", frame.action)) : element("li", "", "Start");
    item.onclick = () => show(step);
    return item;
  }));
  show(0);
}

if (stories.length) {
  byId("story").append(...stories.map(({ name, title }, index) => new Option(`${name}: ${title}`, index)));
  byId("story").onchange = (event) => open(Number(event.target.value));
  byId("previous").onclick = () => show(position - 1);
  byId("next").onclick = () => show(position + 1);
  byId("slider").oninput = (event) => show(Number(event.target.value));
  document.onkeydown = ({ key, target }) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (move && !["slider", "story"].includes(target.id)) show(position + move);
  };
  open(0);
}
