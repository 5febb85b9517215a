// Times a page's first picture from the start of its loading, and then counts its frames for ten
// seconds. `scripts/cost-shipped` adds it to the page.

const request = requestAnimationFrame.bind(window);
const small = new OffscreenCanvas(64, 36).getContext("2d", { willReadFrequently: true });
let first, hasDrawn, frames = 0;

const draw = WebGL2RenderingContext.prototype.drawElementsInstanced;
WebGL2RenderingContext.prototype.drawElementsInstanced = function (...all) {
  hasDrawn = true;
  draw.apply(this, all);
};

// Reading the pixels waits until they have been drawn.
function hasPicture(canvas) {
  if (document.querySelector("#cover:not([hidden])")) return false;
  small.drawImage(canvas, 0, 0, 64, 36);
  return new Set(new Uint32Array(small.getImageData(0, 0, 64, 36).data.buffer)).size > 2;
}

async function count(canvas) {
  const wait = (seconds) => new Promise((done) => setTimeout(done, 1000 * seconds));
  // These take Pong from its title into a match.
  for (const type of ["keydown", "keyup", "keydown", "keyup"]) {
    canvas.dispatchEvent(new KeyboardEvent(type, { code: "Enter", key: "Enter" }));
    await wait(0.6);
  }
  const [before, start] = [frames, performance.now()];
  await wait(10);
  const rate = (1000 * (frames - before)) / (performance.now() - start);
  console.log(`first frame ${first.toFixed()} ms, ${rate.toFixed(1)} a second at ${canvas.width}x${canvas.height}`);
}

window.requestAnimationFrame = (frame) =>
  request((time) => {
    hasDrawn = false;
    frame(time);
    const canvas = document.querySelector("canvas");
    frames += hasDrawn;
    if (hasDrawn && !first && hasPicture(canvas)) {
      first = performance.now();
      count(canvas);
    }
  });
