// The player. It only shows ticks that the replay recorded, and predicts nothing.
const flashSeconds = 0.5;
const ghostDashes = [[], [4, 3]];
const player = { recording: null, ghosts: [], tick: 0, time: 0, playing: false, frame: 0, chart: null, reach: 1 };

const bytesOf = (base64) => Uint8Array.from(atob(base64 ?? ""), (c) => c.charCodeAt(0));

function unpackGhost(ghost, index) {
  const unpack = ({ largest, values }) =>
    Array.from(new Int16Array(bytesOf(values).buffer), (root) => (root * Math.abs(root) * largest) / 32767 ** 2);
  const bits = bytesOf(ghost.sent);
  const sent = [...player.recording.times.keys()].filter((i) => (bits[i >> 3] >> (i & 7)) & 1);
  const [x, y, error, omega] = [ghost.x, ghost.y, ghost.error, ghost.omega].map(unpack);
  return { ...ghost, x, y, error, omega, sent, colour: colourOf(ghost.predictor), dashes: ghostDashes[index] };
}

const truthAt = (i) => player.recording.path.slice(2 * i, 2 * i + 2);
const ghostAt = (ghost, i) => [truthAt(i)[0] + ghost.x[i], truthAt(i)[1] + ghost.y[i]];

function drawGhost(view, ghost, index, close) {
  const { tick, recording } = player;
  const sent = ghost.sent.filter((i) => i <= tick);
  for (const i of sent) view.circle(truthAt(i), (close ? 3.5 : 2) + 2 * index, ghost.colour, index * 1.5, 0.9);
  const age = (recording.times[tick] - recording.times[sent.at(-1)]) / flashSeconds;
  if (age < 1) view.circle(truthAt(sent.at(-1)), 8 + 26 * age, ghost.colour, 0, 0.45 * (1 - age));
  // The trail is broken at each packet, where the model jumps.
  const ends = close ? [...sent.slice(-4), tick] : [];
  for (let k = 1; k < ends.length; k++) {
    const trail = [];
    for (let i = ends[k - 1] + 1; i <= ends[k]; i++) trail.push(...ghostAt(ghost, i));
    view.line(trail, ghost.colour, 2, 0.85, ghost.dashes);
  }
  view.circle(ghostAt(ghost, tick), (close ? 9 : 6) + 2 * index, ghost.colour, 2.5, 1, ghost.dashes);
}

function drawView(id, bounds, close) {
  const view = new View(byId(id), bounds);
  view.line(player.recording.path, theme("path"), 1, 0.7);
  view.line(player.recording.path.slice(0, 2 * player.tick + 2), theme("ink"), close ? 1.5 : 1, 0.8);
  player.ghosts.forEach((ghost, index) => drawGhost(view, ghost, index, close));
  view.circle(truthAt(player.tick), close ? 5 : 4, theme("ink"), 0);
  view.scaleBar();
}

function showTick(tick) {
  const { times, path } = player.recording;
  tick = player.tick = Math.max(Math.min(tick, times.length - 1), 0);
  const [[x, y], reach] = [truthAt(tick), player.reach];
  drawView("close-up", { left: x - reach, right: x + reach, bottom: y - reach, top: y + reach }, true);
  drawView("overview", boundsOf([path]), false);
  byId("scrub").value = tick;
  byId("clock").textContent = `${times[tick].toFixed(2)} / ${times.at(-1).toFixed(1)} s`;
  player.ghosts.forEach((ghost, index) => {
    const packets = `${ghost.sent.filter((i) => i <= tick).length} of ${ghost.sent.length} packets`;
    byId("readout-" + index).textContent = `${"AB"[index]}: ${packets} · error ${rough(ghost.error[tick])} · Ω ${rough(ghost.omega[tick])}`;
  });
  player.chart.setCursor({ left: player.chart.valToPos(times[tick], "x"), top: 0 }, false);
}

function seek(tick) {
  showTick(tick);
  player.time = player.recording.times[player.tick];
}

function tickAt(time) {
  return Math.max(player.recording.times.findLastIndex((t) => t <= time), 0);
}

