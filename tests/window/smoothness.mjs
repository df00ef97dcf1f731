// Measures the time between frames while typing and scrolling, with FILE open and a long session.
// usage: npm run smoothness -- FILE [TURNS]

import { resolve } from 'node:path';
import { App } from './support/app.mjs';

const TURNS = Number(process.argv[3] ?? 200);
const SCROLL_FRAMES = 300;
const SCROLL_PIXELS = 40;
const QUESTIONS = [
  '违约金怎么计算？',
  '定金可以退吗？',
  '租赁期限最长多久？',
  '保证人承担什么责任？',
];

/** Gives the gaps between frames, in ms, for as long as `work` takes. */
async function framesDuring(work) {
  await app.run(() => {
    const times = (window.frameTimes = []);
    const note = (time) =>
      times === window.frameTimes && times.push(time) && requestAnimationFrame(note);
    requestAnimationFrame(note);
  });
  await work();
  const times = await app.run(() => window.frameTimes);
  return times.slice(1).map((time, index) => time - times[index]);
}

const scroll = (selector, step) => () =>
  app.run(
    async (selector, step, frames) => {
      for (let frame = 0; frame < frames; frame++) {
        document.querySelector(selector).scrollTop += step;
        await new Promise(requestAnimationFrame);
      }
    },
    selector,
    step,
    SCROLL_FRAMES,
  );

async function type() {
  for (const letter of '如果承租人逾期支付租金，出租人可以解除合同吗'.repeat(4)) {
    await app.type('#question', letter);
    await new Promise((wake) => setTimeout(wake, 100));
  }
}

const app = new App();
try {
  // As the app paints where there is no GPU. Under WebDriver it leaves that to its caller.
  const env = { WEBKIT_DISABLE_COMPOSITING_MODE: '1' };
  await app.launch({ files: [resolve(process.env.INIT_CWD ?? '', process.argv[2])], env });
  await app.find('.textLayer span');
  for (let turn = 1; turn <= TURNS; turn++) {
    await app.ask(`${QUESTIONS[turn % QUESTIONS.length]} #${turn}.`, '合同对此有约定。'.repeat(20));
  }
  const activities = {
    typing: type,
    'scrolling the conversation': scroll('section[aria-label=Conversation]', -SCROLL_PIXELS / 4),
    'scrolling the document': scroll('.pdf', SCROLL_PIXELS),
  };
  for (const [name, work] of Object.entries(activities)) {
    const cpuBefore = app.cpuTime();
    const gaps = (await framesDuring(work)).sort((a, b) => a - b);
    const at = (share) => Math.round(gaps[Math.floor((gaps.length - 1) * share)]);
    const cpu = ((app.cpuTime() - cpuBefore) / gaps.length).toFixed(1);
    console.log(
      `${name}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, longest ${at(1)} ms; ${cpu} ms of CPU a frame`,
    );
  }
} finally {
  await app.close();
}
