// What a person does in the window: read, press, type, resize.

import assert from 'node:assert/strict';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import axe from 'axe-core';
import { Key } from 'selenium-webdriver';
import { until } from './processes.js';

export const DESKTOP = { width: 1180, height: 800 };
export const PHONE = { width: 390, height: 800 };
export const SMALL_PHONE = { width: 360, height: 640 };

/** Runs in the page: the usable element with that name, in the topmost dialog if one is open. */
function findByName(selector, name) {
  const scope = [...document.querySelectorAll('dialog[open]')].at(-1) ?? document;
  const nameOf = (element) =>
    (element.ariaLabel ?? element.innerText)
      .replace(/\s+/g, ' ')
      .replace(/^[?!]+ /, '')
      .trim();
  const usable = [...scope.querySelectorAll(selector)].filter(
    (element) =>
      element.getClientRects().length > 0 && !element.matches(':disabled, [aria-disabled=true]'),
  );
  const found =
    usable.find((element) => nameOf(element) === name) ??
    usable.find((element) => nameOf(element).startsWith(name)) ??
    usable.find((element) => element.querySelector('.move')?.textContent === name);
  found?.scrollIntoView({ block: 'center' });
  return found;
}

export class Page {
  /** The selenium-webdriver session. */
  driver;

  /** Runs a function in the page; it may be async. */
  run(script, ...args) {
    return this.driver.executeScript(script, ...args);
  }

  /** Calls one of the core's commands, or a plugin's, as the page would. */
  async invoke(command, args = {}) {
    const call = (command, args) =>
      window.__TAURI_INTERNALS__.invoke(command, args).then(
        (value) => ({ value }),
        (failure) => ({ failure }),
      );
    const { value, failure } = await this.run(
      call,
      ...(command.startsWith('plugin:') ? [command, args] : ['call', { command, arguments: args }]),
    );
    if (failure) throw Object.assign(new Error(failure.message ?? failure), { kind: failure.kind });
    return value;
  }

  /** Waits for an element that matches a CSS selector. */
  find(selector) {
    return until(selector, () => this.driver.findElement({ css: selector }));
  }

  count(selector) {
    return this.run((selector) => document.querySelectorAll(selector).length, selector);
  }

  text(selector = 'body') {
    const read = (selector) =>
      [...document.querySelectorAll(selector)]
        .map((element) => element.value || element.innerText.replaceAll('\u00a0', ' '))
        .join('\n');
    return this.run(read, selector);
  }

  /** Waits until the page, or a part of it, shows a string or matches a pattern. */
  async see(wanted, selector = 'body', patienceMs) {
    const shows = (text) =>
      typeof wanted === 'string' ? text.includes(wanted) : wanted.test(text);
    await until(
      `${wanted} in ${selector}`,
      async () => {
        const text = await this.text(selector);
        assert.ok(shows(text), `It shows: ${text}`);
        return true;
      },
      patienceMs,
    );
  }

  /** Has the page note its toasts, as one may be gone before a busy machine looks. */
  noteToasts() {
    return this.run(() => {
      window.toasts = new Set();
      const note = () =>
        document
          .querySelectorAll('.toast')
          .forEach((toast) => window.toasts.add(toast.textContent.replaceAll('\u00a0', ' ')));
      new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
      note();
    });
  }

  /** Waits until a toast has shown `words`, since the app started. */
  async told(words) {
    await until(`the toast "${words}"`, async () => {
      const toasts = await this.run(() => [...window.toasts].join('\n'));
      assert.ok(toasts.includes(words), `They said: ${toasts}`);
      return true;
    });
  }

  /** The button, link or label whose text or aria-label is, or else begins with, `name`. */
  control(name) {
    return until(`"${name}"`, () => this.run(findByName, 'button, a, label, summary', name));
  }

