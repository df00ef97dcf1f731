<!-- @component Where models are downloaded from. Hugging Face is blocked in China. -->
<script lang="ts">
  import { t } from '../i18n';
  import { layout } from '../state/layout.svelte';

  const NAMED = { '': 'Hugging Face', modelscope: 'ModelScope' };
  let isOther = $state(!(layout.mirror in NAMED));

  function choose(value: string) {
    isOther = value === 'other';
    layout.mirror = isOther ? '' : value;
  }
</script>

<div class="row wrap">
  <label class="hint" for="mirror">{t.downloadFrom}</label>
  <select
    id="mirror"
    class="input"
    value={isOther ? 'other' : layout.mirror}
    onchange={({ currentTarget }) => choose(currentTarget.value)}
  >
    {#each Object.entries(NAMED) as [value, name] (value)}<option {value}>{name}</option>{/each}
    <option value="other">{t.otherMirror}</option>
  </select>
  {#if isOther}
    <input
      class="input grow"
      aria-label={t.address}
      placeholder="https://"
      bind:value={layout.mirror}
    />
  {/if}
</div>

<style>
  select,
  input {
    width: auto;
  }
</style>
