// The view from above. Colours are set here, so that the drawing and its legend cannot disagree.
const KINDS = new Map([
  ["floor", { fill: "#f5f7f9", stroke: "#8c959f" }],
  ["wall", { fill: "#6e7781", stroke: "#6e7781", legend: "wall" }],
  ["platform", { fill: "#d0d7de", stroke: "#8c959f", legend: "platform" }],
  ["hole", { fill: "#1c2128", stroke: "#1c2128", legend: "hole" }],
  ["lava", { fill: "#ff8a50", stroke: "#ff8a50", legend: "lava" }],
  ["object", { fill: "#ffffff", stroke: "#b6bec7", legend: "other object" }],
  ["relevant", { fill: "#ffd24d", stroke: "#9a6700", legend: "used on the way" }],
  ["target", { fill: "#4ac26b", stroke: "#116329", legend: "in the goal" }],
]);
const AGENT_COLOURS = ["#0969da", "#bf3989", "#8250df", "#bc4c00", "#1b7c83", "#57606a"];
const MOST_LANDMARKS = 25; // with more objects than this in the background, labels for all would hide the route
const MARGIN = 14; // pixels, as are all sizes here
const FONT_SIZE = 11;

function drawing(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// The function from the world's coordinates to pixels that fits the whole story into this size.
function projection(story, width, height) {
  const corners = story.frames[0].shapes.flatMap(([, , outline]) => outline);
  const visited = story.frames.flatMap(({ marks, poses }) => [...Object.values(marks), ...poses.filter(Boolean)]);
  const range = (axis) => [...corners, ...visited].reduce(
    ([low, high], point) => [Math.min(low, point[axis]), Math.max(high, point[axis])], [Infinity, -Infinity]);
  const [[left, right], [bottom, top]] = [range(0), range(1)];
  const scale = Math.min((width - 2 * MARGIN) / (right - left || 1), (height - 2 * MARGIN) / (top - bottom || 1));
  return ([x, y]) => [width / 2 + (x - (left + right) / 2) * scale, height / 2 - (y - (bottom + top) / 2) * scale];
}

// Each label takes the first free place around its point. One that finds none is left to the tooltip.
function placedLabels(labels, width, height) {
  const taken = [];
  return labels.flatMap(({ text, at: [x, y], colour }) => {
    const length = text.length * FONT_SIZE * 0.56;
    const places = [4, -9, 17].flatMap((down) => [[x + 9, y + down], [x - 9 - length, y + down]]);
    const isInside = ([left, base]) => left >= 0 && left + length <= width && base >= FONT_SIZE && base <= height;
    const isFree = ([left, base]) => taken.every((other) =>
      left > other.left + other.length || other.left > left + length || Math.abs(base - other.base) > FONT_SIZE);
    const place = places.find((each) => isInside(each) && isFree(each));
    if (!place) return [];
    taken.push({ left: place[0], base: place[1], length });
    const halo = { stroke: "#fff", "stroke-width": 3, "paint-order": "stroke", "pointer-events": "none" };
    return [drawing("text", { x: place[0], y: place[1], fill: colour, "font-size": FONT_SIZE, ...halo }, text)];
  });
}

// The way that one agent has come, the way that it has yet to go, and the agent itself.
function drawAgent(story, position, number, project) {
  const colour = AGENT_COLOURS[number % AGENT_COLOURS.length];
  const route = (frames) => frames.map(({ poses }) => poses[number]).filter(Boolean).map(project).join(" ");
  const line = { style: `fill: none; stroke: ${colour}`, "stroke-width": 2.5, "stroke-linejoin": "round" };
  const nodes = [
    drawing("polyline", { class: "ahead", points: route(story.frames.slice(position)), "stroke-dasharray": "2 5", opacity: 0.6, ...line }),
    drawing("polyline", { class: "route", points: route(story.frames.slice(0, position + 1)), ...line }),
  ];
  const pose = story.frames[position].poses[number];
  if (!pose) return nodes;
  const [x, y] = project(pose);
  const heading = pose[2];
  const body = heading === undefined
    ? drawing("circle", { cx: x, cy: y, r: 8 + 2 * number, style: `fill: none; stroke: ${colour}; stroke-width: 3` })
    : drawing("path", { d: "M0 -11 L8 8 L0 3 L-8 8 Z", fill: colour, stroke: "#fff", transform: `translate(${x} ${y}) rotate(${heading})` });
  body.classList.add("body");
  return [...nodes, body];
}

function kindOf(story, frame, kind, name) {
  if (kind !== "object" || !frame.objects.some((each) => each.name === name)) return kind;
  return story.targets.includes(name) ? "target" : "relevant";
}

function legendOf(story) {
  const entry = (swatch, text) => element("span", "", drawing("svg", { viewBox: "0 0 12 12" }, swatch), text);
  const used = new Set(story.frames.flatMap((frame) => [
    ...frame.shapes.map(([kind, name]) => kindOf(story, frame, kind, name)),
    ...Object.keys(frame.marks).map((name) => kindOf(story, frame, "object", name)),
  ]));
  const kinds = [...KINDS].filter(([kind, { legend }]) => legend && used.has(kind)).reverse();
  const stroke = (colour, dashes) => drawing("path", { d: "M0 6 H12", stroke: colour, "stroke-width": 3, "stroke-dasharray": dashes });
  return [
    ...story.agents.map((name, number) => entry(stroke(AGENT_COLOURS[number % AGENT_COLOURS.length], "none"), `route of ${story.labels[name]}`)),
    entry(stroke(AGENT_COLOURS[0], "2 3"), "still to go"),
    ...kinds.map(([, { fill, stroke, legend }]) => entry(drawing("rect", { x: 1, y: 1, width: 10, height: 10, fill, stroke }), legend)),
    ...(story.frames[0].pose ? [] : [element("span", "", "Estimated: straight lines between the objects handled.")]),
  ];
}

function drawMap(svg, story, position) {
  const frame = story.frames[position];
  svg.setAttribute("height", 420); // for a template whose style gives it none
  const [width, height] = [Math.max(svg.clientWidth, 100), Math.max(svg.clientHeight, 60)];
  const project = projection(story, width, height);
  const label = (name) => story.labels[name] ?? name;
  const painted = (tag, kind, name, geometry) => {
    const { fill, stroke } = KINDS.get(kind) ?? KINDS.get("object");
    const tooltip = name ? [drawing("title", {}, `${label(name)} (${name})`)] : [];
    return drawing(tag, { ...geometry, style: `fill: ${fill}; stroke: ${stroke}`, "data-name": name ?? "" }, ...tooltip);
  };
  const dot = (point, radius) => ({ cx: project(point)[0], cy: project(point)[1], r: radius });

  const isMarked = ([kind, name]) => kind === "object" && Object.hasOwn(frame.marks, name);
  const outlines = frame.shapes.toSorted((a, b) => isMarked(a) - isMarked(b)).map(([given, name, outline]) => {
    const kind = kindOf(story, frame, given, name);
    const className = kind === "target" ? "relevant target" : kind;
    return outline.length === 1
      ? painted("circle", kind, name, { class: className, ...dot(outline[0], 4) })
      : painted("polygon", kind, name, { class: className, points: outline.map(project).join(" "), "fill-opacity": given === "object" ? 0.7 : 1 });
  });
  // The goal's objects come last, so that they are drawn over the others.
  const marks = Object.entries(frame.marks).sort(([a], [b]) => story.targets.includes(a) - story.targets.includes(b));
  const dots = marks.map(([name, point]) => painted("circle", kindOf(story, frame, "object", name), name, { class: "mark", ...dot(point, 4.5) }));

  const topLeft = (outline) => [0, 1].map((axis) => Math.min(...outline.map((point) => project(point)[axis])));
  const rooms = frame.shapes.filter(([kind, name]) => kind === "floor" && name);
  const others = frame.shapes.filter((shape) => shape[0] === "object" && shape[1] && !isMarked(shape));
  const onePointOfEachNoun = new Map(others.filter(([, , outline]) => outline.length === 1).map((shape) => [label(shape[1]), shape]));
  const landmarks = others.length <= MOST_LANDMARKS ? others : [...onePointOfEachNoun.values()];
  const centre = (outline) => [0, 1].map((axis) => outline.reduce((sum, point) => sum + point[axis], 0) / outline.length);
  const distinctMarks = new Map(marks.toReversed().map(([name, point]) => [`${label(name)} ${point}`, [name, point]]));
  const labels = [
    ...rooms.map(([, name, outline]) => ({ text: label(name), at: [topLeft(outline)[0] - 5, topLeft(outline)[1] + 9], colour: "#59636e" })),
    ...[...distinctMarks.values()].map(([name, point]) => ({ text: label(name), at: project(point), colour: "#1c2128" })),
    ...landmarks.map(([, name, outline]) => ({ text: label(name), at: project(centre(outline)), colour: "#8c959f" })),
  ];
  const agents = story.agents.flatMap((_, number) => drawAgent(story, position, number, project));
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.replaceChildren(...outlines, ...agents, ...dots, ...placedLabels(labels, width, height));
}
