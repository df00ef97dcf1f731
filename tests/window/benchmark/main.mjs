// Run by scripts/benchmark. Prints a Markdown table for each interface, with a column for each input.

import { join } from 'node:path';
import { App } from '../support/app.mjs';
import { timeClicks } from './clicks.mjs';
import { timeCommands } from './commands.mjs';
import { writeInput } from './inputs.mjs';

const [contracts, ...chosen] = process.argv.slice(2);
const sizes = chosen.length ? chosen : ['short', 'long', '2000'];
const tables = { Command: new Map(), 'In the window': new Map() };
const titles = [];

const seconds = (ms) => (ms / 1000).toFixed(ms < 995 ? 2 : ms < 9950 ? 1 : 0);

for (const [column, size] of sizes.entries()) {
  const note = (rows) => (label, whole, firstFrame) => {
    if (!rows.has(label)) rows.set(label, Array(sizes.length).fill(''));
    rows.get(label)[column] = seconds(whole) + (firstFrame ? ` (${seconds(firstFrame)})` : '');
    console.error(`${size}: ${label}: ${rows.get(label)[column]}`);
  };
  const app = new App();
  try {
    const input = writeInput(contracts, size, join(app.home, 'files'));
    titles.push(input.title);
    await timeCommands(input, join(app.home, 'data'), note(tables.Command));
    await timeClicks(app, input, note(tables['In the window']));
  } finally {
    await app.close();
  }
}

for (const [heading, rows] of Object.entries(tables)) {
  const lines = [
    [heading, ...titles],
    ['---', ...titles.map(() => '--:')],
    ...[...rows].map((row) => row.flat()),
  ];
  console.log(`${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n`);
}
