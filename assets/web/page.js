// Loads the game, and does for it what only a page can. `src/app/browser.rs` is the other half.

const [canvas, cover, words, progress, picker, chosen] = ["game", "cover", "words", "progress", "picker", "chosen"].map(
  (id) => document.getElementById(id),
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

// Without the focus, a match pauses and an online one waits. The seat is kept for a reload.
function stop() {
  canvas.blur();
  canvas.inert = true;
  fail("The game has stopped. Reload the page to go on.");
}

// Pixels: no more than two to each of the page's, and no more than the graphics can take. The game
// learns of them in these two ways.
const realRatio = Object.getOwnPropertyDescriptor(window, "devicePixelRatio").get.bind(window);
let largestTexture;
function ratio() {
  const [wanted, side] = [Math.min(realRatio(), 2), Math.max(screen.width, screen.height, innerWidth, innerHeight)];
  if (wanted * side <= 2048) return wanted;
  largestTexture ??= document.createElement("canvas").getContext("webgl2")?.getParameter(WebGL2RenderingContext.MAX_TEXTURE_SIZE);
  return Math.min(wanted, (largestTexture || Infinity) / side);
}
Object.defineProperty(window, "devicePixelRatio", { get: ratio });
const realSizes = Object.getOwnPropertyDescriptor(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
if (realSizes) {
  Object.defineProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize", {
    get() {
      const [real, { width, height }] = [realSizes.get.call(this), this.contentRect];
      // These are exact, unless the ratio has been lowered here, or is only emulated.
      if (Math.abs(real[0].inlineSize - width * ratio()) < 1) return real;
      return [{ inlineSize: Math.floor(width * ratio()), blockSize: Math.floor(height * ratio()) }];
    },
  });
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
// The browser's menu would take the release of any key that is held.
canvas.addEventListener("contextmenu", (event) => event.preventDefault());
addEventListener(
  "keydown",
  (event) => {
    if (["F5", "F11", "F12"].includes(event.key)) event.stopPropagation();
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (isPlain && !picker.open && /^(Tab|Arrow.*|Page.*|Backspace|F3|F4|.)$/.test(event.key)) event.preventDefault();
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
chosen.addEventListener("change", () => {
  open(chosen.files[0]);
  chosen.value = "";
  picker.close();
});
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

// A browser may keep a page for Back with its sockets open, and the seat would then seem to be in use.
const sockets = new Set();
window.WebSocket = class extends WebSocket {
  constructor(...options) {
    super(...options);
    sockets.add(this);
    this.addEventListener("close", () => sockets.delete(this));
  }
};
addEventListener("pagehide", () => sockets.forEach((socket) => socket.close()));

// The address is a room's link while the player is in it. Away from the title the page has a second entry
// in the history, so that Back does what Esc does.
const folder = new URL(".", import.meta.url).href;
let room, isLeavingMenus;
let address = location.href;
addEventListener("popstate", () => {
  history.replaceState(history.state, "", address);
  if (!isLeavingMenus && !history.state?.isInMenus) {
    for (const kind of ["keydown", "keyup"]) canvas.dispatchEvent(new KeyboardEvent(kind, { key: "Escape", code: "Escape" }));
  }
  isLeavingMenus = false;
});

// The screen stays on in a match and in a room. A browser lets it go whenever the page is hidden.
let isInPlay, wakeLock;
function keepAwake() {
  wakeLock?.then((lock) => lock?.release());
  wakeLock = (isInPlay || room) && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => {}) : undefined;
}
document.addEventListener("visibilitychange", keepAwake);

window.page = {
  setVolume: (to) => (volume = to),
  setRoom(link) {
    room = link;
    address = link?.startsWith(folder) ? link : folder;
    history.replaceState(history.state, "", address);
    keepAwake();
  },
  setOnTitle(is) {
    if (isLeavingMenus || is != Boolean(history.state?.isInMenus)) return;
    isLeavingMenus = is;
    is ? history.back() : history.pushState({ isInMenus: true }, "", address);
  },
  setInPlay(is) {
    if (isInPlay != is) {
      isInPlay = is;
      keepAwake();
    }
  },
  canFillTheScreen: () => Boolean(document.fullscreenEnabled || document.webkitFullscreenEnabled),
  isForFingers: () => matchMedia("(pointer: coarse)").matches,
  stop,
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
    // The game asks a frame after the tap, which may be too late for the browser. Then it takes one more.
    try {
      chosen.showPicker();
    } catch {
      picker.showModal();
    }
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
  addEventListener("error", (event) => event.error && stop());
  addEventListener("unhandledrejection", (event) => event.reason instanceof WebAssembly.RuntimeError && stop());
  canvas.addEventListener("webglcontextlost", stop);
  await game.default({ module_or_path: module }).catch((error) => (console.error(error), stop()));
}

start();
