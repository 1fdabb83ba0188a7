// Filters a data set's sample, and shows either the overview or the demonstration that the address names.
// The filters are in the address too. This script shares nothing else with steps.js.
{
  const find = (selector) => document.querySelector(selector);
  const records = [...document.querySelectorAll("#records tbody tr")];
  const filters = [...document.querySelectorAll("#filters [name]")];

  const filtersAnd = (more) => {
    const chosen = filters.filter(({ value }) => value).map(({ name, value }) => [name, value]);
    return `#${new URLSearchParams([...chosen, ...more])}`;
  };

  const passes = (record, { name, value }) => {
    if (name !== "search") return !value || record.dataset[name] === value;
    return value.toLowerCase().split(/\s+/).every((word) => record.textContent.toLowerCase().includes(word));
  };

  const applyFilters = () => {
    records.forEach((record, index) => {
      record.hidden = !filters.every((filter) => passes(record, filter));
      record.querySelector("a").href = filtersAnd([["demo", record.dataset.id]]);
      find("#story").options[index]?.toggleAttribute("hidden", record.hidden);
    });
    find("#matches").textContent = `${records.filter(({ hidden }) => !hidden).length} of ${records.length} match`;
    find("#back").href = filtersAnd([]);
  };

  const follow = () => {
    const fields = new URLSearchParams(location.hash.slice(1));
    const id = fields.get("demo");
    const isListed = records.some(({ dataset }) => dataset.id === id);
    for (const filter of filters) {
      filter.value = fields.get(filter.name) ?? "";
      if (filter.selectedIndex === -1) filter.value = "";
    }
    find("#overview").hidden = isListed;
    find("#player").hidden = !isListed;
    find("#missing").hidden = id === null || isListed;
    find("#missing").textContent = `This page has no demonstration ${id}.`;
    applyFilters();
  };

  find("#filters").oninput = () => {
    applyFilters();
    history.replaceState(null, "", filtersAnd([]));
  };
  // This listener comes before that of steps.js, which needs the player to be visible in order to measure it.
  addEventListener("hashchange", follow);
  addEventListener("DOMContentLoaded", follow);
}
