<script lang="ts">
  import PinIcon from '@lucide/svelte/icons/pin';
  import PinOff from '@lucide/svelte/icons/pin-off';
  import X from '@lucide/svelte/icons/x';
  import IconButton from '../controls/IconButton.svelte';
  import { t } from '../i18n';
  import { commands, type Pin } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';
  import { prompts } from '../state/prompts.svelte';
  import { toasts } from '../state/toasts.svelte';

  const { conversation }: { conversation: Conversation } = $props();
  const { pins } = $derived(conversation.session);
  const ignored = $derived(conversation.mode === 'isolated' || conversation.mode === 'turn-only');

  async function edit({ id, text: value, from }: Pin) {
    const field = { label: from ?? t.pinText, value, long: true };
    const text = await prompts.text({ title: t.editPin, action: t.save, field });
    if (text && text !== value) await commands.editPin(id, text).then(conversation.reload);
  }

  async function unpin({ id, text, from, stale }: Pin) {
    await commands.unpin(id).then(conversation.reload);
    if (stale) return;
    const attachment = conversation.session.attachments.find(({ name }) => from?.startsWith(name));
    const run = () => conversation.pin({ text, attachment: attachment?.id ?? null, page: null });
    toasts.show({ tone: 'info', text: t.unpinned, action: { label: t.undo, run } });
  }
</script>

{#if pins.length}
  <ul class="row wrap" aria-label={t.pins}>
    {#each pins as pin (pin.id)}
      {const unsent = $derived(pin.stale ? t.pinStale : ignored ? t.pinIgnored : '')}
      <li class={['pin row', { unsent }]}>
        <button
          class="row"
          title={[unsent, pin.from, pin.text].filter(Boolean).join('\n')}
          onclick={() => edit(pin)}
        >
          {#if unsent}<PinOff /><span class="unseen">{unsent}</span>{:else}<PinIcon />{/if}
          <span class="clip">{pin.text}</span>
        </button>
        <IconButton small icon={X} label={t.unpin} onclick={() => unpin(pin)} />
      </li>
    {/each}
  </ul>
{/if}

<style>
  ul {
    gap: var(--space-1);
    max-height: 74px;
    overflow-y: auto;
  }

  li {
    position: relative;
    gap: 0;
    max-width: min(100%, 300px);
    border: 1px solid transparent;
    border-radius: var(--radius);
    background: var(--warn-wash);
    font-size: var(--text-s);
  }

  button {
    gap: 6px;
    height: 26px;
    padding-left: var(--space-2);

    :global(svg) {
      width: 13px;
      height: 13px;
      color: var(--warn);
    }
  }

  .unsent {
    --warn: var(--muted);
    border: 1px dashed var(--line-strong);
    background: none;
    color: var(--muted);
  }
</style>
