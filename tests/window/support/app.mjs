// The real app in a home folder of its own, with a loopback endpoint, and what a user does in it.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { after, before } from 'node:test';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Driver, KEYS, until } from './driver.mjs';
import { Endpoint } from './endpoint.mjs';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
export const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target');
const BINARY = process.env.PROVISO_TEST_BINARY ?? join(TARGET, 'debug/proviso-desktop');
const RETYPE_MS = 10_000;
const exec = promisify(execFile);

export class App extends Driver {
  home = mkdtempSync(join(tmpdir(), 'proviso-window-'));
  endpoint = new Endpoint();
  #env;

  /** `connected: false` leaves the model to be set in the window. */
  async launch({ files = [], connected = true, env = {} } = {}) {
    if (!this.endpoint.url) await this.endpoint.start();
    const passed = [
      'PATH',
      'DISPLAY',
      'XAUTHORITY',
      'DBUS_SESSION_BUS_ADDRESS',
      'PROVISO_UI_FOLDER',
    ];
    this.#env = {
      ...Object.fromEntries(passed.map((name) => [name, process.env[name]])),
      HOME: this.home,
      LANG: 'en_US.UTF-8',
      NO_AT_BRIDGE: '1',
      HF_ENDPOINT: this.endpoint.url,
      PROVISO_HOME: join(this.home, 'data'),
      ...(connected && { PROVISO_ENDPOINT: this.endpoint.url, PROVISO_MODEL: 'loopback' }),
      ...env,
    };
    await this.start(BINARY, files, this.#env);
    await this.find('main');
  }

  async restart(options) {
    await this.stop();
    await this.launch(options);
  }

  async close() {
    await this.stop();
    this.endpoint.stop();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  write(name, content) {
    const path = join(this.home, 'files', name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  /** Starts the app a second time, which hands the files to this window and exits. */
  async open(...files) {
    await exec(BINARY, files, { env: this.#env });
    await this.find('.attachment[data-state=ready]', files.at(-1).split('/').at(-1));
  }

  /** Asks, and waits for the answer to end. */
  async ask(question, answer) {
    if (answer) this.endpoint.reply = () => answer;
    await this.type('#question', question + KEYS.enter);
    await this.find('.turn', question);
    await this.gone('.live');
  }

  /** Answers the system's file dialog, which WebDriver cannot reach. */
  async chooseFile(path) {
    const search = ['search', '--onlyvisible', '--name', '^(Open|Save|Select) '];
    const look = () =>
      exec('xdotool', search).then(
        ({ stdout }) => stdout.split('\n')[0],
        () => '',
      );
    const dialog = await until('the file dialog', look);
    const keys = ['windowfocus', '--sync', dialog, 'key', 'ctrl+l', 'ctrl+a', 'type', path];
    // Nothing says when the dialog is ready for keys. If it lost them, they are typed again.
    await until('the file dialog to close', async () => {
      if (await look()) {
        await exec('xdotool', keys, { timeout: RETYPE_MS });
        await exec('xdotool', ['sleep', '0.3', 'key', 'Return']);
      }
      return until('it to take the path', async () => !(await look()), RETYPE_MS);
    });
  }

  /** Waits until the reading pane highlights these words, where they can be seen. */
  highlights(words) {
    const shown = () => {
      const pane = document.querySelector('.reader .view').getBoundingClientRect();
      const inView = ({ top, bottom }) => top >= pane.top && bottom <= pane.bottom;
      return [...document.querySelectorAll('.reader mark.quote')]
        .filter((mark) => inView(mark.getBoundingClientRect()))
        .map((mark) => mark.textContent)
        .join('');
    };
    const bare = (text) => text.replace(/\s/g, '');
    return until(`a highlight on “${words}”`, async () => {
      assert.equal(bare(await this.run(shown)), bare(words));
      return true;
    });
  }

  /** The colours on the screen, as `[red, green, blue]`, inside each element that matches. */
  async pixels(selector) {
    const png = (await this.screenshot()).toString('base64');
    const read = async (png, selector) => {
      const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
      const picture = await createImageBitmap(new Blob([bytes]));
      const canvas = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
      canvas.drawImage(picture, 0, 0);
      return [...document.querySelectorAll(selector)].map((element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        const { data } = canvas.getImageData(x, y, width, height);
        return Array.from({ length: data.length / 4 }, (_, n) => [...data.slice(n * 4, n * 4 + 3)]);
      });
    };
    return this.run(read, png, selector);
  }

  /** Types into whatever has the focus. */
  async keys(text) {
    for (const key of text) await this.press(key);
  }

  /** Whether any file in the data folder holds these words. */
  stores(words) {
    const entries = readdirSync(this.#env.PROVISO_HOME, { recursive: true, withFileTypes: true });
    return entries.some(
      (entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes(words),
    );
  }

  /** Waits until these words would survive a crash: a journal means that they could be rolled back. */
  saved(words) {
    const journal = join(this.#env.PROVISO_HOME, 'proviso.db-journal');
    return until(`“${words}” on disk`, () => this.stores(words) && !existsSync(journal));
  }

  async assertAccessible() {
    if (!(await this.run(() => 'axe' in window))) {
      const script = readFileSync(join(ROOT, 'ui/node_modules/axe-core/axe.min.js'), 'utf8');
      await this.send('POST', '/execute/sync', { script, args: [] });
    }
    const serious = await this.run(async () => {
      const { violations } = await window.axe.run({ resultTypes: ['violations'], preload: false });
      return violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .flatMap(({ id, nodes }) =>
          nodes.map((node) => `${id}: ${node.target}: ${node.failureSummary}`),
        );
    });
    assert.deepEqual(serious, []);
  }
}

/** One app for a file's tests, which run in order. `options` may write the files to start with. */
export function useApp(options = () => ({})) {
  const app = new App();
  before(() => app.launch(options(app)));
  after(() => app.close());
  return app;
}
