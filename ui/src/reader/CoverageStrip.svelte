<!-- @component The whole document from top to bottom, with the parts that an answer was given. -->
<script lang="ts">
  import { percent, t } from '../i18n';
  import type { Coverage, Span } from '../ipc';

  interface Props {
    coverage: Coverage;
    length: number;
    inView: Span;
    ongo: (offset: number) => void;
  }
  const { coverage, length, inView, ongo }: Props = $props();
  const place = (from: number, to: number) => `top: ${from * 100}%; height: ${(to - from) * 100}%`;
</script>

<div
  class="strip"
  role="group"
  aria-label={t.partsGiven(percent(coverage.read))}
  title={t.partsGiven(percent(coverage.read))}
>
  {#each coverage.parts as [from, to], index (index)}
    <button
      style={place(from, to)}
      aria-label={t.goToPart(index + 1)}
      onclick={() => ongo(Math.round(from * length))}
    ></button>
  {/each}
  <span style={place(inView.start / length, inView.end / length)}></span>
</div>

<style>
  .strip {
    position: relative;
    flex: none;
    width: 14px;
    overflow: hidden;
    border-left: 1px solid var(--line);
    background: var(--surface);

    > * {
      position: absolute;
      min-height: 3px;
    }
  }

  button {
    left: 4px;
    width: 5px;
    border-radius: 2px;
    background: var(--source-documents);
    outline-offset: 1px;
  }

  span {
    left: 0;
    width: 100%;
    background: var(--pressed);
    pointer-events: none;
  }
</style>
