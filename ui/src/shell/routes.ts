import PencilRuler from '@lucide/svelte/icons/pencil-ruler';
import Settings from '@lucide/svelte/icons/settings';
import Swords from '@lucide/svelte/icons/swords';
import type { Component } from 'svelte';
import EditorScreen from '../editor/EditorScreen.svelte';
import PlayScreen from '../play/PlayScreen.svelte';
import SettingsScreen from '../settings/SettingsScreen.svelte';
import type { Icon } from '../widgets/types';

interface Route {
  screen: Component;
  /** Gives the screen a place in the navigation bar, in this table's order. */
  tab?: { label: string; icon: Icon };
  /** The tab that stays lit while this screen is shown. */
  under?: string;
}

export const routes: Record<string, Route> = {
  play: { screen: PlayScreen, tab: { label: 'Play', icon: Swords } },
  editor: { screen: EditorScreen, tab: { label: 'Editor', icon: PencilRuler } },
  settings: { screen: SettingsScreen, tab: { label: 'Settings', icon: Settings } },
};
