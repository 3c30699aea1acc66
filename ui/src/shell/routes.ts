import Settings from '@lucide/svelte/icons/settings';
import type { Component } from 'svelte';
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
  settings: { screen: SettingsScreen, tab: { label: 'Settings', icon: Settings } },
};
