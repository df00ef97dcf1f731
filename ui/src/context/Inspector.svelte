<!-- @component A request laid open: the next one, or those of a past turn. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Play from '@lucide/svelte/icons/play';
  import { onMount } from 'svelte';
  import Dialog from '../controls/Dialog.svelte';
  import Note from '../controls/Note.svelte';
  import Segments from '../controls/Segments.svelte';
  import { say, number, t } from '../i18n';
  import { commands, type Message, type Snapshot } from '../ipc';
  import { announceSaved } from '../sessions/actions';
  import Destination from '../settings/Destination.svelte';
  import type { Conversation, Sent } from '../state/conversation.svelte';
  import Entries from './Entries.svelte';
  import MaskedValues from './MaskedValues.svelte';
  import Memory from './Memory.svelte';
  import Messages from './Messages.svelte';
  import Meter from './Meter.svelte';

  interface Props {
    conversation: Conversation;
    /** Gives past requests. Without it, the next one is shown. */
    load?: () => Promise<Sent>;
    onclose: () => void;
  }
  const { conversation, load, onclose }: Props = $props();

  let tab = $state<keyof typeof t.inspectorTabs>('items');
  let past = $state.raw<Sent>();
  let chosen = $state(0);
  let replayed = $state.raw<Message[] | null>(null);

  const { preview, refusal } = $derived(conversation);
  const snapshot = $derived.by((): Snapshot | undefined => {
    if (load) return past?.snapshots[chosen];
    if (!preview || refusal) return undefined;
    return { purpose: 'answer', destination: preview.destination, manifest: preview.manifest };
  });
  const masked = $derived((load ? past?.masked : preview?.masked) ?? []);

  onMount(async () => {
    past = await load?.();
    chosen = Math.max(0, past?.snapshots.findLastIndex(({ purpose }) => purpose === 'answer') ?? 0);
  });
</script>

<Dialog title={load ? t.whatWasSent : t.whatWillBeSent} size="large" {onclose}>
  {#snippet top()}
    {#if snapshot}
      {const { manifest, destination } = $derived(snapshot)}
      <div class="row wrap hint">
        <Destination {destination} />
        <span class="grow"></span>
        <span class="badge">{t.tasks[manifest.task]}</span>
        <span class="badge">{t.modes[manifest.mode]}</span>
        <span class="figure">
          {(manifest.exact ? t.tokensOf : t.aboutTokensOf)(manifest.tokens, manifest.budget)}
        </span>
      </div>
      <div><Meter {manifest} counts /></div>
      {#if !load && preview && preview.plan.requests > 1}
        <Note>{t.firstOfPlan(t.planOf(preview.plan.requests, preview.plan.tokens))}</Note>
      {/if}
    {/if}
    <div class="row">
      <Segments label={t.show} options={t.inspectorTabs} bind:value={tab} />
      <span class="grow"></span>
      {#if past && past.snapshots.length > 1}
        <select class="input" aria-label={t.request} bind:value={chosen}>
          {#each past.snapshots as { purpose, manifest }, index (index)}
            <option value={index}>
              {index + 1}. {t.purposes[purpose]} ({number(manifest.tokens)})
            </option>
          {/each}
        </select>
      {/if}
    </div>
  {/snippet}

  {#if tab === 'memory'}
    <Memory {conversation} />
  {:else if !snapshot}
    {#if !load && refusal}<Note tone="bad">{say(refusal)}</Note>{:else if past}<Note>
        {t.noRequest}
      </Note>{/if}
  {:else if tab === 'items'}
    <Entries manifest={snapshot.manifest} {masked} />
  {:else if tab === 'text'}
    <Messages
      messages={snapshot.manifest.messages}
      placeholders={snapshot.manifest.masked}
      {masked}
    />
  {:else}
    <MaskedValues
      placeholders={snapshot.manifest.masked}
      {masked}
      draft={load ? undefined : conversation.draft}
    />
  {/if}

  {#snippet footer()}
    <button class="button quiet" onclick={async () => (replayed = await commands.replaySnapshot())}>
      <Play />{t.replaySnapshot}
    </button>
    <button
      class="button"
      disabled={!snapshot}
      onclick={() => snapshot && commands.exportSnapshot(snapshot).then(announceSaved)}
    >
      <Download />{t.exportSnapshot}
    </button>
  {/snippet}
</Dialog>

{#if replayed}
  <Dialog title={t.replayed} size="large" onclose={() => (replayed = null)}>
    <Note tone="good">{t.replayedDetail}</Note>
    <Messages messages={replayed} />
  </Dialog>
{/if}

<style>
  select {
    width: auto;
  }
</style>
