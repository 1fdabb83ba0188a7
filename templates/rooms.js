// The rooms as boxes, with each object inside whatever it is on, in or carried by.

function nameplate(story, name) {
  const label = story.labels[name];
  return label === name ? [label] : [label, " ", titled(element("small", "id", element("bdi", "", name)), name)];
}

function drawThing(story, { name, tags, changed }) {
  const thing = element("div", "thing", ...nameplate(story, name), ...tags.map((tag) => element("small", "tag", tag)));
  thing.dataset.name = name;
  thing.classList.toggle("agent", story.agents.includes(name));
  thing.classList.toggle("changed", changed);
  if (Object.hasOwn(story.guesses, name)) {
    const numbers = story.guesses[name].map((text) => story.assumptions.indexOf(text) + 1).filter(Boolean);
    thing.classList.add("guessed");
    thing.append(titled(element("small", "tag guess", `assumed ${numbers.join(", ")}`), story.guesses[name].join("\n")));
  }
  thing.append(element("div", "")); // for what it holds
  return thing;
}

// A room gets a box only if something is drawn in it at some step. The other rooms are listed in one line.
function drawRooms(panel, story, frame) {
  const used = new Set(story.frames.flatMap(({ objects }) => objects.filter(({ holder }) => !holder).map(({ room }) => room)));
  const box = (...heading) => element("div", "room", element("b", "", ...heading));
  const rooms = new Map(frame.rooms.filter((name) => used.has(name)).map((name) => [name, box(...nameplate(story, name))]));
  const things = new Map(frame.objects.map((each) => [each.name, drawThing(story, each)]));
  for (const { name, holder, room } of frame.objects) {
    const thing = things.get(name);
    if (holder && !thing.contains(things.get(holder))) {
      things.get(holder).lastChild.append(thing);
      continue;
    }
    if (!rooms.has(room)) rooms.set(room, box(frame.rooms.length ? "elsewhere" : ""));
    rooms.get(room).append(thing);
    if (story.agents.includes(name)) rooms.get(room).classList.add("here");
  }
  const unused = frame.rooms.filter((name) => !rooms.has(name)).map((name) => element("span", "room", story.labels[name]));
  const others = unused.flatMap((room, index) => [index ? ", " : "Other rooms: ", room]);
  panel.replaceChildren(...rooms.values(), element("p", "faint", ...others));
  reveal(panel, panel.querySelector(".thing.changed") ?? panel.querySelector(".thing.agent"));
}
