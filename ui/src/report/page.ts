/** A report as one HTML file that needs nothing else. */

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

const PAGE_RULES = `
html, body { height: auto; overflow: auto; }
body { max-width: 1100px; margin: 0 auto; padding: 16px; }
h1 { margin: 8px 0 16px; }
pre { margin-top: 24px; font-size: 0.8125rem; white-space: pre-wrap; }
button { pointer-events: none; }`;

function styleRules() {
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  return rules.filter((rule) => !(rule instanceof CSSFontFaceRule)).map((rule) => rule.cssText);
}

/** Chessground places pieces in pixels; in shares of the board they fit any window. */
function makeFluid(board: HTMLElement) {
  const square = parseFloat(board.style.width) / 8;
  board.style.width = board.style.height = '100%';
  for (const placed of board.querySelectorAll<HTMLElement>('piece, square')) {
    placed.style.transform = placed.style.transform.replace(
      /([\d.]+)px/g,
      (_, pixels: string) => `${100 * Math.round(Number(pixels) / square)}%`,
    );
  }
}

/** What `report` shows now, without its controls, and then all of it as `text`. */
export function asPage(title: string, report: HTMLElement, text: string) {
  const page = document.implementation.createHTMLDocument(title);
  const add = (
    parent: HTMLElement,
    tag: string,
    attributes: Record<string, string>,
    content = '',
  ) => {
    const element = parent.appendChild(page.createElement(tag));
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.textContent = content;
  };
  page.documentElement.lang = 'en';
  add(page.head, 'meta', { charset: 'utf-8' });
  page.head.append(...page.head.querySelectorAll('title'));
  add(page.head, 'meta', { 'http-equiv': 'Content-Security-Policy', content: POLICY });
  add(page.head, 'meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' });
  add(page.head, 'style', {}, [...styleRules(), PAGE_RULES].join('\n'));
  add(page.body, 'h1', {}, title);
  const copy = page.body.appendChild(page.importNode(report, true));
  copy.querySelectorAll('[data-controls], dialog').forEach((controls) => controls.remove());
  copy.querySelectorAll('details').forEach((folded) => (folded.open = true));
  copy.querySelectorAll<HTMLElement>('cg-container').forEach(makeFluid);
  add(page.body, 'pre', {}, text);
  return `<!doctype html>\n${page.documentElement.outerHTML}`;
}
