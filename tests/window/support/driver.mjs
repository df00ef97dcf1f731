// A WebDriver client for the real window. Everything waits on a condition, never on the clock.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { setTimeout as pause } from 'node:timers/promises';

const PATIENCE_MS = Number(process.env.PROVISO_TEST_PATIENCE_MS ?? 120_000);
const ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';

export const KEYS = {
  enter: '\uE007',
  escape: '\uE00C',
  tab: '\uE004',
  control: '\uE009',
  shift: '\uE008',
  alt: '\uE00A',
  pageUp: '\uE00E',
  pageDown: '\uE00F',
  f6: '\uE036',
  left: '\uE012',
  right: '\uE014',
  down: '\uE015',
};

/** Gives the first truthy result of `look`. If it keeps throwing, the last error is reported. */
export async function until(what, look, patience = PATIENCE_MS) {
  const deadline = Date.now() + patience;
  let cause;
  while (Date.now() < deadline) {
    try {
      const result = await look();
      if (result) return result;
      cause = undefined;
    } catch (error) {
      cause = error;
    }
    await pause(50);
  }
  throw new Error(`Gave up waiting for ${what}`, { cause });
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Runs in the window: the shown elements that match, and whose text or label holds `words`. */
function matching(selector, words) {
  const modal = [...document.querySelectorAll('dialog')].at(-1);
  const all = [...document.querySelectorAll(selector)].filter(
    (element) =>
      element.getClientRects().length &&
      `${element.textContent} ${element.ariaLabel}`.replace(/\s+/g, ' ').includes(words),
  );
  const inModal = all.filter((element) => modal?.contains(element));
  return inModal.length ? inModal : all;
}

/**
 * Runs in the window. What is still loading can move the element after the driver has taken its
 * place, so a click that lands elsewhere is stopped, and noted.
 */
function aimAt(element) {
  element.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  window.aim?.abort();
  const aim = (window.aim = new AbortController());
  const guard = (event) => {
    if (element.contains(event.target)) return event.type === 'click' && aim.abort();
    aim.missed = true;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ['pointerdown', 'click']) {
    addEventListener(type, guard, { capture: true, signal: aim.signal });
  }
}

function hasMissed() {
  window.aim.abort();
  return window.aim.missed;
}

export class Driver {
  #process;
  #base;

  async start(binary, args, env) {
    const port = await freePort();
    this.#base = `http://127.0.0.1:${port}`;
    // Its own process group, so that the app and the webview's processes end with it.
    this.#process = spawn('WebKitWebDriver', [`--port=${port}`], {
      env: { ...env, TAURI_WEBVIEW_AUTOMATION: 'true' },
      stdio: process.env.PROVISO_TEST_VERBOSE ? 'inherit' : 'ignore',
      detached: true,
    });
    await once(this.#process, 'spawn');
    await until('WebKitWebDriver', () => this.send('GET', '/status'));
    const capabilities = { alwaysMatch: { 'webkitgtk:browserOptions': { binary, args } } };
    const { sessionId } = await this.send('POST', '/session', { capabilities });
    this.#base += `/session/${sessionId}`;
    await this.send('POST', '/timeouts', { script: PATIENCE_MS });
  }

  /** Ends the app as a crash would, so that only what it had saved survives. */
  async stop() {
    const pid = this.#process?.pid;
    this.#process = undefined;
    if (!pid) return;
    process.kill(-pid, 'SIGKILL');
  }

  /** The CPU time that the app, its webview and the driver have used, in ms. */
  cpuTime() {
    let ticks = 0;
    for (const pid of readdirSync('/proc').filter(Number)) {
      try {
        const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');
        const [group, user, system] = [2, 11, 12].map((index) => Number(fields[index]));
        if (group === this.#process.pid) ticks += user + system;
      } catch {
        // It has just ended.
      }
    }
    return ticks * 10;
  }

  async send(method, path, body) {
    const response = await fetch(this.#base + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }

  /** Calls `script` in the window. */
  run(script, ...args) {
    return this.send('POST', '/execute/sync', { script: `return (${script})(...arguments)`, args });
  }

  /** Waits for an element, and gives the last that matches. */
  find(selector, words = '') {
    return until(`${selector} ${words}`, async () =>
      (await this.run(matching, selector, words)).at(-1),
    );
  }

  gone(selector, words = '') {
    return until(
      `no ${selector} ${words}`,
      async () => !(await this.run(matching, selector, words)).length,
    );
  }

  texts(selector) {
    return this.run(
      (css) => [...document.querySelectorAll(css)].map((e) => e.textContent),
      selector,
    );
  }

  click(selector, words = '') {
    return until(`a click on ${selector} ${words}`, async () => {
      const element = (await this.run(matching, `:is(${selector}):not(:disabled)`, words)).at(-1);
      if (!element) return false;
      await this.run(aimAt, element);
      let missed;
      try {
        await this.send('POST', `/element/${element[ELEMENT]}/click`, {});
      } finally {
        missed = await this.run(hasMissed);
      }
      return !missed && element;
    });
  }

  async type(selector, text) {
    const element = await this.find(selector);
    await this.send('POST', `/element/${element[ELEMENT]}/value`, { text });
  }

  /** Holds the keys down in order, then lets them go. */
  press(...keys) {
    const stroke = (type) => (value) => ({ type, value });
    const actions = [...keys.map(stroke('keyDown')), ...keys.toReversed().map(stroke('keyUp'))];
    return this.send('POST', '/actions', { actions: [{ type: 'key', id: 'keyboard', actions }] });
  }

  /** Moves the mouse through `points`. If there are several, its button is down on the way. */
  point(...points) {
    const [first, ...rest] = points.map(({ x, y }) => ({
      type: 'pointerMove',
      x: Math.round(x),
      y: Math.round(y),
    }));
    const drag = [{ type: 'pointerDown', button: 0 }, ...rest, { type: 'pointerUp', button: 0 }];
    const actions = rest.length ? [first, ...drag] : [first];
    return this.send('POST', '/actions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
  }

  async resize(width, height) {
    await this.send('POST', '/window/rect', { width, height });
    await until('the new size', () => this.run((width) => innerWidth === width, width));
  }

  async screenshot() {
    await this.run(async () => {
      await document.fonts.ready;
      // The second frame starts only once the first is on the screen.
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
    });
    return Buffer.from(await this.send('GET', '/screenshot'), 'base64');
  }
}
