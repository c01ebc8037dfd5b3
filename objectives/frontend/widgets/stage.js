// Draws a cell's scene: the scored text, with its problem, the perplexity chart and the cell's own pictures.
import { div, p, setText } from "../dom.js";
import { boxed } from "./chart-download.js";
import { MarkedPlot } from "./marked-plot.js";
import { pictureList } from "./pictures.js";
import { ScoredParts } from "./scored.js";

const REST_MS = 250; // after which a slow picture may be drawn

export class Stage {
  problem = p("problem");
  held = false;
  /** Whether the standing charts are following a slider, so that a slow picture must not hold them up. */
  hurried = false;
  drawnAt = 0;
  /** While a derivation is presented, the names of the results it has reached. @type {string[] | undefined} */
  derived;

  /** @param {AbortSignal} signal @param {(position: number) => void} clicked */
  constructor(signal, clicked) {
    this.scored = new ScoredParts(signal, clicked);
    this.scored.verdict.className = "verdict";
    this.perplexity = new MarkedPlot("perplexity", signal);
    this.charts = div("charts", boxed(this.scored.surprise), boxed(this.perplexity));
    this.pictures = pictureList(signal, () => this.hurried && Date.now() - this.drawnAt < REST_MS);
  }

  /** While a slider is held, a box that has grown must not shrink again, or the page would bounce. @param {boolean} held */
  hold(held) {
    if (held === this.held) return;
    this.held = held;
    this.hurried = held && this.charts.offsetHeight > 0;
    for (const box of [this.problem, this.scored.strip.element, this.scored.verdict])
      box.style.minHeight = held ? `${box.getBoundingClientRect().height}px` : "";
    for (const chart of [this.scored.surprise, this.perplexity]) chart.hold(held);
  }

  /** `x` is where the touched slider stands on the perplexity chart. @param {Scene} scene @param {Control} slider @param {number} x */
  draw(scene, slider, x, isWhole = true) {
    this.drawnAt = Date.now();
    this.scored.drawNumbers(scene, slider.label, isWhole);
    this.perplexity.update(scene.perplexity, scene.point ? [{ label: scene.point.label, x, y: scene.point.height, role: "scored" }] : [], isWhole);
    if (!isWhole) return;
    setText(this.problem, scene.problem);
    this.scored.drawWords(scene);
    this.pictures.draw(scene.pictures);
  }

  /** @param {Scene} scene @param {Control} slider */
  describe(scene, slider) {
    this.scored.describe(scene);
    const now = scene.point ? `Now ${scene.point.label} at ${slider.text}.` : "";
    this.perplexity.element.setAttribute("aria-label", `Chart of ${scene.perplexity.layout.yaxis.title.text} as ${slider.label} varies. ${now}`);
  }

  // Frames for the pictures are only worth making while a good part of them can be seen.
  get picturesInView() {
    const { top, height } = this.pictures.element.getBoundingClientRect();
    return height > 0 && top + 180 < window.innerHeight;
  }
}
