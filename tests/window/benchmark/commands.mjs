// Times the command line, from starting the program to its exit.

import { execFile } from 'node:child_process';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';

const PROVISO = join(dirname(process.env.PROVISO_TEST_BINARY), 'proviso');
const QUESTION = 'Can we end the agreement early, and with how much notice?';
const RUNS = 3;

/** Leaves the input attached to the only session in `home`. `note` takes a label and milliseconds. */
export async function timeCommands({ one, revised, folder }, home, note) {
  const env = { ...process.env, PROVISO_HOME: home };
  async function run(words) {
    const start = performance.now();
    await promisify(execFile)(PROVISO, [...words, '--session', 'all'], { env, maxBuffer: 1 << 30 });
    return performance.now() - start;
  }
  // What is kept after its first run is timed by that run. The rest take the median.
  const once = async (label, ...words) => note(label, await run(words));
  async function often(label, ...words) {
    const times = [];
    while (times.length < RUNS) times.push(await run(words));
    note(label, times.sort((a, b) => a - b)[RUNS >> 1]);
  }
  const out = (name) => ['--out', join(dirname(home), name), '--force'];

  if (one) await often('`read`', 'read', one);
  await once('`attach --no-wait`', 'attach', '--no-wait', one ?? folder);
  await once('`attach`, to embed it', 'attach', one ?? folder);
  await often('`show`', 'show');
  await often('`terms`', 'terms');
  await often('`terms --out` a workbook', 'terms', ...out('terms.xlsx'));
  await often('`ask --quotes`', 'ask', '--quotes', QUESTION);
  if (one) {
    await once('`brief`', 'brief', one);
    await once('`ask`, with the built-in model', 'ask', 'Which law governs this agreement?');
    await often('`proof`', 'proof', one);
    await once('`check --quotes`', 'check', '--quotes', '--playbook', 'services-customer', one);
    await often('`compare`', 'compare', one, revised);
    await often(
      '`compare --out`',
      'compare',
      one,
      revised,
      '--author',
      'Us',
      ...out('marked.docx'),
    );
  }
  await often('`export` to Word', 'export', ...out('session.docx'));
  await once('`clear`', 'clear');
}
