<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import CircleHelp from '@lucide/svelte/icons/circle-question-mark';
  import Minus from '@lucide/svelte/icons/minus';
  import X from '@lucide/svelte/icons/x';
  import { t } from '../i18n';
  import type { Judgement } from '../ipc';

  const LOOKS = {
    meets: { tone: 'good', Icon: Check },
    conflicts: { tone: 'bad', Icon: X },
    unclear: { tone: 'warn', Icon: CircleHelp },
    silent: { tone: 'info', Icon: Minus },
  };

  const { judgement, count }: { judgement: Judgement; count?: number } = $props();
  const { tone, Icon } = $derived(LOOKS[judgement]);
</script>

<span class="badge {tone}"><Icon />{t.cellStates[judgement]}{count ? ` ${count}` : ''}</span>
