// Functions that are sent to the page as text, so each must stand alone. They look, and never act.

/** Keeps what the server says on each socket, from the first message that the page sends on it. */
export function overhear() {
  if (window.overheard) return;
  window.overheard = [];
  const keep = ({ data }) => window.overheard.push(data);
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (message) {
    this.addEventListener("message", keep);
    send.call(this, message);
  };
}

/** Scrolls to the control with this name, and gives its middle once it is still and a press there would reach it. */
export async function reach({ selector, name }) {
  const nameOf = (element) =>
    (element.getAttribute("aria-label") ?? (element.labels?.[0] ?? element).textContent).replace(/\s+/g, " ").trim();
  const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const control = [...scope.querySelectorAll(selector)]
    .filter((element) => element.getClientRects().length > 0 && (!name || nameOf(element) === name))
    .at(-1);
  if (!control) return "missing";
  if (control.closest(':disabled, [aria-disabled="true"], [inert]')) return "disabled";
  // Text moves when its font arrives.
  await document.fonts.ready;
  const entering = ({ effect, playState }) =>
    playState === "running" && effect.getComputedTiming().endTime < Infinity && effect.target.contains(control);
  if (document.getAnimations().some(entering)) return "moving";
  control.scrollIntoView({ block: "nearest", behavior: "instant" });
  const box = control.getBoundingClientRect();
  const middle = { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
  return control.contains(document.elementFromPoint(middle.x, middle.y)) ? middle : "covered";
}

export function textOf(selector) {
  // biome-ignore lint/performance/useDomNodeTextContent: hidden text must not count
  return [...document.querySelectorAll(selector)].map((element) => element.innerText).join("\n");
}

export function boxOf(selector) {
  return document.querySelector(selector).getBoundingClientRect().toJSON();
}

export function checksums() {
  return [...document.querySelectorAll(".board")].map(({ dataset }) => Number(dataset.checksum));
}

/** Red, green and blue on the boards' canvas, at each of some points of the viewport. */
export function colorsAt(points) {
  const canvas = document.querySelector("canvas.scene");
  const box = canvas.getBoundingClientRect();
  const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const pixel = (length) => Math.round((length * width) / box.width);
  return points.map(({ x, y }) => {
    const start = 4 * (pixel(y - box.y) * width + pixel(x - box.x));
    return [...data.subarray(start, start + 3)];
  });
}
