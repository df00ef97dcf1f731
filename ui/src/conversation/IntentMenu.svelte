<!-- @component What the message being written is taken to mean, and a way to say otherwise. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Menu from '../controls/Menu.svelte';
  import { keysOf, t } from '../i18n';
  import type { Conversation } from '../state/conversation.svelte';

  const { conversation }: { conversation: Conversation } = $props();
  const { draft, preview } = $derived(conversation);
  const taken = $derived(draft.intent ?? preview?.intent ?? 'question');
  const isAtOnce = $derived(taken !== 'question' && preview?.plan.requests === 0);
  const items = $derived(
    keysOf(t.intents).map((intent) => ({
      label: t.intents[intent],
      checked: intent === taken,
      run: () => (draft.intent = intent),
    })),
  );
</script>

<Menu label={t.takenAs(t.intents[taken])} {items} placement="top-end">
  <span class="clip" data-intent={taken}>
    {[t.intents[taken], ...(isAtOnce ? [t.atOnce] : [])].join(' · ')}
  </span>
  <ChevronDown />
</Menu>
