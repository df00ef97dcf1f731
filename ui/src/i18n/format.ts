/** The language in use, and numbers and dates in it. */

import { layout, system } from '../state/layout.svelte';

export function language(): 'en' | 'zh' {
  if (layout.language !== 'system') return layout.language;
  return system.locale.startsWith('zh') ? 'zh' : 'en';
}

const grouped = new Intl.NumberFormat('en');
export const number = (n: number) => grouped.format(n);

/** Never rounds a little to nothing, or nearly all to all. */
export function percent(share: number): string {
  const rounded = Math.round(share * 100);
  if (share > 0 && rounded === 0) return '<1%';
  return `${share < 1 ? Math.min(99, rounded) : rounded}%`;
}

export function bytes(n: number): string {
  return n < 1e6 ? `${(n / 1e3).toFixed(1)} kB` : `${(n / 1e6).toFixed(1)} MB`;
}

export const megabytes = (n: number) => (n < 1000 ? `${n} MB` : `${(n / 1000).toFixed(1)} GB`);

/** An ISO date, which is the same day in every time zone. */
export const day = (date: string) =>
  new Date(date).toLocaleDateString(language() === 'zh' ? 'zh' : 'en-GB', {
    dateStyle: 'long',
    timeZone: 'UTC',
  });

/** The time for today, and otherwise the date. */
export function when(seconds: number): string {
  const [then, now] = [new Date(seconds * 1000), new Date()];
  const locale = system.locale.startsWith(language()) ? system.locale : language();
  if (then.toDateString() === now.toDateString()) {
    return then.toLocaleTimeString(locale, { timeStyle: 'short' });
  }
  const year = then.getFullYear() === now.getFullYear() ? undefined : 'numeric';
  return then.toLocaleDateString(locale, { day: 'numeric', month: 'short', year });
}

/** Rising page numbers, with runs joined: `2, 5–7`. */
export function pageList(pages: number[]): string {
  const runs: [number, number][] = [];
  for (const page of pages) {
    const last = runs.at(-1);
    if (last?.[1] === page - 1) last[1] = page;
    else runs.push([page, page]);
  }
  return runs.map(([first, last]) => (first === last ? first : `${first}–${last}`)).join(', ');
}
