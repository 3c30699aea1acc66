<!-- Limits a report to a period, an event or a speed. -->
<script lang="ts">
  import type { ReportScope } from '../ipc/generated/ReportScope';
  import type { Speed } from '../ipc/generated/Speed';
  import { SPEEDS } from '../people/wording';
  import Field from '../widgets/Field.svelte';

  interface Props {
    scope: ReportScope;
    events: readonly string[];
    speeds: readonly Speed[];
  }

  let { scope = $bindable(), events, speeds }: Props = $props();
</script>

<div class="grid" style:--column="140px">
  {#each [['since', 'From'], ['until', 'Until']] as const as [end, label] (end)}
    <Field {label}>
      <input
        name={end}
        placeholder="2024 or 2024-03"
        value={scope.filter[end] ?? ''}
        onchange={(event) => (scope.filter[end] = event.currentTarget.value.trim() || null)}
      />
    </Field>
  {/each}
  {#if events.length > 1}
    <Field label="Event">
      <select name="event" bind:value={scope.event}>
        <option value={null}>All</option>
        {#each events as event (event)}<option value={event}>{event}</option>{/each}
      </select>
    </Field>
  {/if}
  {#if speeds.length > 1}
    <Field label="Speed">
      <select
        name="speed"
        bind:value={
          () => scope.filter.speeds[0] ?? null,
          (speed) => (scope.filter.speeds = speed ? [speed] : [])
        }
      >
        <option value={null}>All</option>
        {#each speeds as speed (speed)}<option value={speed}>{SPEEDS[speed]}</option>{/each}
      </select>
    </Field>
  {/if}
</div>
