// Puts each mark's label where it covers no other label or mark, and the curve and guides if it can be helped.
import { isolated } from "../direction.js";

/** @typedef {Record<"left" | "right" | "top" | "bottom", number>} Area */
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
// biome-ignore format: the sides to try, best first
const SIDES = [[1, -1], [-1, -1], [0, -1], [1, 0], [-1, 1], [1, 1], [-1, 0], [0, 1], [1, -2], [-1, -2], [0, -2], [-1, 2]];
const [ALL_UP_TO, CROWDED] = [9, 4]; // labels

/** @type {Map<string, number>} */
const widths = new Map();

/** @param {string} text @param {string} font */
function widthOf(text, font) {
  // A width measured before the font has come is not the font's.
  const key = `${document.fonts.status} ${font} ${text}`;
  if (widths.size > 2000) widths.clear();
  if (!widths.has(key)) {
    ruler.font = `600 ${font}`;
    widths.set(key, ruler.measureText(text).width);
  }
  return Number(widths.get(key));
}

/** @param {Area} a @param {Area} b */
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
/** @param {Spot} spot @param {number} reach */
const around = ({ x, y }, reach) => ({ left: x - reach, right: x + reach, top: y - reach, bottom: y + reach });
/** @param {PlotMark} mark */
const rank = (mark) => (mark.touched ? 0 : mark.role === "scored" ? 1 : 2);

/** Marks in one spot share a label. In a crowd only the touched and the most surprising get one. @param {(PlotMark & Spot)[]} marks */
function merged(marks) {
  /** @type {Map<string, typeof marks>} */
  const spots = new Map();
  for (const mark of [...marks].sort((a, b) => rank(a) - rank(b) || a.y - b.y)) {
    const spot = `${Math.round(mark.x)},${Math.round(mark.y)},${mark.role}`;
    spots.set(spot, [...(spots.get(spot) ?? []), mark]);
  }
  const shown = [...spots.values()].slice(0, spots.size > ALL_UP_TO ? CROWDED : ALL_UP_TO);
  return shown.map(([first, ...others]) => {
    const label = first.label.replace(/(?<= × 10)\^(−?\d+)/, (_, power) => [...power].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit] ?? "⁻").join(""));
    const name = [...label].length > 42 ? `${[...label].slice(0, 20).join("")}…` : label;
    const rest = others.length === 1 && others[0].label.length < 12 ? `, ${others[0].label}` : ` and ${others.length} more`;
    return { ...first, text: isolated(others.length ? name + rest : name) };
  });
}

/** Lines run from each of the `guided` to both axes.
 * @param {(PlotMark & Spot)[]} marks @param {Spot[]} curve @param {Spot[]} guided
 * @param {{ width: number, height: number, size: number, font: string }} chart */
export function placeLabels(marks, curve, guided, { width, height, size, font }) {
  const taken = marks.map((mark) => around(mark, size * 0.45));
  const guides = guided.flatMap(({ x, y }) => [
    { left: 0, right: x, top: y - 1, bottom: y + 1 },
    { left: x - 1, right: x + 1, top: y, bottom: height },
  ]);
  /** @param {Area} box */
  const offCurve = (box) => !curve.some(({ x, y }) => x > box.left - 1 && x < box.right + 1 && y > box.top - 1 && y < box.bottom + 1);
  /** @param {Area} box @param {Area[]} others */
  const clear = (box, others) => !others.some((other) => overlap(box, other));
  const labels = [];
  for (const mark of merged(marks)) {
    const [wide, gap] = [widthOf(mark.text, font), size * 0.65];
    const free = SIDES.map(([dx, dy]) => {
      const left = mark.x + (dx > 0 ? gap : dx < 0 ? -gap - wide : -wide / 2);
      const top = mark.y - size * 0.55 + dy * size * 1.05;
      return { left, top, right: left + wide, bottom: top + size * 1.1 };
    }).filter((box) => box.left >= 0 && box.right <= width + gap && box.top >= -size && box.bottom <= height && clear(box, taken));
    const box = free.find((each) => clear(each, guides) && offCurve(each)) ?? free.find(offCurve) ?? free[0];
    if (!box) continue;
    taken.push(box);
    labels.push({ text: mark.text, role: mark.role, x: box.left, y: box.top + size * 0.85 });
  }
  // In an order that a drag leaves alone, so that a label which has not moved is not written again.
  return labels.sort((a, b) => Number(a.text > b.text) - Number(a.text < b.text));
}
