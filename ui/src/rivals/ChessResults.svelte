<!-- Where else to look for a player's games. -->
<script lang="ts">
  import ExternalLink from '@lucide/svelte/icons/external-link';
  import { openUrl } from '@tauri-apps/plugin-opener';
  import { isPhone } from '../platform/device';
  import Button from '../widgets/Button.svelte';
  import { toastError } from '../widgets/toasts.svelte';

  const GAME_SEARCH = 'https://chess-results.com/PartieSuche.aspx?lan=1';
</script>

<p class="muted">
  Many smaller tournaments publish their games on chess-results. Search there by name, press
  “Download as PGN-File”, and {isPhone ? 'open the file here' : 'drop the file on this window'}.
</p>
<div>
  <Button icon={ExternalLink} onclick={() => openUrl(GAME_SEARCH).catch(toastError)}>
    Search chess-results
  </Button>
</div>
