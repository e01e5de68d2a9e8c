// Plays Zigzag from a certificate that the checker has accepted. Each step is played as
// docs/reference/certificates.md argues under "Why the steps are sound".
const game = JSON.parse(document.getElementById("certificate").textContent);
const Step = {end: 0, join: 1, move: 2, reply: 3, shield: 4, keep: 5, recall: 6, halt: 7, pairs: 8, seal: 9,
              deadEnd: 10, detour: 11, mirror: 12, wait: 13};

function numberReader(base64) {
  const bytes = atob(base64);
  let place = 0;
  return () => {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = bytes.charCodeAt(place++);
      value += (byte % 128) * scale;
      if (byte < 128) return value;
    }
  };
}

// A fact keeps its step, its heads and the facts that it was made from. Returns the last one.
function readSteps(next, kept) {
  const stack = [];
  const cells = (count) => Array.from({length: count}, next);
  const wrap = (fields) => {
    const inner = stack.pop();
    stack.push({heads: inner.heads, inner, ...fields});
  };
  for (let number = next(); number !== 0; number = next()) {
    const step = number % 16;
    const n = (number - step) / 16;
    if (step === Step.join && n !== 1) {
      const parts = stack.splice(stack.length - n, n);
      stack.push({step, parts, heads: parts.flatMap((part) => part.heads)});
    } else if (step === Step.move || step === Step.reply) wrap({step, heads: [n]});
    else if (step === Step.shield) wrap({step, tail: stack.pop()});
    else if (step === Step.keep) kept.push(stack.at(-1));
    else if (step === Step.recall) stack.push(kept.at(-1 - n));
    else if (step === Step.halt) stack.push({step, heads: [n]});
    else if (step === Step.pairs) stack.push({step, heads: cells(n), answers: cells(n)});
    else if (step === Step.seal) wrap({step, sealed: cells(n), ours: cells(next())});
    else if (step === Step.deadEnd) wrap({step, wayIn: next()});
    else if (step === Step.detour) wrap({step, pair: [n, next()]});
    else if (step === Step.mirror) {
      const images = cells(game.neighbours.length);
      wrap({step, images, heads: stack.at(-1).heads.map((head) => images[head])});
    } else if (step === Step.wait) {
      const pairs = {step: Step.pairs, heads: cells(n), answers: cells(n)};
      wrap({step, pairs, heads: [...stack.at(-1).heads, ...pairs.heads]});
    }
  }
  return stack.at(-1);
}

// The concluding fact of each player who has a proof.
function readProofs() {
  const proofs = [];
  const keptByPart = [];
  let next;
  for (const part of game.parts) {
    if (part.steps) next = numberReader(part.steps);
    const kept = part.cites.map(([source, fact]) => keptByPart[source][fact]);
    const last = readSteps(next, kept);
    keptByPart.push(kept.slice(part.cites.length));
    if (part.concludes) proofs[part.hero] = last;
  }
  return proofs;
}

// What a strategy yields: a cell that the hero enters, or one of these. It is then given the cell that was entered.
const AWAIT_RIVAL = -1;
const ANY_MOVE = -2;
const ENTER_GOAL = -3;

// Plays a fact from the head that has just been entered. Returns the trap that the rival leaves it by.
function* follow(fact, head) {
  switch (fact.step) {
    case Step.join:
      return yield* follow(fact.parts.find((part) => part.heads.includes(head)), head);
    case Step.move: {
      const reply = yield AWAIT_RIVAL;
      return fact.inner.heads.includes(reply) ? yield* follow(fact.inner, reply) : reply;
    }
    case Step.reply:
      return yield* follow(fact.inner, yield fact.inner.heads[0]);
    case Step.shield: {
      const trap = yield* follow(fact.inner, head);
      return fact.tail.heads.includes(trap) ? yield* follow(fact.tail, trap) : trap;
    }
    case Step.halt:
      return yield ENTER_GOAL;
    case Step.pairs:
      while (fact.heads.includes(head)) {
        yield fact.answers[fact.heads.indexOf(head)];
        head = yield AWAIT_RIVAL;
      }
      return head;
    case Step.wait: {
      const trap = yield* follow(fact.pairs, head);
      return fact.inner.heads.includes(trap) ? yield* follow(fact.pairs, yield* follow(fact.inner, trap)) : trap;
    }
    case Step.seal: {
      let trap = yield* follow(fact.inner, head);
      while (fact.sealed.includes(trap)) {
        yield ANY_MOVE;
        trap = yield AWAIT_RIVAL;
      }
      return trap;
    }
    case Step.detour:
      return yield* followPastDetour(fact, head);
    case Step.mirror:
      return yield* followMirrored(fact, head);
    default:  // In a dead end the game is over.
      return yield* follow(fact.inner, head);
  }
}

function* followPastDetour({inner, pair}, head) {
  const strategy = follow(inner, head);
  let wish = strategy.next();
  while (!wish.done) {
    let entered = yield wish.value;
    if (wish.value === AWAIT_RIVAL && pair.includes(entered)) {
      yield pair[1 - pair.indexOf(entered)];
      entered = yield AWAIT_RIVAL;
    }
    wish = strategy.next(entered);
  }
  return wish.value;
}

function* followMirrored({inner, images}, head) {
  const strategy = follow(inner, images.indexOf(head));
  let wish = strategy.next();
  while (!wish.done) wish = strategy.next(images.indexOf(yield wish.value < 0 ? wish.value : images[wish.value]));
  return images[wish.value];
}

