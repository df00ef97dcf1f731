<!-- @component The clauses that the reader should see first, beside the key terms. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Download from '@lucide/svelte/icons/download';
  import type { Snippet } from 'svelte';
  import IconButton from '../controls/IconButton.svelte';
  import Menu from '../controls/Menu.svelte';
  import Note from '../controls/Note.svelte';
  import { language, say, t } from '../i18n';
  import { asFailure, commands } from '../ipc';
  import type { BriefPage, BriefPoint, ContractTerms, Failure } from '../ipc';
  import { coalesce } from '../state/coalesce';
  import { announceSaved, askName } from '../sessions/actions';
  import Point from './Point.svelte';

  interface Props {
    contract: ContractTerms;
    /** The key terms, which the sections leave out. */
    children: Snippet;
  }
  const { contract, children }: Props = $props();
  let page = $state.raw<BriefPage | null>(null);
  let failure = $state.raw<Failure | null>(null);

  const reload = coalesce(async () => {
    try {
      [page, failure] = [await commands.brief(contract.attachment), null];
    } catch (thrown) {
      failure = asFailure(thrown);
    }
  });
  $effect(() => {
    void contract;
    void reload();
  });

  async function choose(party: string | null) {
    await commands.setParty(contract.attachment, party);
    await reload();
  }

  const party = $derived(page?.brief.party ?? null);
  const names = $derived(page?.brief.parties ?? []);
  const sides = $derived([
    ...names.map(([name = '', ...others]) => ({
      label: name,
      hint: others.join(', '),
      checked: name === party,
      run: () => choose(name),
    })),
    {
      label: t.otherParty,
      divided: true,
      run: () =>
        askName(t.whichParty, t.save, party ?? '').then((name) => (name ? choose(name) : null)),
    },
    ...(party ? [{ label: t.noParty, run: () => choose(null) }] : []),
  ]);
  const isOwn = ({ term, topic }: BriefPoint) => !term || topic === 'missing';
  const sections = $derived(
    (page?.sections ?? [])
      .map(({ heading, points }) => ({ heading, points: points.filter(isOwn) }))
      .filter(({ points }) => points.length),
  );
  const save = () =>
    commands.exportBrief(contract.attachment, `${t.brief}.docx`, language()).then(announceSaved);
</script>

<div class="side row">
  {#if page}
    {const label = $derived(party ? t.readFor(party) : t.whichParty)}
    <span class="badge">{say(page.brief.kind_label)}</span>
    <Menu {label} items={sides}><span class="clip">{label}</span><ChevronDown /></Menu>
    <span class="grow"></span>
    <IconButton small icon={Download} label={t.saveBrief} onclick={save} />
  {/if}
</div>
{@render children()}
{#if failure}<Note tone="warn">{say(failure)}</Note>{/if}
{#each sections as { heading, points } (heading.message)}
  <section class="brief" aria-label={say(heading)}>
    <h3 class="caption">{say(heading)}</h3>
    {#if points.some(({ source }) => source)}
      <ul class="card">
        {#each points as point, index (index)}
          <li><Point {point} attachment={contract.attachment} /></li>
        {/each}
      </ul>
    {:else}
      <p class="selectable">{points.map(({ label }) => say(label)).join(' · ')}</p>
    {/if}
  </section>
{/each}
{#if sections.length}<p class="hint">{t.briefMethod}</p>{/if}

<style>
  .side {
    min-height: 26px;
  }

  h3 {
    margin-bottom: var(--space-1);
  }

  ul {
    overflow: hidden;
  }

  li + li {
    border-top: 1px solid var(--line);
  }
</style>