function setPlaying(playing) {
  const { times } = player.recording;
  player.playing = playing;
  byId("play").textContent = playing ? "Pause" : "Play";
  cancelAnimationFrame(player.frame);
  if (!playing) return;
  if (player.tick === times.length - 1) seek(0);
  let before;
  const step = (now) => {
    player.time += (Math.min(now - (before ?? now), 250) / 1000) * byId("speed").value;
    before = now;
    if (tickAt(player.time) !== player.tick) showTick(tickAt(player.time));
    if (player.tick === player.recording.times.length - 1) setPlaying(false);
    else player.frame = requestAnimationFrame(step);
  };
  player.frame = requestAnimationFrame(step);
}

function drawOmega() {
  const { times } = player.recording;
  const limits = [...new Set(player.ghosts.map((ghost) => ghost.limit))].filter((limit) => limit != null);
  const plain = { points: { show: false } };
  const ignore = () => null;
  const options = {
    width: byId("omega").clientWidth,
    height: 190,
    scales: { x: { time: false }, y: { range: (_, low, high) => [0, high * 1.05 || 1] } },
    axes: [axis("time (s)", { size: 30 }), axis(limits.length ? "Ω and its limit" : "Ω", { size: 60 })],
    series: [
      {},
      ...player.ghosts.map((ghost) => ({ ...plain, stroke: ghost.colour, width: 1.5, dash: ghost.dashes })),
      ...limits.map(() => ({ ...plain, stroke: theme("quiet"), width: 1 })),
    ],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, bind: { mousedown: ignore, mousemove: ignore, mouseleave: ignore, dblclick: ignore } },
  };
  player.chart?.destroy();
  player.chart = new uPlot(options, [times, ...player.ghosts.map((ghost) => ghost.omega), ...limits.map((limit) => times.map(() => limit))], byId("omega"));
  player.chart.over.onpointerdown = player.chart.over.onpointermove = (event) => {
    if (event.buttons) seek(tickAt(player.chart.posToVal(event.offsetX, "x")));
  };
  queueMicrotask(() => showTick(player.tick)); // once the chart has its scales
}

function chooseGhosts() {
  player.ghosts = [0, 1].map((index) => unpackGhost(player.recording.ghosts[byId("ghost-" + index).selectedIndex], index));
  player.ghosts.forEach((ghost, index) => {
    byId("swatch-" + index).style.color = byId("readout-" + index).style.borderColor = ghost.colour;
  });
  // The close-up is a few of the larger errors wide.
  const errors = player.ghosts.flatMap((ghost) => ghost.error).filter(Boolean).sort((a, b) => a - b);
  player.reach = 6 * (errors[Math.floor(0.95 * errors.length)] ?? 1);
  drawOmega();
}

function chooseRecording() {
  const chosen = player.ghosts.map((ghost) => ghost.label);
  const recording = (player.recording = data.recordings[byId("recording").selectedIndex]);
  const labels = recording.ghosts.map((ghost) => ghost.label);
  recording.pair.forEach((first, index) => {
    fillSelect(byId("ghost-" + index), labels, labels.includes(chosen[index]) ? labels.indexOf(chosen[index]) : first);
  });
  byId("scrub").max = recording.times.length - 1;
  [player.tick, player.time] = [0, recording.times[0]];
  chooseGhosts();
}

// Keys work anywhere on the page, but for in a control that has its own use for them.
function onKey(event) {
  const ownUse = event.target.closest(event.key === " " ? "select, button, summary, [type=checkbox]" : "select, .scroll");
  if (ownUse || event.ctrlKey || event.metaKey || event.altKey) return;
  const { times } = player.recording;
  const move = (sign) => seek(event.shiftKey ? tickAt(times[player.tick] + sign) : player.tick + sign);
  const action = {
    " ": () => setPlaying(!player.playing),
    ArrowLeft: () => move(-1),
    ArrowRight: () => move(1),
    Home: () => seek(0),
    End: () => seek(Infinity),
  }[event.key];
  const { top, bottom } = byId("player").getBoundingClientRect();
  if (action && top < innerHeight && bottom > 0) {
    event.preventDefault();
    action();
  }
}

if (data.recordings) {
  fillSelect(byId("recording"), data.recordings.map((recording) => recording.name), 0);
  byId("recording").onchange = chooseRecording;
  byId("ghost-0").onchange = byId("ghost-1").onchange = chooseGhosts;
  byId("play").onclick = () => setPlaying(!player.playing);
  byId("scrub").oninput = (event) => seek(Number(event.target.value));
  addEventListener("keydown", onKey);
  chooseRecording();
  keepDrawn(drawOmega);
}
