// What leaves the machine, what clear erases, and what hostile text cannot do.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { useApp } from './support/app.mjs';
import { KEYS, until } from './support/driver.mjs';
import { held } from './support/endpoint.mjs';
import { sample } from './support/files.mjs';

const PHONE = '+44 20 7946 0555';

describe('trust', () => {
  const app = useApp((app) => ({ files: [app.write('supply.md', sample('supply-agreement.md'))] }));

  const shownMessages = () =>
    app.run(() =>
      [...document.querySelectorAll('.message')].map((message) => ({
        role: message.dataset.role,
        content: message.querySelector('pre').textContent,
      })),
    );
  const close = async () => {
    await app.click('dialog button', 'Close');
    await app.gone('dialog');
  };

  test('the meter and the preview are the request that arrives', async () => {
    await app.find('.attachment[data-state=ready]');
    await app.ask('Which law governs?', 'English law.');
    await app.click('.budget');
    await app.press(KEYS.control, 'a');
    await app.type('input[type=number]', `1000${KEYS.enter}`);
    await app.find('.budget', '/ 1,000');
    await app.press(KEYS.escape);

    await app.type('#question', `Who pays if goods are late? Ring ${PHONE} today`);
    await app.click('.meter');
    await app.find('.entry', 'today');
    await app.find('.entry[data-included=false]', 'No room in the budget');
    await app.assertAccessible();
    await app.click('[role=radio]', 'Exact text');
    await app.find('.message mark', '[PHONE_');
    const previewed = await shownMessages();
    const [total, ...parts] = await app.run(() =>
      [...document.querySelectorAll('.meter, .meter [data-tokens]')].map((e) =>
        Number(e.dataset.tokens),
      ),
    );
    await close();

    await app.click('button', 'Send');
    await app.find('.turn', 'Who pays');
    assert.deepEqual(app.endpoint.requests.at(-1), previewed);
    assert.ok(!app.endpoint.last.includes(PHONE));
    assert.equal(
      parts.reduce((sum, tokens) => sum + tokens),
      total,
    );
    assert.ok(total <= 1000);

    await app.click('button', 'What was sent');
    await app.find('dialog', `${total} of 1,000 tokens`);
    await app.click('[role=radio]', 'Exact text');
    assert.deepEqual(await shownMessages(), previewed);
  });

  test('a snapshot is exported, and replays to the same request', async () => {
    const file = join(app.home, 'snapshot.json');
    await app.click('button', 'Export snapshot');
    await app.chooseFile(file);
    await app.find('.toast', 'snapshot.json');
    assert.deepEqual(
      JSON.parse(readFileSync(file)).manifest.messages,
      app.endpoint.requests.at(-1),
    );
    await app.click('button', 'Replay a snapshot');
    await app.chooseFile(file);
    await app.find('dialog', 'exactly the request that it recorded');
    await app.click('dialog button', 'Close');
    await close();
  });

  test('a value is revealed for one request only', async () => {
    await app.type('#question', `Is ${PHONE} a London number?`);
    await app.click('.meter');
    await app.find('.entry', 'London number');
    await app.click('[role=radio]', 'Masked');
    const row = await app.find('.masked', PHONE);
    await app.run((row) => row.querySelector('button').focus(), row);
    await app.press(KEYS.enter);
    await close();
    await app.click('button', 'Send');
    await app.find('.turn', 'London number');
    assert.ok(app.endpoint.last.includes(PHONE));
    await app.ask('Who pays for carriage?');
    assert.ok(!app.endpoint.last.includes(PHONE));
  });

  test('Enter does not send while an input method is composing', async () => {
    await app.type('#question', 'ni hao');
    const prevented = await app.run(() =>
      [{ isComposing: true }, { keyCode: 229 }].map((state) => {
        const init = { key: 'Enter', bubbles: true, cancelable: true, ...state };
        return !document
          .querySelector('#question')
          .dispatchEvent(new KeyboardEvent('keydown', init));
      }),
    );
    assert.deepEqual(prevented, [false, false]);
    await app.ask(' ma');
    await app.find('.turn', 'ni hao ma');
  });

  test('a stopped or failed answer is retried in place, and a question can be edited', async () => {
    app.endpoint.reply = held('Half an ans', 'wer').reply;
    await app.type('#question', `When is payment due?${KEYS.enter}`);
    await app.find('.live .answer', 'Half an');
    await app.click('button', 'Stop answering');
    await app.find('.turn[data-state=stopped]', 'stays out of the history');
    app.endpoint.reply = () => 401;
    await app.click('.turn button', 'Retry');
    await app.find('.turn[data-state=failed]', 'key');
    app.endpoint.reply = () =>
      '<think>Look at 7.2.</think>| Term | Days |\n|---|---|\n| Payment | 45 |';
    await app.click('.turn button', 'Retry');
    await app.find('.answer td', '45');
    await app.find('details:not([open])', 'Look at 7.2.');
    assert.equal(
      (await app.texts('.question')).filter((text) => text.includes('payment due')).length,
      1,
    );

    await app.click('button', 'Edit and resend');
    await app.press(KEYS.control, 'a');
    await app.type('dialog textarea', `When is interest due?${KEYS.enter}`);
    await app.find('.turn', 'When is interest due?');
    assert.ok(!app.endpoint.last.includes('When is payment due?'));
  });

  test('clear wins against an answer that is still streaming', async () => {
    const { reply, release } = held('The zebra clause says ', 'quagga.');
    app.endpoint.reply = reply;
    await app.type('#question', `Tell me about the okapi${KEYS.enter}`);
    await app.find('.live .answer', 'zebra');
    await app.click('.context button', 'Clear');
    await app.find('.toast', 'Cleared');
    release();
    await app.ask('What is left?', 'Nothing.');
    assert.equal((await app.texts('.turn')).length, 1);
    for (const word of ['zebra', 'quagga', 'okapi', 'London']) {
      assert.ok(!app.endpoint.last.includes(word) && !app.stores(word), word);
      assert.ok(!(await app.texts('body'))[0].includes(word), word);
    }
  });

  test('markup in a file name, a document and an answer stays text', async () => {
    const markup = '<img src=x onerror="window.pwned=1">';
    const tracker = `${app.endpoint.url}/pixel`;
    await app.open(
      app.write(`${markup}.txt`, `1. Terms\n\n1.1 ${markup}<script>window.pwned=1</script>`),
    );
    await app.find('.reader .block', '<script>window.pwned=1</script>');
    await app.ask(
      markup,
      `${markup} ![pixel](${tracker}) [run](javascript:alert(1)) [your bank](https://example.com/else)`,
    );
    await app.find('.answer', markup);
    assert.deepEqual(await app.texts('.panes :is(img, script, iframe, a)'), []);
    assert.deepEqual(await app.texts('.answer [role=link]'), ['pixel', 'your bank']);
    assert.equal(await app.run(() => 'pwned' in window), false);

    await app.click('[role=link]', 'your bank');
    await app.find('dialog pre', 'https://example.com/else');
    await app.click('button', 'Cancel');
  });

  test('the webview can reach neither the network nor a file of its own choosing', async () => {
    const fetched = await app.run(
      (url) =>
        fetch(url, { mode: 'no-cors' }).then(
          () => true,
          () => false,
        ),
      `${app.endpoint.url}/models`,
    );
    assert.equal(fetched, false);
    const refusal = await app.run(
      (path) =>
        window.__TAURI_INTERNALS__
          .invoke('plugin:event|emit', { event: 'tauri://drag-drop', payload: { paths: [path] } })
          .catch(String),
      app.write('private.txt', 'Not attached.'),
    );
    assert.match(refusal, /not allowed/);
  });

  test('project notes reach the model, and its masked names do not', async () => {
    await app.click('nav button', 'Actions for My contracts');
    await app.click('[role=menuitem]', 'Notes and masked names');
    await app.type('dialog textarea', 'We act for Ondine Marsh.');
    await app.click('button', 'Add note');
    await app.type('dialog input', `Ondine Marsh${KEYS.enter}`);
    await app.find('dialog li', 'Ondine Marsh');
    await app.assertAccessible();
    await close();
    await app.find('button', 'Mode: Session and project notes');
    await app.ask('Who do we act for?', 'For [NAME_1].');
    assert.ok(app.endpoint.last.includes('We act for [NAME_1].'));
    await app.find('.answer', 'For Ondine Marsh.');
  });

  test('a session is renamed, found, exported and deleted', async () => {
    const act = async (action) => {
      await app.click('button', 'Session actions');
      await app.click('[role=menuitem]', action);
    };
    await act('Rename');
    await app.type('dialog input', `Wombat deal${KEYS.enter}`);
    await app.type('#session-search', 'wombat');
    await until('one session', async () => (await app.texts('.session')).length === 1);
    await act('Export as Markdown');
    await app.chooseFile(join(app.home, 'session.md'));
    await app.find('.toast', 'session.md');
    assert.match(readFileSync(join(app.home, 'session.md'), 'utf8'), /Who do we act for\?/);
    await act('Delete');
    await app.click('dialog button', 'Delete');
    await app.find('.turn', 'What is left?');
    await until('the session to leave the disk', () => !app.stores('Wombat'));
  });

  test('it holds in Chinese, in the dark, at the smallest size', async () => {
    await app.press(KEYS.control, ',');
    await app.click('[role=radio]', 'General');
    await app.click('[role=radio]', 'Dark');
    await app.click('[role=radio]', '简体中文');
    await app.assertAccessible();
    await app.click('dialog button', '关闭');
    await app.resize(720, 800);
    await app.gone('#session-search');
    await app.find('.context button', '清除');
    const overflowing = await app.run(() =>
      [...document.querySelectorAll('.workbench, .bar, .dock, .tools')]
        .filter((element) => element.scrollWidth > element.clientWidth + 1)
        .map((element) => element.className),
    );
    assert.deepEqual(overflowing, []);
    await app.assertAccessible();
  });
});
