/** The window's words. Each is written once, as an English and a Simplified Chinese pair. */

import type { Words as EngineWords } from '../ipc';
import annotations from './annotations';
import brief from './brief';
import check from './check';
import compare from './compare';
import context from './context';
import conversation from './conversation';
import documents from './documents';
import { language } from './format';
import review from './review';
import settings from './settings';
import slips from './slips';
import terms from './terms';
import workspace from './workspace';

export * from './format';

const pairs = {
  ...annotations,
  ...brief,
  ...check,
  ...compare,
  ...context,
  ...conversation,
  ...documents,
  ...review,
  ...settings,
  ...slips,
  ...terms,
  ...workspace,
};

type Words = { readonly [Key in keyof typeof pairs]: (typeof pairs)[Key][0] };
// Fails to compile if a Chinese entry lacks a key or an argument of the English one.
const checked: { [Key in keyof Words]: [Words[Key], Words[Key]] } = pairs;

/** Reading from it is reactive, so the window follows a change of language at once. */
export const t = new Proxy({} as Words, {
  get: (_, key: keyof Words) => checked[key][language() === 'zh' ? 1 : 0],
});

export const keysOf = <T extends object>(table: T) => Object.keys(table) as (keyof T)[];

/** Failures, notices and terms come from the engine already worded. */
export const say = (words: EngineWords) => (language() === 'zh' ? words.message_zh : words.message);
