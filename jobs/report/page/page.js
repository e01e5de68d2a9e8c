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
  document.querySelector("nav").append(button);
}

// Away from the page's style sheet a figure is black on white, and shows its title and legend.
function saveFigure(figure) {
  const svg = figure.querySelector("svg").cloneNode(true);
  const [, , width, height] = svg.dataset.savedBox.split(" ");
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

function addStepper(figure) {
  const steps = [...figure.querySelectorAll(".step")];
  if (steps.length < 2) return;
  const last = steps.length - 1;
  const back = create("button", {className: "back", textContent: "\u2190", ariaLabel: "Previous move"});
  const next = create("button", {className: "next", textContent: "\u2192", ariaLabel: "Next move"});
  const slider = create("input", {type: "range", min: 0, max: last, ariaLabel: "Move"});
  const status = create("output", {});
  const show = (move) => {
    steps.forEach((step, i) => step.setAttribute("display", i <= move ? "inline" : "none"));
    slider.value = move;
    back.disabled = move === 0;
    next.disabled = move === last;
    status.textContent = `${move}/${last}: ${steps[move].querySelector("title").textContent}`;
  };
  back.onclick = () => show(slider.valueAsNumber - 1);
  next.onclick = () => show(slider.valueAsNumber + 1);
  slider.oninput = () => show(slider.valueAsNumber);
  show(last);
  const stepper = create("div", {className: "stepper"});
  stepper.append(back, slider, next, status);
  figure.append(stepper);
}

addThemeSwitch();
for (const figure of document.querySelectorAll("figure")) {
  addSaveButton(figure);
  addStepper(figure);
}