// The last traps are the hero's goal and the cells beside it.
function* wholeStrategy(fact) {
  yield* follow(fact, game.path.at(-1));
  yield ENTER_GOAL;
}

const proofs = readProofs();
const playerName = (player) => "AB"[player];
const moverAfter = (path) => (path.length - 1) % 2;

function legalMoves(path) {
  if (game.goals.includes(path.at(-1))) return [];
  const visited = new Set(path);
  const free = (cell) => game.neighbours[cell].filter((next) => !visited.has(next));
  if (game.stuck !== "keep-reachable") return free(path.at(-1));
  const joined = new Set(game.goals);
  for (const cell of joined) free(cell).forEach((next) => joined.add(next));
  return free(path.at(-1)).filter((cell) => joined.has(cell));
}

// The winner, null for a draw, or undefined if the game goes on.
function winnerAfter(path) {
  if (game.goals.includes(path.at(-1))) return game.goals.indexOf(path.at(-1));
  if (legalMoves(path).length > 0) return undefined;
  return {loses: 1 - moverAfter(path), wins: moverAfter(path)}[game.stuck] ?? null;
}

// What a player's proof wants next. Undefined if the player has none, or has left it.
function wishOf(hero, path) {
  if (!proofs[hero]) return undefined;
  const strategy = wholeStrategy(proofs[hero]);
  const advance = (cell) => {
    const wish = strategy.next(cell).value;
    return wish === ENTER_GOAL ? game.goals[hero] : wish;
  };
  let wish = advance();
  for (const cell of path.slice(game.path.length)) {
    if (wish >= 0 && cell !== wish) return undefined;
    wish = advance(cell);
  }
  return wish;
}

function provedMove(path) {
  const wish = wishOf(moverAfter(path), path);
  return wish === ANY_MOVE ? legalMoves(path)[0] : wish;
}

function adviceAfter(path) {
  const mover = moverAfter(path);
  const opening = `${playerName(mover)} to move. `;
  if (provedMove(path) !== undefined) return `${opening}The proof plays ${game.names[provedMove(path)]}.`;
  if (wishOf(1 - mover, path) !== undefined) return `${opening}${playerName(1 - mover)}'s proof answers every move.`;
  return `${opening}The game has left the proof, which says no more.`;
}

// For a player without a proof: any move, but not beside the other's goal while there is a choice.
function stubbornMove(path) {
  const mover = moverAfter(path);
  const fatal = game.goals[1 - mover];
  const harm = (cell) => (cell === game.goals[mover] ? -1 : cell === fatal ? 2 : +game.neighbours[fatal].includes(cell));
  return legalMoves(path).sort((a, b) => harm(a) - harm(b))[0];
}

function startPlay() {
  const svg = document.querySelector("figure svg");
  const layer = svg.appendChild(document.createElementNS(svg.namespaceURI, "g"));
  const side = document.getElementById("side");
  const status = document.getElementById("status");
  const draw = (parent, tag, attributes, text) => {
    const element = parent.appendChild(document.createElementNS(svg.namespaceURI, tag));
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    if (text !== undefined) element.textContent = text;
    return element;
  };
  const disc = (cell, attributes) =>
    draw(layer, "circle", {cx: game.centres[cell][0], cy: game.centres[cell][1], r: game.pitch * 0.38, ...attributes});
  const isReaders = (path) => side.value === "both" || side.value === playerName(moverAfter(path));
  let path = [...game.path];

  const counter = (cell, fill, text) => {
    const [x, y] = game.centres[cell];
    disc(cell, {fill});
    draw(layer, "text", {x, y, dy: ".35em", "font-size": game.pitch * 0.42, fill: "#14202e"}, text);
  };

  function show() {
    while (winnerAfter(path) === undefined && !isReaders(path)) path.push(provedMove(path) ?? stubbornMove(path));
    layer.replaceChildren();
    for (let place = game.path.length; place < path.length - 1; ++place)
      counter(path[place], game.colours[(place - 1) % 2], place + 1 - game.path.length);
    counter(path.at(-1), game.tokenColour, "@");
    const winner = winnerAfter(path);
    const proved = winner === undefined ? provedMove(path) : undefined;
    for (const cell of legalMoves(path)) {
      const button = disc(cell, {class: "move", role: "button", tabindex: 0, "aria-label": game.names[cell], cursor: "pointer",
                                 fill: "transparent", stroke: "currentColor", "stroke-width": cell === proved ? 2.5 : 1,
                                 "stroke-dasharray": cell === proved ? "none" : "3 2"});
      button.onclick = () => (path.push(cell), show());
      button.onkeydown = (event) => {
        if (!["Enter", " "].includes(event.key)) return;
        event.preventDefault();
        button.onclick();
        layer.querySelector(".move")?.focus({preventScroll: true});
      };
    }
    status.textContent = winner === undefined ? adviceAfter(path)
                       : winner === null      ? "The token is stuck: a draw."
                                              : `${playerName(winner)} has won.`;
    document.getElementById("moves").textContent = path.slice(game.path.length).map((cell) => game.names[cell]).join("  ");
  }

  side.onchange = document.getElementById("restart").onclick = () => ((path = [...game.path]), show());
  document.getElementById("undo").onclick = () => {
    do if (path.length > game.path.length) path.pop();
    while (path.length > game.path.length && !isReaders(path));
    show();
  };
  show();
}

startPlay();
