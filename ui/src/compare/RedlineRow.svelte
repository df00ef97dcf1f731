<script lang="ts">
  import BookOpen from '@lucide/svelte/icons/book-open';
  import IconButton from '../controls/IconButton.svelte';
  import { t } from '../i18n';
  import type { ComparedRow } from '../ipc';
  import Comments from './Comments.svelte';
  import { isChange, placeName, signed, TONES } from './rows';
  import Wording from './Wording.svelte';

  const { row, current, onshow }: { row: ComparedRow; current: boolean; onshow: () => void } =
    $props();
  const { change } = $derived(row);
</script>

<div class="redline" data-kind={change.kind} aria-current={current}>
  {#if isChange(row)}
    <div class="row wrap hint">
      <span class="badge {TONES[change.kind]}">{t.changeKinds[change.kind]}</span>
      {#if row.untracked}<span class="badge bad">{t.untracked}</span>{/if}
      {placeName(change.old)}
    </div>
    <div class="row wrap hint">
      <span class="grow">
        {[placeName(change.new), signed(row.by)].filter(Boolean).join(' — ')}
      </span>
      {#each change.flags as flag (flag)}<span class="badge warn">
          {t.changeFlags[flag]}
        </span>{/each}
      <IconButton small icon={BookOpen} label={t.showClause} onclick={onshow} />
    </div>
  {/if}
  <p><Wording version={change.old} tag="del" /></p>
  <p><Wording version={change.new} tag="ins" /><Comments comments={row.comments} /></p>
  {#each change.links as link, nth (nth)}
    <div class="hint address">{link.old && t.linkTo(link.old)}</div>
    <div class="hint address">{link.new && t.linkTo(link.new)}</div>
  {/each}
</div>

<style>
  .redline {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 1fr);
    gap: var(--space-1) var(--gutter);
    padding: var(--space-3) var(--margin);
    border-bottom: 1px solid var(--line);
    background: linear-gradient(var(--line) 0 0) center / 1px 100% no-repeat;

    &[aria-current='true'] {
      box-shadow: inset 3px 0 var(--accent);
    }

    &[data-kind='same'] {
      padding-block: var(--space-2);
      color: var(--muted);
    }
  }

  .address {
    overflow-wrap: anywhere;
  }

  p {
    font-size: calc(clamp(var(--text-l), 1.4cqw, var(--text-read)) * var(--zoom));
  }
</style>
