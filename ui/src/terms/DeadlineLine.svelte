<script lang="ts">
  import { day, say, t } from '../i18n';
  import type { Deadline } from '../ipc';

  const URGENT_DAYS = 30;
  const NEAR_DAYS = 90;

  const { deadline }: { deadline: Deadline } = $props();
  const { date, days_left: left, label } = $derived(deadline);
  const tone = $derived(left <= URGENT_DAYS ? 'bad' : left <= NEAR_DAYS ? 'warn' : 'info');
</script>

<span class="deadline">
  <span class="row wrap">
    <b>{day(date)}</b><span class="badge {tone}">{t.daysLeft(left)}</span>
  </span>
  <span class="hint">{say(label)}</span>
</span>

<style>
  .deadline {
    display: block;
  }

  .row {
    row-gap: 0;
  }

  b {
    font-weight: 600;
  }
</style>
