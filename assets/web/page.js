// Loads the game, and does for it what only a page can. `src/app/browser.rs` is the other half.

const [canvas, cover, words, progress] = ["game", "cover", "words", "progress"].map((id) =>
  document.getElementById(id),
);
const version = new URL(import.meta.url).search;

const NO_WEBGL = "This browser has no WebGL2, which the game needs. Try another, or turn on hardware acceleration.";

// Asking for WebGL2 waits for the graphics to start, which would hold up a load that goes well.
function fail(message) {
  const hasWebGl = performance.getEntriesByName("drawn").length || document.createElement("canvas").getContext("webgl2");
  words.textContent = hasWebGl ? message : NO_WEBGL;
  progress.hidden = true;
  cover.hidden = false;
}

// Sound: a browser keeps it off until the player has done something.
const audioContexts = [];
window.AudioContext &&= class extends AudioContext {
  constructor(...options) {
    super(...options);
    audioContexts.push(this);
  }
};
for (const gesture of ["keydown", "pointerdown", "pointerup", "touchend"]) {
  addEventListener(gesture, () => audioContexts.forEach((it) => it.resume()), true);
}

// Keys: the browser has every shortcut, and the game only the plain keys that would move the focus.
addEventListener("pointerdown", () => canvas.focus(), true);
addEventListener(
  "keydown",
  (event) => {
    if (["F5", "F11", "F12"].includes(event.key)) event.stopPropagation();
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (isPlain && /^(Tab|Arrow.*|Page.*|Backspace|F3|F4|.)$/.test(event.key)) event.preventDefault();
  },
  true,
);

// A page from http:// has no clipboard, so there Paste asks for the text.
if (!navigator.clipboard) {
  const readText = async () => prompt("Paste it here") ?? Promise.reject(new Error("cancelled"));
  const writeText = async (text) => void prompt("Copy this", text);
  Object.defineProperty(navigator, "clipboard", { value: { readText, writeText, isStandIn: true } });
}

// Files. No replay or scene is this large, so the game will refuse what is cut short.
const MAX_BYTES = 128e6;
let opened, font, volume, isUnsaved, isCopied;
addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
async function open(file) {
  if (file) opened = { name: file.name, bytes: new Uint8Array(await file.slice(0, MAX_BYTES).arrayBuffer()) };
}
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  open(event.dataTransfer.files[0]);
});

// A hidden page has no frames, so this is what calls a host whose guest has come.
const title = document.title;
addEventListener("guest", () => {
  if (!document.hasFocus()) document.title = `Your guest is here! ${title}`;
  const [audio] = audioContexts;
  if (!document.hidden || !audio || !volume) return;
  const [chime, gain] = [new OscillatorNode(audio, { frequency: 659 }), new GainNode(audio, { gain: volume ** 2 / 4 })];
  chime.frequency.setValueAtTime(988, audio.currentTime + 0.1);
  gain.gain.linearRampToValueAtTime(0, audio.currentTime + 0.6);
  chime.connect(gain).connect(audio.destination);
  chime.start();
  chime.stop(audio.currentTime + 0.6);
});
addEventListener("focus", () => (document.title = title));

// Bevy would clear its world as the page goes, and so leave the room. A reload has to be only a drop.
addEventListener("pagehide", (event) => event.persisted || event.stopImmediatePropagation());

window.page = {
  setVolume: (to) => (volume = to),
  setRoom(link) {
    const folder = new URL(".", import.meta.url).href;
    history.replaceState(null, "", link?.startsWith(folder) ? link : folder);
  },
  font: () => font,
  drawn() {
    cover.hidden = true;
    canvas.focus();
    performance.mark("drawn");
  },
  tell: (json) => console.info(json),
  isFullScreen: () => Boolean(document.fullscreenElement),
  setUnsaved: (is) => (isUnsaved = is),
  prompt: (name, text) => prompt(name, text),
  copy(text) {
    const succeed = () => (isCopied = !navigator.clipboard.isStandIn);
    navigator.clipboard.writeText(text).then(succeed, () => prompt("Copy this", text));
  },
  takeCopied() {
    const was = Boolean(isCopied);
    isCopied = false;
    return was;
  },
  pickFile() {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    input.onchange = () => open(input.files[0]);
    input.click();
  },
  takeFile() {
    const file = opened;
    opened = undefined;
    return file;
  },
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
};

async function download(name) {
  const response = await fetch(name + version);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

// It counts the bytes as they are unpacked. A server need not know the type, so that is set here.
async function compile() {
  const counter = new TransformStream({
    transform(chunk, stream) {
      progress.value += chunk.length;
      stream.enqueue(chunk);
    },
  });
  const body = (await download("pong_bg.wasm")).body.pipeThrough(counter);
  return WebAssembly.compileStreaming(new Response(body, { headers: { "content-type": "application/wasm" } }));
}

async function start() {
  if (!window.WebAssembly || !window.WebGL2RenderingContext) return fail(NO_WEBGL);
  let game, module;
  try {
    [game, module, font] = await Promise.all([
      import(`./pong.js${version}`),
      compile(),
      download("inter.ttf").then(async (it) => new Uint8Array(await it.arrayBuffer())),
    ]);
  } catch (error) {
    console.error(error);
    return fail("The game could not be downloaded. Reload the page to try again.");
  }
  words.textContent = "Starting";
  const stop = () => fail("The game has stopped. Reload the page to go on.");
  addEventListener("error", (event) => event.error instanceof WebAssembly.RuntimeError && stop());
  addEventListener("unhandledrejection", (event) => event.reason instanceof WebAssembly.RuntimeError && stop());
  canvas.addEventListener("webglcontextlost", stop);
  await game.default({ module_or_path: module }).catch((error) => (console.error(error), stop()));
}

start();
