// A browser goes over what lies below the screen at every draw. A slow device is spared that until the drag ends or the page scrolls.
export class OffScreen {
  /** @type {AbortController | undefined} */
  skipping;

  /** @param {Element} root @param {string} selector */
  skip(root, selector) {
    if (this.skipping) return;
    this.skipping = new AbortController();
    const { signal } = this.skipping;
    for (const part of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(selector))) {
      const { top, height } = part.getBoundingClientRect();
      if (top < window.innerHeight) continue;
      part.style.cssText = `content-visibility: hidden; height: ${height}px`;
      signal.addEventListener("abort", () => (part.style.cssText = ""));
    }
    for (const type of ["scroll", "resize"]) window.addEventListener(type, () => this.restore(), { capture: true, signal });
  }

  restore() {
    this.skipping?.abort();
    this.skipping = undefined;
  }
}
