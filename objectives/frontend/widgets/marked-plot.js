// A standing chart. Plotly draws it, but even its lightest update redraws far more than a drag can wait for. So while a
// slider is held, the marks are drawn over it as plain shapes. No other script touches Plotly's private SVG.
import { listOf, setAttributes, setPlainText, svg } from "../dom.js";
import { colour } from "../theme.js";
import { placeLabels } from "./labels.js";
import { Plot } from "./plot.js";

/** @typedef {PlotMark & Spot & { symbol: string, shares: Spot }} Placed */
const SYMBOLS = { scored: "circle", unscored: "circle-open", reference: "diamond" };
const GUIDES_BELOW = 9; // marks

/** @param {Axis} a @param {Axis} b */
const isSameScale = (a, b) => a.type === b.type && a.range[0] === b.range[0] && a.range[1] === b.range[1];

/** @param {PlotMark} a @param {PlotMark | undefined} b */
const isSame = (a, b) => a.x === b?.x && a.y === b.y && a.label === b.label && a.role === b.role && a.shown === b.shown && a.touched === b.touched;

/** Where a value lies along an axis, from 0 to 1. @param {Axis} axis @param {number | null} value */
const share = ({ range: [low, high], type }, value) => (value === null ? Infinity : ((type === "log" ? Math.log10(value) : value) - low) / (high - low));

/** A value past an end is held just inside it. @param {Axis} axis @param {number | null} value */
function along(axis, value) {
  const at = share(axis, value);
  return at > 1 ? { at: 0.985, off: 1 } : at < 0 ? { at: 0.015, off: -1 } : { at, off: 0 };
}

/** @param {Axis} axis @param {number} at */
function coordinate({ range: [low, high], type }, at) {
  const value = low + at * (high - low);
  return type === "log" ? 10 ** value : value;
}

const CIRCLE = Array.from({ length: 20 }, (_, i) => [Math.cos((i * Math.PI) / 10), Math.sin((i * Math.PI) / 10)]);
/** The corners of Plotly's symbols, in radii from their centre. @type {Record<string, number[][]>} */
// biome-ignore format: a symbol to a line
const CORNERS = {
  circle: CIRCLE,
  "circle-open": CIRCLE,
  diamond: [[1.3, 0], [0, 1.3], [-1.3, 0], [0, -1.3]],
  "triangle-up": [[0, -1], [1.155, 0.5], [-1.155, 0.5]],
  "triangle-left": [[-1, 0], [0.5, 1.155], [0.5, -1.155]],
  "triangle-right": [[1, 0], [-0.5, 1.155], [-0.5, -1.155]],
};

/** @param {string} symbol @param {number} x @param {number} y @param {number} radius */
const outline = (symbol, x, y, radius) =>
  CORNERS[symbol].map(([dx, dy]) => `${Math.round(100 * (x + radius * dx)) / 100},${Math.round(100 * (y + radius * dy)) / 100}`).join(" ");

/** Points a few pixels apart along a line. @param {Spot} from @param {Spot} to */
function between(from, to) {
  const length = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 6);
  return Array.from({ length }, (_, i) => ({ x: from.x + ((to.x - from.x) * i) / length, y: from.y + ((to.y - from.y) * i) / length }));
}

/** @returns {Widget<Spot & { text: string, role: string }>} */
function label() {
  const element = svg("text");
  return {
    element,
    draw({ text, x, y, role }) {
      setAttributes(element, { x, y, class: role });
      setPlainText(element, text);
    },
  };
}

export class MarkedPlot extends Plot {
  /** @type {PlotMark[]} */
  given = [];
  /** @type {Placed[]} */
  marks = [];
  /** @type {{ kinds: string, trace: Trace, points: Element[], curve: Spot[], units: Map<string, { path: string, curve: Spot[] }> } | undefined} */
  drawn;
  held = false;
  isRewritten = false;
  overlay = svg("svg", { class: "marks" });
  standIns = listOf(this.overlay.appendChild(svg("g", { class: "stand-ins" })), () => this.standIn());
  guides = listOf(this.overlay.appendChild(svg("g", { class: "guide" })), () => this.guide());
  labels = listOf(this.overlay.appendChild(svg("g")), label);

  /** @param {string} role @param {AbortSignal} signal */
  constructor(role, signal) {
    super(`standing ${role}`, signal);
    this.role = role;
  }

  /** A null y is infinite. @param {Figure} figure @param {PlotMark[]} marks */
  update(figure, marks, isWhole = true) {
    const before = this.given;
    this.given = marks;
    if (this.held) this.changeUnit(figure);
    if (this.show(figure) || !this.drawn) return;
    // Most marks stand still during a drag, and one that is kept is not drawn again.
    this.marks = marks.map((mark, i) => (isSame(mark, before[i]) && this.marks[i]) || this.place(mark, figure));
    // Plotly's own points keep up where they can, so that a release needs no redraw.
    if (isWhole && this.kinds === this.drawn.kinds) {
      Object.assign(this.drawn.trace, this.coordinates(figure));
      for (const [i, point] of this.drawn.points.entries()) setAttributes(point, { transform: `translate(${this.marks[i].x},${this.marks[i].y})` });
    } else if (!this.held) return this.redraw();
    this.annotate(this.drawn.curve);
  }

