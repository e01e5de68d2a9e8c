// Finding rows: filtering, sorting and paging a sweep's table, and leading to its rows from the figures.

// A number as people type it, such as `1,000,000`, `10^6`, `1e6` or `-1/2`, as a plain numeral. Null if it is none.
function numeralOf(text) {
  const plain = /^-?\d{1,3}([, _]\d{3})+(\.\d+)?$/.test(text) ? text.replace(/[, _]/g, "") : text;
  const [, base, exponent] = plain.match(/^(\d+)(?:\^|\*\*)(\d{1,2})$/) ?? [];
  if (base) return String(BigInt(base) ** BigInt(exponent));
  const [, above, below] = plain.match(/^(-?\d+)\/([1-9]\d*)$/) ?? [];
  if (below) return String(above / below);
  return /^-?(\d+\.?\d*|\.\d+)(e-?\d{1,2})?$/i.test(plain) ? plain : null;
}

// A filter has a `test` for entries. One for numbers also has `from`, a BigInt that no match is less than.
// Takes `5`, `>5`, `<=5`, `!=5` and `3..7`. Null for anything else.
function numberFilter(text) {
  const [, operator, operand] = text.match(/^(<=|>=|!=|==?|<|>|)\s*(.*)$/);
  const bounds = operand.split("..").map((part) => numeralOf(part.trim()));
  if (bounds.includes(null) || bounds.length > (operator === "" ? 2 : 1)) return null;
  const [least, most = least] = bounds;
  const signs = {"<": [-1], "<=": [-1, 0], ">": [1], ">=": [0, 1], "!=": [-1, 1]}[operator];
  const matches = signs ? (entry) => signs.includes(Math.sign(compareNumbers(entry, least)))
                        : (entry) => compareNumbers(entry, least) >= 0 && compareNumbers(entry, most) <= 0;
  const from = signs?.includes(-1) ? 0n : BigInt(/^-?\d+$/.test(least) ? least : Math.floor(least));
  return {test: (entry) => entry !== "" && matches(entry), from};
}

