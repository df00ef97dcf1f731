<!-- @component Finds words in the engine's text, so that it works on scans too. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import X from '@lucide/svelte/icons/x';
  import { onDestroy, onMount } from 'svelte';
  import IconButton from '../controls/IconButton.svelte';
  import { isComposing } from '../controls/keys';
  import { t } from '../i18n';
  import type { Span } from '../ipc';
  import { coalesce } from '../state/coalesce';
  import { findAll, MOST_MATCHES, type Mark } from '../text/marks';

  interface Props {
    text: string;
    /** The first match shown is the first from here on. */
    from: number;
    /** Words that were looked for in every file. */
    sought: string;
    marks: Mark[];
    ongo: (span: Span) => void;
    onclose: () => void;
  }
  let { text, from, sought, marks = $bindable(), ongo, onclose }: Props = $props();
  let input: HTMLInputElement;
  let query = '';
  let found = $state.raw<Span[] | null>(null);
  let current = $state(0);

  export function focus() {
    input.focus();
    input.select();
  }
  onMount(focus);
  onDestroy(() => ([query, marks] = ['', []]));

  function show(index: number) {
    const spans = found ?? [];
    current = (index + spans.length) % spans.length;
    marks = spans.map((span, at) => ({ ...span, kind: at === current ? 'current' : 'match' }));
    const span = spans[current];
    if (span) ongo(span);
  }

  const search = coalesce(async () => {
    found = query.trim() ? findAll(text, query) : null;
    show(Math.max(0, found?.findIndex((span) => span.start >= from) ?? 0));
  }, 120);

  $effect(() => {
    if (!sought) return;
    input.value = query = sought;
    void search();
  });

  function onkeydown(event: KeyboardEvent) {
    if (isComposing(event)) return;
    if (event.key === 'Enter' && found) show(current + (event.shiftKey ? -1 : 1));
    if (event.key === 'Escape') onclose();
  }
</script>

<div class="find bar" role="search">
  <input
    bind:this={input}
    class="input"
    aria-label={t.findInDocument}
    placeholder={t.findInDocument}
    oninput={() => {
      [query, found] = [input.value, null];
      void search();
    }}
    {onkeydown}
  />
  <span class="hint figure" role="status">
    {#if found?.length}{current + 1} / {found.length}{found.length === MOST_MATCHES
        ? '+'
        : ''}{:else if found}{t.noMatches}{/if}
  </span>
  <IconButton
    icon={ChevronUp}
    label={t.previousMatch}
    disabled={!found?.length}
    onclick={() => show(current - 1)}
  />
  <IconButton
    icon={ChevronDown}
    label={t.nextMatch}
    disabled={!found?.length}
    onclick={() => show(current + 1)}
  />
  <IconButton icon={X} label={t.closeFind} onclick={onclose} />
</div>

<style>
  .bar {
    gap: 2px;
  }

  span {
    padding: 0 var(--space-2);
  }
</style>
