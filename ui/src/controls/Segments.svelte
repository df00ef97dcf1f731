<!-- @component One choice among a few, side by side. -->
<script lang="ts" generics="T extends string">
  import { keysOf } from '../i18n';
  import { rove } from './keys';

  interface Props {
    label: string;
    options: Record<T, string>;
    /** Those to show, where that is not all. */
    offered?: T[];
    value: T;
  }
  let { label, options, offered, value = $bindable() }: Props = $props();
</script>

<div role="radiogroup" tabindex="-1" aria-label={label} onkeydown={(event) => rove(event)?.click()}>
  {#each offered ?? keysOf(options) as option (option)}
    <button
      type="button"
      role="radio"
      aria-checked={option === value}
      tabindex={option === value ? 0 : -1}
      onclick={() => (value = option)}
    >
      {options[option]}
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex: none;
    width: fit-content;
    padding: 2px;
    border-radius: calc(var(--radius) + 2px);
    background: var(--hover);
  }

  button {
    height: 26px;
    padding: 0 10px;
    border-radius: var(--radius);
    color: var(--muted);
    font-size: var(--text-s);
    font-weight: 500;
    white-space: nowrap;

    &:hover {
      color: var(--ink);
    }

    &[aria-checked='true'] {
      background: var(--chosen);
      box-shadow:
        0 0 0 1px var(--line),
        var(--shadow);
      color: var(--ink);
    }
  }
</style>
