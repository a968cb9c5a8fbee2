// What the close-up and the stage need to draw pixel art sharply.

/**
 * Clears a canvas and gives it one pixel for each of the screen's. Drawing is in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshContext(canvas) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  context.imageSmoothingEnabled = false;
  return context;
}

/** @type {Map<string, HTMLImageElement>} */
const images = new Map();

/**
 * The picture at this address; or null, and a call to `onReady` once it has been decoded.
 * @param {string} address
 * @param {() => void} onReady
 */
export function readyImage(address, onReady) {
  const image = images.get(address) ?? Object.assign(new Image(), { src: address });
  images.set(address, image);
  if (image.complete) return image;
  image.addEventListener("load", onReady, { once: true });
  return null;
}
