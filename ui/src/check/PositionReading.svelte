<!-- @component How code reads a position, as it is typed. -->
<script lang="ts">
  import { say, t } from '../i18n';
  import { commands, type Words } from '../ipc';

  const { position }: { position: string } = $props();
  let rule = $state.raw<Words | null | undefined>();

  $effect(() => {
    const asked = position;
    void commands.readPosition(asked).then((read) => asked === position && (rule = read));
  });
</script>

{#if position.trim() && rule !== undefined}
  <p class="reading hint">{rule ? t.readAs(say(rule)) : t.leftToReader}</p>
{/if}

<style>
  p {
    margin: calc(-1 * var(--space-1)) 0 0 var(--space-2);
    font-size: var(--text-xs);
  }
</style>
