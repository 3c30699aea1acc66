<!-- Starts a game against a copy from the end of a line, by sight or blindfold. -->
<script lang="ts">
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import { startGame } from '../game/start';
  import type { MoveLine } from '../ipc/generated/MoveLine';
  import type { OpponentId } from '../ipc/generated/OpponentId';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import Button from '../widgets/Button.svelte';

  const {
    person,
    side,
    line,
    isMain = false,
  }: { person: OpponentId; side: PlayerSide; line: Partial<MoveLine>; isMain?: boolean } = $props();

  const spar = (blindfold: boolean) => startGame({ opponent: person, side, ...line, blindfold });
</script>

<Button variant={isMain ? 'primary' : 'plain'} onclick={() => spar(false)}>Spar</Button>
<Button icon={EyeOff} label="Spar blindfold" onclick={() => spar(true)}>Blindfold</Button>