  /** @param {PlotMark} mark @param {Figure} figure @returns {Placed} */
  place(mark, { layout }) {
    const [x, y] = [along(layout.xaxis, mark.x), along(layout.yaxis, mark.y)];
    const arrow = y.off > 0 ? "up" : x.off < 0 ? "left" : x.off > 0 ? "right" : "";
    const label = arrow ? `${mark.label}${mark.shown ? ` ${mark.shown}` : ""} (off the chart)` : mark.label;
    const shares = { x: x.at, y: y.at };
    return { ...mark, ...this.pixel(shares), shares, label, symbol: arrow ? `triangle-${arrow}` : SYMBOLS[mark.role] };
  }

  /** Another base has another curve and unit on the same axes. Those are rewritten, and Plotly catches up on release. @param {Figure} figure */
  changeUnit(figure) {
    const unit = figure.layout.yaxis.title.text;
    if (!this.drawn || !this.figure || unit === this.figure.layout.yaxis.title.text) return;
    if (!isSameScale(figure.layout.xaxis, this.figure.layout.xaxis) || !isSameScale(figure.layout.yaxis, this.figure.layout.yaxis)) return;
    const [line, title] = [this.element.querySelector(".js-line"), this.element.querySelector(".ytitle")];
    if (!line || !title || figure.data[0].y.includes(null)) return;
    const { path, curve } = this.drawn.units.get(unit) ?? { path: this.path(figure), curve: this.course(figure) };
    this.drawn.units.set(unit, { path, curve });
    line.setAttribute("d", path);
    setPlainText(title, unit);
    this.drawn.curve = curve;
    this.figure = figure;
    this.signature = "";
    this.isRewritten = true;
  }

  /** @param {Figure} figure */
  path({ data: [{ x, y }], layout }) {
    const corners = x.map((value, i) => this.pixel({ x: share(layout.xaxis, value), y: share(layout.yaxis, y[i]) }));
    return `M${corners.map((corner) => `${corner.x},${corner.y}`).join("L")}`;
  }

  /** Points along the curve, for labels to keep clear of. @param {Figure} figure */
  course({ data: [{ x, y }], layout }) {
    const corners = x.flatMap((value, i) => (y[i] === null ? [] : this.pixel({ x: along(layout.xaxis, value).at, y: along(layout.yaxis, y[i]).at })));
    return corners.slice(1).flatMap((to, i) => between(corners[i], to));
  }

  get kinds() {
    return this.marks.map((mark) => mark.symbol + mark.role).join();
  }

  /** @param {Figure} figure */
  coordinates({ layout }) {
    return { x: this.marks.map((mark) => coordinate(layout.xaxis, mark.shares.x)), y: this.marks.map((mark) => coordinate(layout.yaxis, mark.shares.y)) };
  }

  /** Pixels from the top left of the plotting area, which is the origin of Plotly's points. @param {Spot} shares */
  pixel({ x, y }) {
    return { x: Math.round(100 * x * this.box.width) / 100, y: Math.round(100 * (1 - y) * this.box.height) / 100 };
  }

  /** @param {PlotMark} mark */
  look({ role }) {
    return role === "scored" ? { size: this.box.size * 1.05, hue: this.role } : { size: this.box.size * 0.75, hue: "muted" };
  }

  /** @param {Figure} figure */
  plot(figure) {
    const { data, layout } = figure;
    if (this.isRewritten) window.Plotly?.purge(this.element); // it would see no change if the drag ended where it began
    this.isRewritten = false;
    const curve = this.course(figure);
    this.marks = this.given.map((mark) => this.place(mark, figure));
    const marker = {
      size: this.marks.map((mark) => this.look(mark).size),
      symbol: this.marks.map((mark) => mark.symbol),
      color: this.marks.map((mark) => colour(this.look(mark).hue)),
      line: { color: colour("paper"), width: 1.5 },
      opacity: 1,
    };
    const trace = { type: "scatter", mode: "markers", marker, ...this.coordinates(figure) };
    super.plot({ data: [...data, trace], layout });
    this.drawn = { kinds: this.kinds, trace, curve, units: new Map(), points: [...this.element.querySelectorAll(".scatterlayer .trace:last-child .point")] };
    this.element.append(this.overlay);
    this.hold(this.held);
    this.annotate(curve);
  }

  /** @param {Spot[]} curve */
  annotate(curve) {
    const { marks, box } = this;
    const guided = marks.filter((mark) => mark.role === "scored" && (marks.length < GUIDES_BELOW || mark.touched));
    this.guides.draw(guided);
    this.labels.draw(placeLabels(marks, curve, guided, box).map(({ text, role, x, y }) => ({ text, role, x: box.left + x, y: box.top + y })));
    this.standIns.draw(this.held ? marks : []);
  }

  /** @param {boolean} held */
  hold(held) {
    this.held = held;
    // One by one, as a browser still lays out what is inside a hidden group.
    for (const point of this.drawn?.points ?? []) setAttributes(point, { display: held ? "none" : "inline" });
  }

  /** Moving its `points` costs no styling, where a path's `d` or a transform would. @returns {Widget<Placed>} */
  standIn() {
    const element = svg("polygon");
    return {
      element,
      draw: (mark) => {
        const { size, hue } = this.look(mark);
        const [fill, stroke] = mark.symbol === "circle-open" ? ["none", colour(hue)] : [colour(hue), colour("paper")];
        setAttributes(element, { points: outline(mark.symbol, this.box.left + mark.x, this.box.top + mark.y, size / 2), fill, stroke });
      },
    };
  }

  /** @returns {Widget<Placed>} */
  guide() {
    const element = svg("polyline");
    return {
      element,
      draw: ({ x, y }) => {
        const { left, top, height } = this.box;
        setAttributes(element, { points: `${left},${top + y} ${left + x},${top + y} ${left + x},${top + height}` });
      },
    };
  }
}
