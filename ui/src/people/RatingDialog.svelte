<script lang="ts">
  import { untrack } from 'svelte';
  import type { Me } from '../ipc/generated/Me';
  import type { RatingPool } from '../ipc/generated/RatingPool';
  import { setOwnRating } from '../ipc/generated/commands';
  import TaskForm from '../widgets/TaskForm.svelte';
  import Button from '../widgets/Button.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import Field from '../widgets/Field.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import { describePool, LICHESS_BLITZ } from './wording';

  const { me, onclose }: { me: Me; onclose: () => void } = $props();
  const present = untrack(() => $state.snapshot(me.rating));
  const USUAL: RatingPool[] = [
    { scale: 'fide', speed: null },
    LICHESS_BLITZ,
    { scale: 'lichess', speed: 'rapid' },
    { scale: 'chessCom', speed: 'blitz' },
    { scale: 'chessCom', speed: 'rapid' },
  ];
  const pools = new Map([...USUAL, present.pool].map((pool) => [describePool(pool), pool]));
  let value = $state(present.value);
  let poolName = $state(describePool(present.pool));

  const save = () =>
    setOwnRating({ value, pool: pools.get(poolName) ?? present.pool }).then(onclose);
</script>

<Dialog title="Your rating" {onclose}>
  <TaskForm action="Save" work={save}>
    <Field label="Rating" hint="Reviews and reports compare you with players of this strength.">
      <input name="rating" type="number" min="100" max="4000" required bind:value />
    </Field>
    <Field label="Scale">
      <select name="scale" bind:value={poolName}>
        {#each pools.keys() as name (name)}<option>{name}</option>{/each}
      </select>
    </Field>
  </TaskForm>
  {#if me.ratingOrigin === 'set'}
    <Button variant="quiet" wide onclick={() => setOwnRating(null).then(onclose, toastError)}>
      Take it from my games
    </Button>
  {/if}
</Dialog>
