<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import Highlighter from '@lucide/svelte/icons/highlighter';
  import ListTree from '@lucide/svelte/icons/list-tree';
  import Minus from '@lucide/svelte/icons/minus';
  import Plus from '@lucide/svelte/icons/plus';
  import Search from '@lucide/svelte/icons/search';
  import Type from '@lucide/svelte/icons/type';
  import X from '@lucide/svelte/icons/x';
  import IconButton from '../controls/IconButton.svelte';
  import { percent, t } from '../i18n';
  import { layout, stepZoom } from '../state/layout.svelte';

  interface Props {
    name: string;
    page: number;
    pages: number;
    /** `null` where text is the only view. */
    asText: boolean | null;
    finding: boolean;
    outline: boolean;
    onpage: (page: number) => void;
    onview: (asText: boolean) => void;
    onfind: () => void;
    /** Given while there is a place to go back to. */
    onback?: () => void;
    onclose: () => void;
  }
  let {
    name,
    page,
    pages,
    asText,
    finding,
    outline = $bindable(),
    onpage,
    onview,
    onfind,
    onback,
    onclose,
  }: Props = $props();
</script>

<div class="bar">
  <IconButton
    icon={ListTree}
    label={t.outline}
    aria-pressed={outline}
    onclick={() => (outline = !outline)}
  />
  {#if onback}<IconButton icon={ArrowLeft} label={t.goBack} onclick={onback} />{/if}
  <h2 class="clip grow" title={name}>{name}</h2>
  {#if pages > 1}
    <label class="pages hint figure">
      <input
        class="input"
        inputmode="numeric"
        aria-label={t.pageNumber}
        value={page}
        onfocus={(event) => event.currentTarget.select()}
        onchange={(event) =>
          onpage(Math.min(pages, Math.max(1, parseInt(event.currentTarget.value) || page)))}
      />
      / {pages}
    </label>
  {/if}
  <span class="zoom row">
    <IconButton small icon={Minus} label={t.zoomOut} onclick={() => stepZoom(-1)} />
    <button
      class="reset button quiet small figure"
      title={t.resetZoom}
      onclick={() => (layout.zoom = 1)}
    >
      {percent(layout.zoom)}
    </button>
    <IconButton small icon={Plus} label={t.zoomIn} onclick={() => stepZoom(1)} />
  </span>
  {#if asText !== null}
    <IconButton
      icon={Type}
      label={t.showAsText}
      aria-pressed={asText}
      onclick={() => onview(!asText)}
    />
  {/if}
  <IconButton
    icon={Highlighter}
    label={t.annotations}
    aria-pressed={layout.annotations}
    onclick={() => (layout.annotations = !layout.annotations)}
  />
  <IconButton icon={Search} label={t.findInDocument} aria-pressed={finding} onclick={onfind} />
  <IconButton icon={X} label={t.closeDocument} onclick={onclose} />
</div>

<style>
  .bar {
    gap: 2px;
  }

  h2 {
    padding: 0 var(--space-1);
  }

  .pages {
    margin-right: var(--space-2);

    input {
      width: 42px;
      min-height: 24px;
      padding: 0;
      border-color: var(--line);
      color: var(--ink);
      text-align: center;
    }
  }

  .zoom {
    flex: none;
    gap: 0;
  }

  .reset {
    width: 42px;
    font-weight: 400;
  }

  @container reader (width < 500px) {
    .reset {
      display: none;
    }
  }
</style>
