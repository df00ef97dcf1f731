<!-- @component The name on the user's tracked changes, as a line of the settings. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { t } from '../i18n';
  import { commands } from '../ipc';

  let name = $state('');
  const load = async () => (name = await commands.author());
  onMount(() => void load());
</script>

<div class="grow">
  <h3 id="author">{t.authorName}</h3>
  <p class="hint">{t.authorNameDetail}</p>
</div>
<input
  class="input"
  aria-labelledby="author"
  bind:value={name}
  oninput={({ currentTarget }) => commands.setAuthor(currentTarget.value)}
  onchange={() => commands.setAuthor(name).then(load)}
/>

<style>
  input {
    width: 200px;
  }
</style>
