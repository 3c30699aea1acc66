<!-- The screens that share a tab with the one that is shown. -->
<script lang="ts">
  import { href } from '../platform/address';
  import { route } from '../platform/navigation.svelte';
  import Tabs from './Tabs.svelte';

  const GROUPS: Record<string, string>[] = [
    { play: 'New game', watch: 'Watch' },
    {
      library: 'Library',
      reference: 'Reference',
      analysis: 'Analysis',
      editor: 'Editor',
      bin: 'Bin',
    },
    { train: 'Drills', visualisation: 'Visualisation', losses: 'Why I lose', style: 'My style' },
  ];
  const group = GROUPS.find((screens) => route.screen in screens) ?? {};
  const tabs = Object.entries(group).map(([screen, label]) => ({
    screen,
    label,
    address: href(screen, screen === 'play' ? { new: 1 } : {}),
  }));
</script>

<Tabs {tabs} />
