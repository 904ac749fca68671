import { onRestyle } from "./theme.js";

/** A canvas that is drawn in CSS pixels and stays sharp on dense screens. */
export class Surface {
  width = 0;
  height = 0;

  /** `onStale` is called when what was drawn no longer fits the size or the theme. */
  constructor(canvas, onStale) {
    this.canvas = canvas;
    this.pen = canvas.getContext("2d");
    onRestyle(onStale);
    new ResizeObserver(([{ contentRect }]) => {
      this.width = contentRect.width;
      this.height = contentRect.height;
      onStale();
    }).observe(canvas);
  }

  /** Returns the context, blank. */
  clear() {
    const { canvas, pen } = this;
    const [width, height] = [this.width, this.height].map((n) => Math.round(n * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.lineCap = "round";
    pen.lineJoin = "round";
    return pen;
  }

  describe(text) {
    if (this.canvas.ariaLabel !== text) this.canvas.ariaLabel = text;
  }
}

/** A share, kept from 0 to 1. */
export const clamp = (share) => Math.max(0, Math.min(share, 1));

/** A filled rectangle with round corners. */
export function plate(pen, [x, y, width, height], radius, colour) {
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fillStyle = colour;
  pen.fill();
}

export function disc(pen, x, y, radius, colour) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

export function polyline(pen, points, width, colour) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.lineWidth = width;
  pen.strokeStyle = colour;
  pen.stroke();
}

export function label(pen, text, x, y, { font, colour, align = "left" }) {
  pen.font = font;
  pen.fillStyle = colour;
  pen.textAlign = align;
  pen.textBaseline = "middle";
  pen.fillText(text, x, y);
}
