import ChartLine from '@lucide/svelte/icons/chart-line';
import Eye from '@lucide/svelte/icons/eye';
import Library from '@lucide/svelte/icons/library';
import PencilRuler from '@lucide/svelte/icons/pencil-ruler';
import Settings from '@lucide/svelte/icons/settings';
import Swords from '@lucide/svelte/icons/swords';
import Users from '@lucide/svelte/icons/users';
import type { Component } from 'svelte';
import EditorScreen from '../editor/EditorScreen.svelte';
import GameScreen from '../library/GameScreen.svelte';
import ImportScreen from '../library/ImportScreen.svelte';
import LibraryScreen from '../library/LibraryScreen.svelte';
import PlayScreen from '../play/PlayScreen.svelte';
import ReportsScreen from '../report/ReportsScreen.svelte';
import AddRivalScreen from '../rivals/AddRivalScreen.svelte';
import RivalScreen from '../rivals/RivalScreen.svelte';
import RivalsScreen from '../rivals/RivalsScreen.svelte';
import LicencesScreen from '../settings/LicencesScreen.svelte';
import SettingsScreen from '../settings/SettingsScreen.svelte';
import SeriesGameScreen from '../watch/SeriesGameScreen.svelte';
import WatchScreen from '../watch/WatchScreen.svelte';
import WatchedScreen from '../watch/WatchedScreen.svelte';
import type { Icon } from '../widgets/types';
import { href, type Address } from './address';

interface Route {
  screen: Component;
  /** Gives the screen a place in the navigation bar, in this table's order. */
  tab?: { label: string; icon: Icon };
  /** The tab that stays lit while this screen is shown. */
  under?: string;
  /** Where its tab leads after a visit to another, if not to the tab's own screen. */
  wayBack?: (params: Address['params']) => string | undefined;
}

export const routes: Record<string, Route> = {
  play: {
    screen: PlayScreen,
    tab: { label: 'Play', icon: Swords },
    wayBack: (params) => (Object.keys(params).length > 0 ? href('play', { new: 1 }) : undefined),
  },
  watch: { screen: WatchScreen, tab: { label: 'Watch', icon: Eye } },
  watched: { screen: WatchedScreen, under: 'watch', wayBack: () => href('watched') },
  'series-game': { screen: SeriesGameScreen, under: 'watch' },
  rivals: { screen: RivalsScreen, tab: { label: 'Rivals', icon: Users } },
  'add-rival': { screen: AddRivalScreen, under: 'rivals' },
  rival: { screen: RivalScreen, under: 'rivals' },
  library: { screen: LibraryScreen, tab: { label: 'Library', icon: Library } },
  import: { screen: ImportScreen, under: 'library' },
  game: { screen: GameScreen, under: 'library' },
  reports: { screen: ReportsScreen, tab: { label: 'Reports', icon: ChartLine } },
  editor: { screen: EditorScreen, tab: { label: 'Editor', icon: PencilRuler } },
  settings: { screen: SettingsScreen, tab: { label: 'Settings', icon: Settings } },
  licences: { screen: LicencesScreen, under: 'settings' },
};
