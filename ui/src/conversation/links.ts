import { t } from '../i18n';
import { commands } from '../ipc';
import { prompts } from '../state/prompts.svelte';

/** A link's words can say anything, so its real address is shown first. */
export async function openLink(url: string) {
  const literal = URL.parse(url)?.href ?? url;
  const prompt = { title: t.openLink, detail: t.openLinkDetail, literal, action: t.openInBrowser };
  if (await prompts.confirm(prompt)) await commands.openLink(literal);
}