  /** False if the click missed, as when a part of the page arrives and moves the element meanwhile. */
  async #clickOn(element) {
    await this.run((element) => {
      window.hasMissed = true;
      // A click that lands elsewhere must not press whatever is there.
      const judge = (event) => {
        const { target } = event;
        window.hasMissed = ![element, ...(element.labels ?? [])].some((it) => it.contains(target));
        if (window.hasMissed) event.stopPropagation();
        if (window.hasMissed) event.preventDefault();
      };
      addEventListener('click', judge, { capture: true, once: true });
      window.stopJudging = () => removeEventListener('click', judge, true);
    }, element);
    try {
      await element.click();
    } finally {
      await this.run(() => window.stopJudging());
    }
    return !(await this.run(() => window.hasMissed));
  }

  async press(name) {
    await until(`a press on "${name}"`, async () => {
      return this.#clickOn(await this.run(findByName, 'button, a, label, summary', name));
    });
  }

  /** Opens a tab, and one of the screens that share it. */
  async go(tab, place) {
    await this.press(tab);
    await this.see(tab, 'nav[aria-label=Main] [aria-current]');
    await this.press(place);
    await this.see(place, 'nav[aria-label=Sections] [aria-current]');
  }

  /** Presses twice before the first press can be answered, as a bouncing finger does. */
  async pressTwice(name) {
    await this.run((control) => [1, 2].forEach(() => control.click()), await this.control(name));
  }

  async click(selector) {
    await until(`a click on ${selector}`, async () => {
      await this.driver.findElement({ css: selector }).click();
      return true;
    });
  }

  /** Replaces the text of a field. */
  async fill(selector, text) {
    const field = await this.find(selector);
    await this.run((field) => (field.focus(), field.select()), field);
    await this.keys(text || Key.BACK_SPACE);
  }

  /** Picks an option of a select by its text. */
  async select(selector, text) {
    const pick = (select, text) => {
      select.selectedIndex = [...select.options].findIndex((option) => option.text === text);
      return (
        select.selectedIndex >= 0 && select.dispatchEvent(new Event('change', { bubbles: true }))
      );
    };
    await until(`"${text}" in ${selector}`, async () =>
      this.run(pick, await this.find(selector), text),
    );
  }

  /** Types wherever the focus is. */
  async keys(...keys) {
    await this.driver
      .switchTo()
      .activeElement()
      .sendKeys(...keys);
  }

  async resize({ width, height }) {
    await this.driver.manage().window().setRect({ width, height });
    await until('the new size', () =>
      this.run((width, height) => innerWidth === width && innerHeight === height, width, height),
    );
    await this.nextFrame();
  }

  nextFrame() {
    return this.run(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  }

  /** Saves pictures at desktop and phone size, if SCREENSHOTS names a folder. */
  async screenshots(name, sizes = { desktop: DESKTOP, phone: PHONE }) {
    const folder = process.env.SCREENSHOTS;
    if (!folder) return;
    await mkdir(folder, { recursive: true });
    const original = await this.run(() => ({ width: innerWidth, height: innerHeight }));
    for (const [label, size] of Object.entries(sizes)) {
      await this.resize(size);
      await sleep(400);
      await writeFile(
        path.join(folder, `${name}-${label}.png`),
        await this.driver.takeScreenshot(),
        'base64',
      );
    }
    await this.resize(original);
  }

  /** Fails if axe finds a serious fault on this screen, or it scrolls sideways. */
  async assertAccessible() {
    if (!(await this.run(() => 'axe' in window))) await this.run(axe.source);
    const faults = await this.run(async () => {
      // Half way through a transition, colours have any contrast. It is ended and not awaited, as
      // WebKit never settles one whose element has gone.
      getComputedStyle(document.body).getPropertyValue('color');
      for (const motion of document.getAnimations())
        if (motion instanceof CSSTransition) motion.finish();
      const { violations } = await window.axe.run({ resultTypes: ['violations'] });
      const serious = violations.filter(
        ({ impact }) => impact === 'serious' || impact === 'critical',
      );
      const wide = [...document.querySelectorAll('html, main, dialog, .toolbar')].filter(
        (part) => part.scrollWidth > part.clientWidth + 1,
      );
      return [
        ...serious.flatMap(({ id, nodes }) =>
          nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
        ),
        ...wide.map((part) => `${part.localName} scrolls sideways`),
      ];
    });
    assert.deepEqual(faults, []);
  }
}
