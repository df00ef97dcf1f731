<!-- @component One document's slips, each a click from its words. -->
<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Loader from '@lucide/svelte/icons/loader';
  import { SvelteMap } from 'svelte/reactivity';
  import Note from '../controls/Note.svelte';
  import { say, t } from '../i18n';
  import { asFailure, commands, type Attachment, type Proof, type Slip } from '../ipc';
  import type { Reading } from '../state/reading.svelte';
  import SlipList from './SlipList.svelte';

  interface Props {
    attachment: Pick<Attachment, 'id' | 'version'>;
    reading: Reading;
    /** Starts folded to the first few. */
    brief?: boolean;
  }
  const { attachment, reading, brief = false }: Props = $props();
  // An attachment is a new object at each event. Only a new file or version is proofread again.
  const id = $derived(attachment.id);
  const version = $derived(attachment.version);
  const proofread = $derived(version ? commands.slips(id) : null);
  /** What the user has dismissed or restored since it was proofread, by key. */
  const changed = new SvelteMap<string, boolean>();

  async function dismiss(slips: Slip[], isDismissed: boolean) {
    for (const { key } of slips) {
      await commands.dismissSlip(id, key, isDismissed);
      changed.set(`${id} ${key}`, isDismissed);
    }
  }

  function sorted({ slips, dismissed }: Proof) {
    const all = [...slips, ...dismissed].sort((a, b) => a.span.start - b.span.start);
    const isGone = (slip: Slip) => changed.get(`${id} ${slip.key}`) ?? dismissed.includes(slip);
    return { slips: all.filter((slip) => !isGone(slip)), dismissed: all.filter(isGone) };
  }

  /** A page is searched by its letters, so a blank is shown with the words around it. */
  function toShow({ span, quote, in_quote: { start, end } }: Slip) {
    if (/[\p{L}\p{N}]/u.test(quote.slice(start, end))) return span;
    return { start: span.start - start, end: span.start - start + quote.length };
  }
</script>

{#await proofread}
  <p class="state card row hint" role="status"><Loader class="spin" />{t.readingSlips}</p>
{:then found}
  {#if found}
    {const { warnings } = $derived(found.proof)}
    {const { slips, dismissed } = $derived(sorted(found.proof))}
    {#each brief ? [] : warnings as warning, index (index)}
      <Note tone="warn">{say(warning)}</Note>
    {/each}
    {#if slips.length}
      <SlipList
        {slips}
        {brief}
        onopen={(slip) => reading.cite({ ...found, page: slip.page, span: toShow(slip) })}
        ondismiss={(slip) => dismiss([slip], true)}
      />
    {:else}
      <section class="slips state card row" aria-label={t.slips}>
        <CircleCheck class="clean" />
        <div class="grow">
          <p>{t.noSlips}</p>
          <p class="hint">{[t.noSlipsDetail, ...(brief ? warnings.map(say) : [])].join(' ')}</p>
        </div>
      </section>
    {/if}
    {#if dismissed.length}
      <button class="restore link hint" onclick={() => dismiss(dismissed, false)}>
        {t.restoreSlips(dismissed.length)}
      </button>
    {/if}
  {/if}
{:catch thrown}
  <Note tone="bad">{say(asFailure(thrown))}</Note>
{/await}

<style>
  .restore {
    align-self: start;
  }

  .state {
    flex: none;
    gap: var(--space-3);
    padding: 10px var(--space-3);

    > :global(.clean) {
      width: 20px;
      height: 20px;
      color: var(--good);
    }
  }
</style>
