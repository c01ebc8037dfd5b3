// The Share and Export dialogs.
import { button, copy, dialog, h } from "./dom.js";
import { thisTab } from "./link.js";

export function share(root) {
  const link = h("input", { type: "text", readonly: true, value: location.href, "aria-label": "Link" });
  const copier = button("Copy link", () => copy(link.value, copier), { class: "primary" });
  dialog(root, "Share this example", h("p", {}, "The link holds every input. Whoever opens it sees these numbers."), h("div", { class: "line" }, link, copier));
  link.select();
}

// Each group is [heading, fetch], where fetch({format, decimals}) downloads one file.
export function exportDialog(root, formats, groups) {
  const chosen = thisTab.get("decimals", "3");
  const options = Array.from({ length: 11 }, (_, n) => h("option", { selected: String(n) === chosen }, String(n)));
  const decimals = h("select", { onchange: () => thisTab.set("decimals", decimals.value) }, options);
  const status = h("p", { role: "status", class: "aside" });
  const press = (fetch, format) => async () => {
    status.className = "aside";
    status.textContent = "Making the file…";
    try {
      const warning = (await fetch({ format, decimals: decimals.value })).headers.get("X-Warning");
      status.textContent = warning ? decodeURIComponent(warning) : "Downloaded.";
    } catch (error) {
      status.className = "fault";
      status.textContent = error.message;
    }
  };
  const group = ([heading, fetch]) =>
    h("fieldset", {}, h("legend", {}, heading), h("div", { class: "line" }, formats.map(([format, label]) => button(label, press(fetch, format), { "data-format": format }))));
  dialog(root, "Export", h("label", { class: "line" }, "Decimals", decimals), groups.map(group), status);
}
