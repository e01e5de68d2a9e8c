// Adds the controls. The page reads as well without them.
"use strict";

function create(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function addThemeSwitch() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const button = create("button", {id: "theme"});
  const relabel = () => (button.textContent = isDark() ? "Light theme" : "Dark theme");
  button.onclick = () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    relabel();
  };
  system.onchange = relabel;
  relabel();
  document.querySelector("nav")?.append(button);
}

// Away from the page's style sheet a figure is black on white, and shows its title and legend.
function saveFigure(figure) {
  const svg = figure.querySelector("svg").cloneNode(true);
  const [, , width, height] = svg.dataset.savedBox.split(" ");
  svg.querySelector(".chosen")?.remove();
  svg.querySelector(".frame").removeAttribute("display");
  svg.setAttribute("width", width);
  svg.setAttribute("height", height);
  svg.setAttribute("viewBox", svg.dataset.savedBox);
  const file = new Blob([new XMLSerializer().serializeToString(svg)], {type: "image/svg+xml"});
  const name = svg.getAttribute("aria-label").replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 80);
  const link = create("a", {href: URL.createObjectURL(file), download: `${name}.svg`});
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function addSaveButton(figure) {
  const button = create("button", {className: "save", textContent: "SVG", title: "Save this figure as SVG"});
  button.onclick = () => saveFigure(figure);
  figure.querySelector("figcaption").prepend(button);
}

// A figure shrinks to fit, so that all of it shows. One that has shrunk offers its full size, with scroll bars.
const shrinking = new ResizeObserver((entries) => {
  for (const {target: svg, contentRect} of entries) {
    const figure = svg.closest("figure");
    if (contentRect.width === 0 || contentRect.width > 0.9 * svg.width.baseVal.value) continue;
    shrinking.unobserve(svg);
    const button = create("button", {className: "zoom", textContent: "Enlarge"});
    button.onclick = () => (button.textContent = figure.classList.toggle("enlarged") ? "Fit" : "Enlarge");
    requestAnimationFrame(() => figure.querySelector(".save").after(button));
  }
});

// Paper does not scroll, and narrow columns would break words and numbers. So a table is printed in bands of
// columns that fit, with its rows numbered if there are several. Widths are in letters.
function bandsOf(table) {
  const [paperWidth, widestColumn, padding] = [108, 30, 2];
  const rows = [...table.rows].filter((row) => !row.classList.contains("filters"));
  const groups = [];
  let room = 0;
  for (let column = 0; column < rows[0].cells.length; ++column) {
    const longest = Math.max(...rows.map((row) => row.cells[column].textContent.length));
    const width = padding + Math.min(widestColumn, longest);
    if (width > room) (room = paperWidth), groups.push([]);
    room -= width;
    groups.at(-1).push(column);
  }
  return groups.map((columns) => {
    const band = create("table", {className: "band"});
    const parts = [band.createTHead(), band.createTBody()];
    rows.forEach((row, number) => {
      const line = parts[Math.min(number, 1)].insertRow();
      if (groups.length > 1) line.append(create("th", {className: "n", textContent: number || "#"}));
      for (const {tagName, className, textContent} of columns.map((column) => row.cells[column]))
        line.append(create(tagName, {textContent, className: textContent.length > widestColumn ? "long" : className}));
    });
    return band;
  });
}

// What is folded away on the screen is printed, and so are all columns.
function prepareForPrinting() {
  let opened = [];
  let bands = [];
  const restore = () => {
    for (const details of opened) details.open = false;
    for (const band of bands) band.remove();
    [opened, bands] = [[], []];
  };
  addEventListener("beforeprint", () => {
    restore();
    opened = [...document.querySelectorAll("details:not([open])")];
    for (const details of opened) details.open = true;
    bands = [...document.querySelectorAll("table")].flatMap((table) => {
      const own = bandsOf(table);
      table.after(...own);
      return own;
    });
  });
  addEventListener("afterprint", restore);
}

function addStepper(figure) {
  const steps = [...figure.querySelectorAll(".step")];
  if (steps.length < 2) return;
  const last = steps.length - 1;
  const back = create("button", {className: "back", textContent: "\u2190", ariaLabel: "Previous move"});
  const next = create("button", {className: "next", textContent: "\u2192", ariaLabel: "Next move"});
  const slider = create("input", {type: "range", min: 0, max: last, autocomplete: "off", ariaLabel: "Move"});
  const status = create("output", {});
  const show = (move) => {
    if (move < 0 || move > last) return;
    steps.forEach((step, i) => step.setAttribute("display", i <= move ? "inline" : "none"));
    slider.value = move;
    // A button that is truly disabled would lose the focus.
    back.ariaDisabled = move === 0;
    next.ariaDisabled = move === last;
    status.textContent = `${move}/${last}: ${steps[move].querySelector("title").textContent}`;
  };
  back.onclick = () => show(slider.valueAsNumber - 1);
  next.onclick = () => show(slider.valueAsNumber + 1);
  slider.oninput = () => show(slider.valueAsNumber);
  figure.tabIndex = 0;
  figure.onkeydown = (event) => {
    const now = slider.valueAsNumber;
    const move = {ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: last}[event.key];
    if (move === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(move);
  };
  show(last);
  const stepper = create("div", {className: "stepper"});
  stepper.append(back, slider, next, status);
  figure.append(stepper);
}

addThemeSwitch();
prepareForPrinting();
for (const figure of document.querySelectorAll("figure")) {
  addSaveButton(figure);
  addStepper(figure);
  shrinking.observe(figure.querySelector("svg"));
}