// Without what people vary when they type a word, a cell or a shape: `Draw`, `(4, 4)`, `8 x 8`.
function looseText(text) {
  return text.toLowerCase().replace(/[()[\]{}"']/g, "").replaceAll("\u00d7", "x")
    .replace(/(?<=\d)\s*([,x])\s*(?=\d)/g, "$1").trim();
}

// Text that is some row's whole entry matches only that, and other text any entry that contains it, though never
// a part of a number. `=` asks for the whole entry, and `!=` for the others. Null for a comparison.
function textFilter(text, entries) {
  const [, operator, operand] = entries.has(text) ? [text, "", text] : text.match(/^(!=|==?|)\s*(.*)$/);
  if (operator === "" && !entries.has(text) && /^[<>]=?\s*\d/.test(text)) return null;
  const loose = looseText(operand);
  const equals = (entry) => (entries.has(operand) ? entry === operand : looseText(entry) === loose);
  if (operator === "!=") return {test: (entry) => !equals(entry)};
  if (operator !== "" || [...entries].some(equals)) return {test: equals};
  const within = new RegExp((/^\d/.test(loose) ? "(?<!\\d)" : "") + loose.replace(/[^\w\s]/g, "\\$&") +
                            (/\d$/.test(loose) ? "(?!\\d)" : ""));
  return {test: (entry) => within.test(looseText(entry))};
}

// Whether one member of a class passes all filters. In member (i, j), a column is `least + i * perI + j * perJ`.
// At most one column has a step in j. So from the least i that the others allow, its remainders by that step
// repeat, while a larger i only overshoots. The few further tries get past `>` and `!=`.
function hasMember(columns) {
  const stepsTo = (from, value, step) => (step > 0n && from > value ? (from - value + step - 1n) / step : 0n);
  const largest = (numbers) => numbers.reduce((a, b) => (a > b ? a : b), 0n);
  const firstI = largest(columns.map(({from, least, perI, perJ}) => (perJ > 0n ? 0n : stepsTo(from, least, perI))));
  const lastI = firstI + 2n * largest(columns.map(({perJ}) => perJ)) + 2n;
  for (let i = firstI; i <= lastI; ++i) {
    const firstJ = largest(columns.map(({from, least, perI, perJ}) => stepsTo(from, least + i * perI, perJ)));
    for (const j of [firstJ, firstJ + 1n]) {
      if (columns.every(({test, least, perI, perJ}) => test(String(least + i * perI + j * perJ)))) return true;
    }
  }
  return false;
}

// Exact also beyond 2^53.
function compareNumbers(a, b) {
  const rough = Number(a) - Number(b);
  const huge = rough === 0 && Math.abs(a) > Number.MAX_SAFE_INTEGER && /^-?\d+$/.test(a) && /^-?\d+$/.test(b);
  return huge ? Number(BigInt(a) - BigInt(b)) : rough;
}

class RowBrowser {
  #all;
  #chosen;
  #first = 0;
  #unread = [];
  #order = {column: -1, sign: 1};

  constructor(holder) {
    this.source = holder.querySelector("template");
    this.step = Number(this.source.dataset.step);
    this.range = holder.querySelector(".range");
    this.table = holder.querySelector("table");
    this.heads = [...this.table.tHead.rows[0].cells];
    this.names = this.heads.map((head) => head.textContent);
    this.numeric = this.heads.map((head) => head.classList.contains("n"));
    this.stepped = this.heads.map((head) => "stepped" in head.dataset);
    if (this.source.dataset.rows > 1) this.#addControls();
  }

  // Split at the first need, so that a full page opens quickly.
  get all() {
    return (this.#all ??= this.source.content.textContent.split("\n").slice(0, -1).map((line) => line.split("\t")));
  }

  #addControls() {
    const filterRow = this.table.tHead.insertRow();
    filterRow.className = "filters";
    this.filters = this.heads.map((head, column) => {
      const sorter = create("button", {className: "sort", textContent: this.names[column]});
      sorter.onclick = () => this.#sortBy(column);
      head.replaceChildren(sorter);
      const filter = create("input", {
        size: 1, placeholder: "filter", autocomplete: "off", ariaLabel: `Filter by ${this.names[column]}`,
        title: this.numeric[column] ? "Such as 5, >5, !=5 or 3..7" : "Text to look for, or !=text",
      });
      filter.oninput = () => this.#choose();
      filterRow.insertCell().append(filter);
      return filter;
    });
    this.back = create("button", {className: "earlier", textContent: "\u2190", ariaLabel: "Earlier rows"});
    this.next = create("button", {className: "later", textContent: "\u2192", ariaLabel: "Later rows"});
    this.back.onclick = () => this.#turn(-this.step);
    this.next.onclick = () => this.#turn(this.step);
    this.back.ariaDisabled = true;
    this.range.ariaLive = "polite";
    if (this.source.dataset.rows > this.step) this.range.before(this.back, this.next);
  }

  #sortBy(column) {
    this.#order = {column, sign: this.#order.column === column ? -this.#order.sign : 1};
    for (const head of this.heads) head.removeAttribute("aria-sort");
    this.heads[column].ariaSort = this.#order.sign > 0 ? "ascending" : "descending";
    this.#choose();
  }

  #passes(row, filters) {
    const step = (column, suffix) => BigInt(row[this.names.indexOf(this.names[column] + suffix)] ?? 0);
    const ofMembers = filters.filter(({column}) => this.stepped[column]).map((filter) => ({
      ...filter, least: BigInt(row[filter.column]),
      perI: step(filter.column, "_per_i"), perJ: step(filter.column, "_per_j"),
    }));
    return filters.every(({column, test}) => this.stepped[column] || test(row[column])) &&
      (ofMembers.length === 0 || hasMember(ofMembers));
  }

  #choose() {
    const filters = [];
    this.#unread = [];
    this.filters.forEach((input, column) => {
      const text = input.value.trim();
      const filter = text && (this.numeric[column] ? numberFilter(text)
                                                   : textFilter(text, new Set(this.all.map((row) => row[column]))));
      input.ariaInvalid = filter === null;
      if (filter === null) this.#unread.push(`Cannot read ${this.names[column]}: ${text}. ${input.title}.`);
      if (filter) filters.push({...filter, column});
    });
    const rows = this.#unread.length > 0 ? [] : this.all.filter((row) => this.#passes(row, filters));
    const {column, sign} = this.#order;
    if (column >= 0) {
      const compare = this.numeric[column] ? compareNumbers : new Intl.Collator("en", {numeric: true}).compare;
      const blanksLast = (a, b) => (a === "") - (b === "") || sign * compare(a, b);
      rows.sort((a, b) => blanksLast(a[column], b[column]));
    }
    this.#chosen = rows;
    this.#first = 0;
    this.#turn(0);
  }

  #turn(distance) {
    const rows = this.#chosen ?? this.all;
    const first = this.#first + distance;
    if (first < 0 || (first > 0 && first >= rows.length)) return;
    this.#first = first;
    const shown = rows.slice(first, first + this.step);
    this.table.tBodies[0].replaceChildren(...shown.map((row) => {
      const line = create("tr", {});
      line.append(...row.map((textContent, i) => create("td", {textContent, className: this.numeric[i] ? "n" : ""})));
      return line;
    }));
    this.back.ariaDisabled = first === 0;
    this.next.ariaDisabled = first + this.step >= rows.length;
    const count = (number) => number.toLocaleString("en");
    const filters = this.filters.flatMap(({value}, i) => (value.trim() ? [`${this.names[i]}: ${value.trim()}`] : []));
    this.range.textContent = this.#unread.join(" ") ||
      (rows.length ? `Rows ${count(first + 1)} to ${count(first + shown.length)} of ${count(rows.length)}` : "No rows") +
      (filters.length ? ` with ${filters.join(", ")}, among ${count(this.all.length)}` : "");
  }
}

