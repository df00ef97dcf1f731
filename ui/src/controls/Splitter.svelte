<!-- @component The left edge of a pane, which sets the pane's share of the width around it. -->
<script lang="ts">
  let { label, share = $bindable() }: { label: string; share: number } = $props();

  const set = (to: number) => (share = Math.min(0.75, Math.max(0.25, to)));

  function onpointermove(event: PointerEvent & { currentTarget: HTMLElement }) {
    const whole = event.currentTarget.parentElement?.parentElement?.getBoundingClientRect();
    if (whole && event.currentTarget.hasPointerCapture(event.pointerId)) {
      set((whole.right - event.clientX) / whole.width);
    }
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (a separator that moves is a widget) -->
<div
  role="separator"
  tabindex="0"
  aria-label={label}
  aria-orientation="vertical"
  aria-valuenow={Math.round(share * 100)}
  onpointerdown={(event) => {
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
  }}
  {onpointermove}
  onkeydown={(event) => set(share + ({ ArrowLeft: 0.03, ArrowRight: -0.03 }[event.key] ?? 0))}
></div>

<style>
  div {
    position: relative;
    z-index: 2;
    flex: none;
    width: 1px;
    background: var(--line);
    cursor: col-resize;

    &::after {
      position: absolute;
      inset: 0 -4px 0 -2px;
      content: '';
    }

    &:hover {
      background: var(--accent);
      box-shadow: 0 0 0 1px var(--accent);
    }
  }
</style>
