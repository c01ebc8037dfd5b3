// A cell's page. Python computes every number: a drag looks up frames, and a release asks for the next view.
import { ask } from "./api.js";
import { Controls } from "./controls.js";
import { button, h, pageLink, setHtml } from "./dom.js";
import { ForecastPanel, veiled } from "./forecast.js";
import { parameter, parameters, setQuery, thisBrowser, thisTab, toQuery } from "./link.js";
import { exportDialog, share } from "./sharing.js";
import { Stage } from "./stage.js";

const PAGE_PARAMETERS = ["view", "embed", "embed_options"];
const isInput = ([name]) => !PAGE_PARAMETERS.includes(name);

let lastMode = null; // carries "predict" on to the next cell

class CellPage {
  constructor(root, view, signal) {
    Object.assign(this, { root, signal, cell: view.cell, path: location.pathname });
    this.queue = Promise.resolve();
    this.waiting = 0;
    this.frames = new Map();
    this.stage = new Stage((position) => this.act({ toggle: position }), signal);
    this.controls = new Controls(this);
    this.faults = h("div", { class: "faults", role: "alert" });
    this.spoken = h("p", { class: "unseen", role: "status" });
    this.lesson = h("div", { class: "lesson" });
    this.forecast = new ForecastPanel(() => this.show());
    this.predict = h("input", { type: "checkbox", role: "switch", onchange: () => this.setMode(this.predict.checked ? "predict" : null) });
    this.layOut(view);
    this.enterMode(location.search ? parameter("view") : lastMode);
    window.addEventListener("popstate", () => this.isOpen && this.open(toQuery(parameters())), { signal });
  }

  layOut(view) {
    const { stage, controls } = this;
    const tools = [
      h("label", { class: "line" }, this.predict, "Predict first"),
      button("Reset", () => this.open("")),
      button("Share", () => this.queue.then(() => share(this.root))),
      button("Export", () => this.export()),
      button("Add to worksheet", () => this.addToWorksheet()),
    ];
    this.root.classList.add("cell");
    this.root.append(
      h("header", { class: "bar" }, h("h1", {}, h("small", {}, view.place), " ", view.title), h("div", { class: "tools" }, controls.places.base, tools)),
      this.faults,
      stage.problem,
      h("div", { class: "tokens" }, controls.places.text, stage.strip),
      h(
        "div",
        { class: "bench" },
        h("div", { class: "inputs" }, controls.list, h("p", { class: "aside hint" }, view.hint)),
        h("div", { class: "outputs" }, this.forecast.element, stage.results, stage.verdict, stage.charts),
      ),
      stage.pictures,
      this.lesson,
      setHtml(h("footer"), view.onward),
      this.spoken,
    );
  }

  enterMode(mode) {
    this.mode = lastMode = mode;
    this.predict.checked = mode === "predict";
    this.forecast.turn(mode === "predict");
  }

  setMode(mode) {
    this.enterMode(mode);
    this.writeLink();
    this.show();
  }

  get isOpen() {
    return !this.signal.aborted && location.pathname === this.path;
  }

  get example() {
    return { cell: this.cell, inputs: this.view.inputs };
  }

  control(key) {
    return this.view.controls.find((control) => control.key === key);
  }

  // Changes go one at a time, each starting from the last one's result. Resolves to an error, or nothing.
  enqueue(fetchView) {
    this.waiting += 1;
    this.queue = this.queue.then(async () => {
      let failure;
      try {
        this.view = await fetchView();
        this.remember();
      } catch (error) {
        failure = error;
      }
      this.waiting -= 1;
      // After a refusal a box keeps what was typed, so its fault must be set before controls are redrawn.
      if (!this.waiting) setTimeout(() => this.show());
      return failure;
    });
    return this.queue;
  }

  async open(query) {
    this.frames.clear();
    this.controls.revert();
    this.focus = this.drag = this.anchor = null;
    const error = await this.enqueue(() => ask("open", { cell: this.cell, query }));
    if (error) this.report([error.message]);
  }

  // While one slider is moved again and again, each move starts from the inputs before the first. Its frames
  // then stay good, and sliding back brings back whatever sliding forth had trimmed.
  startingPoint(key) {
    return { cell: this.cell, inputs: key && this.anchor?.key === key ? this.anchor.inputs : this.view.inputs };
  }

  edit(edit) {
    const key = this.control(edit.control)?.kind === "slider" ? edit.control : null;
    for (const other of this.frames.keys()) if (other !== key) this.frames.delete(other);
    return this.enqueue(async () => {
      const from = this.startingPoint(key);
      const view = await ask("edit", { ...from, edit, focus: this.focus ?? "" });
      const landed = key && view.controls.some((control) => control.key === key && control.text === edit.text);
      this.anchor = landed ? { key, inputs: from.inputs } : null;
      if (!landed) this.frames.delete(key);
      return view;
    });
  }

