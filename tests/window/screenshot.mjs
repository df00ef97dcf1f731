// Writes docs/window.png from the sample contract. A loopback endpoint gives the two answers.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { App, ROOT } from './support/app.mjs';
import { KEYS } from './support/driver.mjs';

const CAP = 'capped at 12% of the Order Value of the delayed Order';
const app = new App();
try {
  await app.launch({ env: { PROVISO_MODEL: 'scripted-demo', PROVISO_CONTEXT_WINDOW: '2600' } });
  await app.click('[data-sample=chinese]');
  await app.find('.attachment[data-state=ready]');
  await app.click('nav button', 'New session');
  await app.click('[data-sample=english]');
  await app.find('.starter');
  await app.click('button', 'Pin a fact');
  await app.type(
    'dialog textarea',
    `We are the Supplier. The order is worth £40,000.${KEYS.enter}`,
  );
  await app.ask(
    'What happens if we deliver late?',
    'You owe "1.5% of the Order Value for each full week of delay", which is **£600 a week** on this order. ' +
      'After eight weeks the Buyer may also "cancel the Order without charge".',
  );
  await app.ask('And is that capped?', `Yes, at **£4,800**. The damages are "${CAP}".`);
  await app.click('.citation .open', 'clause 5.2');
  await app.highlights(CAP);
  await app.type('#question', 'Does force majeure excuse the delay?');
  await app.find('.meter [data-group=documents]');
  writeFileSync(join(ROOT, 'docs/window.png'), await app.screenshot());
} finally {
  await app.close();
}
