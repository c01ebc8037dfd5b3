// Captioned pictures: each is a Plotly figure, or markup that Python wrote.
import { div, h, listOf, setHtml, setText } from "../dom.js";
import { downloadable } from "./chart-download.js";
import { Plot } from "./plot.js";

const SLOW_MS = 12; // to draw one figure
const RETRY_MS = 100;

/** @param {AbortSignal} signal @param {() => boolean} isHurried @returns {Widget<Picture>} */
function picture(signal, isHurried) {
  const [heading, legend, body] = [h("h2"), h("figcaption"), h("div")];
  const element = downloadable(h("figure", {}, heading, legend, body), "picture");
  /** @type {Plot | undefined} */
  let plot;
  let [isSlow, retry] = [false, 0];

  /** @param {Picture} picture */
  function drawNow({ title, caption, wide = false, html = "", figure, alt = "" }) {
    setText(heading, title);
    setText(legend, caption);
    element.classList.toggle("wide", wide);
    element.classList.toggle("behind", false);
    setHtml(body, html);
    if (!figure || signal.aborted) return;
    plot ??= new Plot("own", signal);
    if (!body.firstChild) body.append(plot.element);
    plot.element.setAttribute("aria-label", alt);
    const start = performance.now();
    if (plot.show(figure)) isSlow = performance.now() - start > SLOW_MS;
  }

  /** A figure that would hold up a drag is dimmed until the thumb rests. @param {Picture} next */
  function drawAtRest(next) {
    if (!isHurried()) return drawNow(next);
    element.classList.toggle("behind", true);
    retry = setTimeout(() => drawAtRest(next), RETRY_MS);
  }

  return {
    element,
    draw(next) {
      clearTimeout(retry);
      if (isSlow && next.figure && JSON.stringify(next.figure) !== plot?.signature) drawAtRest(next);
      else drawNow(next);
    },
  };
}

/** @param {AbortSignal} signal */
export const pictureList = (signal, isHurried = () => false) => listOf(div("pictures"), () => picture(signal, isHurried));
