<!-- @component One draft against the user's positions: findings, slips, and the way to a mark-up. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import FilePen from '@lucide/svelte/icons/file-pen';
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import Play from '@lucide/svelte/icons/play';
  import Scale from '@lucide/svelte/icons/scale';
  import Table from '@lucide/svelte/icons/table';
  import Blank from '../controls/Blank.svelte';
  import Menu from '../controls/Menu.svelte';
  import { t } from '../i18n';
  import { commands, type Attachment, type DraftParties, type ReviewRun } from '../ipc';
  import { askName } from '../sessions/actions';
  import Slips from '../slips/Slips.svelte';
  import type { Conversation } from '../state/conversation.svelte';
  import { workspace } from '../state/workspace.svelte';
  import FindingCard from './FindingCard.svelte';
  import JudgementBadge from './JudgementBadge.svelte';
  import { onFindingKey } from './keys';
  import MarkUpDialog from './MarkUpDialog.svelte';
  import PlaybookDialog from './PlaybookDialog.svelte';
  import { findingsOf, inUse, judgementOf, JUDGEMENTS } from './positions';

  const { conversation, draft }: { conversation: Conversation; draft: Attachment } = $props();
  const { review, reading, ready } = $derived(conversation);
  const { table, progress } = $derived(review);
  const { id, version } = $derived(draft);
  const ranks = new Map<string, number>();
  const findings = $derived(table ? findingsOf(table, id, ranks) : []);
  const used = $derived(table && inUse(table));
  const isChecked = $derived(findings.every(({ answer }) => judgementOf(answer)));
  const inState = (state: string) =>
    findings.filter(({ answer }) => answer?.suggestion?.state === state).length;
  let dialog = $state<'playbook' | 'markUp' | null>(null);
  let list = $state<HTMLElement>();
  let parties = $state.raw<DraftParties | null>(null);
  const party = $derived(used?.party ?? parties?.own);

  $effect(() => {
    void conversation.session;
    void review.reload();
  });

  $effect(() => {
    const asked = version;
    // The document's pane says why a file cannot be read.
    commands.parties(id).then(
      (found) => asked === version && (parties = found),
      () => (parties = null),
    );
  });

  function run(part: Partial<ReviewRun>) {
    const columns = findings.map(({ cell }) => cell.column);
    // One draft on this computer costs only the time that the bar shows.
    const costs = workspace.hasModel && !(part.attachments && conversation.destination?.local);
    return review.run({ columns, ...part }, costs);
  }

  const sides = $derived.by(() => {
    const choose = (name: string | null) =>
      used && name ? review.setPositions(used.playbook, name) : null;
    const named = (parties?.all ?? []).map(([name = '', ...others]) => ({
      label: name,
      hint: others.join(', '),
      checked: name === party,
      run: () => choose(name),
    }));
    const other = () => askName(t.chooseSide, t.save, party ?? '').then(choose);
    return [...named, { label: t.otherParty, divided: true, run: other }];
  });
  const side = $derived.by(() => {
    const role = used?.playbook.roles[0];
    return party ? t.weAreNamed(party) : role ? t.usualSide(role) : t.chooseSide;
  });
</script>

<svelte:window onkeydown={(event) => list && onFindingKey(list, event)} />

{#if findings.length || ready.length > 1}
  <div class="tools bar">
    {#if ready.length > 1}
      <select
        class="input small"
        aria-label={t.draft}
        value={id}
        onchange={(event) => reading.open(Number(event.currentTarget.value))}
      >
        {#each ready as file (file.id)}<option value={file.id}>{file.name}</option>{/each}
      </select>
    {/if}
    {#if findings.length}
      <button
        class="button quiet small"
        disabled={!!progress}
        onclick={() => (dialog = 'playbook')}
      >
        <ListChecks />{t.positions}
      </button>
      <Menu label={side} placement="bottom-start" items={sides}>
        <span class="side clip">{side}</span><ChevronDown />
      </Menu>
      <span class="grow"></span>
      {#if progress}
        <button class="button small" onclick={() => commands.stopReview(conversation.id)}>
          {t.stopReview}
        </button>
        <progress aria-label={t.checking} value={progress.done} max={progress.total || 1}
        ></progress>
      {:else}
        <button
          class={['button small', { primary: !isChecked }]}
          onclick={() => run({ attachments: [id], again: isChecked })}
        >
          <Play />{isChecked ? t.checkAgain : t.runCheck}
        </button>
      {/if}
    {/if}
  </div>
{/if}

<div class="page">
  <div class="stack">
    {#if findings.length}
      <div class="row wrap" role="status">
        {#each JUDGEMENTS as judgement (judgement)}
          {const count = $derived(
            findings.filter(({ answer }) => judgementOf(answer) === judgement).length,
          )}
          {#if count}<JudgementBadge {judgement} {count} />{/if}
        {/each}
        <span class="grow"></span>
        {#if ready.length > 1}
          <button
            class="button quiet small"
            disabled={!!progress}
            onclick={() => ((conversation.view = 'table'), run({}))}
          >
            <Table />{t.checkAll(ready.length)}
          </button>
        {/if}
      </div>
      <p class="hint">{t.findingKeys}</p>
      <ul class="stack" aria-label={t.findings} bind:this={list}>
        {#each findings as finding (`${id} ${finding.cell.column}`)}
          <FindingCard {conversation} {finding} />
        {/each}
      </ul>
    {:else if table}
      <Blank icon={Scale} title={t.checkTitle} detail={t.checkDetail}>
        <button class="button primary" onclick={() => (dialog = 'playbook')}>
          {t.choosePositions}
        </button>
      </Blank>
    {/if}
    <Slips attachment={draft} {reading} />
  </div>
</div>

{#if findings.length}
  <div class="foot row">
    <span class="hint grow">{t.acceptedCount(inState('accepted'), inState('open'))}</span>
    <button
      class={['button', { primary: inState('accepted') }]}
      onclick={() => (dialog = 'markUp')}
    >
      <FilePen />{t.writeMarkUp}
    </button>
  </div>
{/if}

{#if dialog === 'playbook' && used}
  <PlaybookDialog
    playbook={used.playbook}
    draft={id}
    onuse={(playbook) => review.setPositions(playbook, used.party)}
    onclose={() => (dialog = null)}
  />
{:else if dialog === 'markUp'}
  <MarkUpDialog {draft} accepted={inState('accepted')} onclose={() => (dialog = null)} />
{/if}

<style>
  .tools {
    position: relative;
    gap: 2px;
  }

  select {
    flex-basis: 180px;
    margin-right: var(--space-1);
  }

  .side {
    max-width: 14em;
  }

  progress {
    position: absolute;
    bottom: -1px;
    left: 0;
    height: 2px;
  }

  .page {
    flex: 1;
    min-height: 0;
    padding: var(--space-4);
    overflow-y: auto;

    > div {
      max-width: var(--measure);
      margin-inline: auto;
    }
  }

  ul {
    gap: var(--space-2);
  }

  .foot {
    padding: var(--space-2) var(--space-4);
    border-top: 1px solid var(--line);
  }
</style>