  commit(key, text) {
    if (this.drag?.key === key) this.drag.released = true;
    return this.edit({ control: key, text });
  }

  async act(edit) {
    const error = await this.edit(edit);
    if (error) this.report([error.message]);
  }

  remember() {
    const inputs = Object.entries(this.view.inputs);
    thisTab.set(`cell:${this.cell}`, toQuery(inputs));
    this.report(this.view.faults.map((fault) => `In this link, ${fault}`));
    // A faulty link stays in the address bar, where it can be mended.
    if (!this.view.faults.length) this.writeLink();
  }

  writeLink() {
    const embedding = parameters().filter((pair) => !isInput(pair) && pair[0] !== "view");
    if (this.isOpen) setQuery([...Object.entries(this.view.inputs), ...(this.mode ? [["view", this.mode]] : []), ...embedding]);
  }

  report(messages) {
    this.faults.replaceChildren(...messages.map((message) => h("p", { class: "fault" }, message)));
  }

  prepare(key) {
    const pictures = this.stage.picturesInView;
    let entry = this.frames.get(key);
    if (!entry || (pictures && !entry.pictures)) {
      entry = { pictures, frames: entry?.frames };
      this.frames.set(key, entry);
      this.queue
        .then(() => ask("frames", { ...this.startingPoint(key), control: key, pictures }))
        .then((frames) => {
          entry.frames = frames;
          this.drawSoon();
        })
        .catch(() => this.frames.delete(key)); // the release reports what is wrong
    }
  }

  aim(key) {
    this.focus = key;
  }

  touch(key) {
    this.aim(key);
    this.prepare(key);
    this.drawSoon();
  }

  slide(key, stop) {
    this.drag = { key, stop };
    this.touch(key);
  }

  // Only the newest position is drawn, once a screen refresh, so the charts never trail the thumb.
  drawSoon() {
    this.pending ??= requestAnimationFrame(() => {
      this.pending = null;
      if (!this.signal.aborted) this.draw();
    });
  }

  draw() {
    this.stage.hold(Boolean(this.drag));
    const key = this.drag?.key ?? this.focus;
    const frames = this.control(key) && this.frames.get(key)?.frames;
    const slider = this.control(frames ? key : this.view.focus);
    let scene = { ...this.view.scene, point: slider.point };
    let { x } = slider;
    if (frames && this.drag) {
      const { stop } = this.drag;
      x = this.view.travels[slider.name].x[stop];
      Object.assign(scene, frames.fixed);
      for (const [part, column] of Object.entries(frames.moving)) scene[part] = column[stop];
    } else if (frames) {
      scene.perplexity = frames.fixed.perplexity;
    }
    if (this.forecast.hiding) scene = veiled(scene, "text" in this.view.inputs);
    this.stage.draw(scene, slider, x);
    if (this.drag) return this.controls.follow(scene.linked ?? {});
    this.stage.describe(scene, slider);
    this.controls.highlight(slider.key);
  }

  show() {
    if (this.signal.aborted || this.waiting) return;
    if (this.drag?.released) this.drag = null;
    const { view, forecast } = this;
    forecast.update(view.forecast);
    this.root.classList.toggle("hiding", forecast.hiding);
    this.controls.update({ ...view, controls: view.controls.filter((control) => !(forecast.hiding && control.computed)) });
    this.draw();
    setHtml(this.lesson, forecast.hiding ? "" : view.lesson);
    this.spoken.textContent = (forecast.hiding ? [] : view.scene.results).map((result) => result.slice(1).join(" ")).join(", ");
  }

  export() {
    exportDialog(this.root, this.view.formats, [
      ["This example", () => this.queue.then(() => this.example)],
      ["All eighteen cells, with their default numbers", () => ({ all: true })],
    ]);
  }

  // The worksheet page takes these up when it is next opened.
  async addToWorksheet() {
    await this.queue;
    const added = [...thisBrowser.get("added", []), `${this.cell}:worked:${toQuery(Object.entries(this.view.inputs))}`];
    if (!thisBrowser.set("added", added)) return this.report(["This browser blocks storage, so the example cannot be added."]);
    this.faults.replaceChildren(h("p", { class: "notice" }, "Added to your worksheet. ", pageLink("Open it", "worksheet")));
  }
}

export function start(root, { view, parameters: served }, signal) {
  const page = new CellPage(root, view, signal);
  const linked = toQuery(parameters().filter(isInput));
  const wanted = linked || thisTab.get(`cell:${view.cell}`, "");
  page.view = view;
  const same = [served.filter(isInput), Object.entries(view.inputs)].some((pairs) => toQuery(pairs) === wanted);
  if (!same) return page.open(wanted);
  page.remember();
  page.show();
}