// The cell under the pointer, if it shows a row. `data-spots` has a cell's size, then x, y and row of each cell.
function spotAt(svg, event) {
  const numbers = (svg.spots ??= svg.dataset.spots.split(" ").map(Number));
  const [width, height] = numbers;
  const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  let nearest = null;
  let least = Infinity;
  for (let i = 2; i < numbers.length; i += 3) {
    const [across, down] = [Math.abs(numbers[i] - pointer.x), Math.abs(numbers[i + 1] - pointer.y)];
    if (across > width / 2 || down > height / 2 || Math.hypot(across, down) >= least) continue;
    least = Math.hypot(across, down);
    nearest = {x: numbers[i], y: numbers[i + 1], row: numbers[i + 2], width, height};
  }
  return nearest;
}

function showRow(figure, spot, browser) {
  document.querySelectorAll(".entries, .chosen").forEach((old) => old.remove());
  const frame = document.createElementNS("http://www.w3.org/2000/svg", "rect");
  const box = {class: "chosen", x: spot.x - spot.width / 2, y: spot.y - spot.height / 2, rx: 3,
               width: spot.width, height: spot.height, fill: "none"};
  for (const [name, value] of Object.entries(box)) frame.setAttribute(name, value);
  figure.querySelector("svg").append(frame);
  const row = browser?.all[spot.row];
  const list = create("dl", {className: "entries", role: "status"});
  if (!row) list.append("The page is too full to hold this row.");
  row?.forEach((entry, i) => {
    if (entry !== "") list.append(create("dt", {textContent: browser.names[i]}), create("dd", {textContent: entry}));
  });
  if (row && browser.stepped.includes(true))
    list.prepend(create("dt", {textContent: "class"}), create("dd", {textContent: "Its least member is:"}));
  figure.append(list);
}

function goToMap(map) {
  const folder = map.closest("details");
  if (folder) folder.open = true;
  map.tabIndex = -1;
  map.focus({preventScroll: true});
  map.scrollIntoView({block: "center"});
}

function linkFigures(section, browser) {
  const pictures = section.querySelectorAll("svg[data-spots]");
  for (const svg of pictures) {
    const figure = svg.closest("figure");
    svg.onpointermove = (event) => svg.classList.toggle("pointing", spotAt(svg, event) !== null);
    svg.onclick = (event) => {
      const spot = spotAt(svg, event);
      if (!spot) return;
      const map = figure.classList.contains("overview") &&
        section.querySelector(`figure[data-row="${spot.row}"]:not(.claim figure)`);
      map ? goToMap(map) : showRow(figure, spot, browser);
    };
  }
  return pictures.length;
}

let linked = 0;
for (const section of document.querySelectorAll("section")) {
  const holder = section.querySelector(".rows:has(template)");
  linked += linkFigures(section, holder && new RowBrowser(holder));
}
if (linked > 0) {
  const textContent = "Click a cell of a figure for its row, or a box of an overview for its map.";
  document.querySelector("section").before(create("p", {className: "note hint", textContent}));
}
