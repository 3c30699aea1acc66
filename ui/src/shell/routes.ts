import BookOpen from '@lucide/svelte/icons/book-open';
import CalendarDays from '@lucide/svelte/icons/calendar-days';
import Library from '@lucide/svelte/icons/library';
import Settings from '@lucide/svelte/icons/settings';
import Swords from '@lucide/svelte/icons/swords';
import Target from '@lucide/svelte/icons/target';
import Users from '@lucide/svelte/icons/users';
import type { Component } from 'svelte';
import AnalysisScreen from '../analysis/AnalysisScreen.svelte';
import MendScreen from '../analysis/MendScreen.svelte';
import ScoresheetScreen from '../analysis/ScoresheetScreen.svelte';
import GameScreen from '../analysis/GameScreen.svelte';
import EditorScreen from '../editor/EditorScreen.svelte';
import BinScreen from '../library/BinScreen.svelte';
import ImportScreen from '../library/ImportScreen.svelte';
import LibraryScreen from '../library/LibraryScreen.svelte';
import { href, type Address } from '../platform/address';
import PlayScreen from '../play/PlayScreen.svelte';
import PlanScreen from '../prepare/PlanScreen.svelte';
import ReferenceScreen from '../reference/ReferenceScreen.svelte';
import AddRivalScreen from '../rivals/AddRivalScreen.svelte';
import RivalsScreen from '../rivals/RivalsScreen.svelte';
import DossierScreen from '../prepare/DossierScreen.svelte';
import RevisionScreen from '../prepare/RevisionScreen.svelte';
import RivalStyleScreen from '../prepare/RivalStyleScreen.svelte';
import ChapterScreen from '../repertoire/ChapterScreen.svelte';
import RepertoireScreen from '../repertoire/RepertoireScreen.svelte';
import TodayScreen from '../today/TodayScreen.svelte';
import DrillScreen from '../train/DrillScreen.svelte';
import LossesScreen from '../train/LossesScreen.svelte';
import VisualisationScreen from '../train/VisualisationScreen.svelte';
import VisualisationExerciseScreen from '../train/VisualisationExerciseScreen.svelte';
import StyleScreen from '../train/StyleScreen.svelte';
import TrainScreen from '../train/TrainScreen.svelte';
import SeriesGameScreen from '../watch/SeriesGameScreen.svelte';
import WatchScreen from '../watch/WatchScreen.svelte';
import WatchedScreen from '../watch/WatchedScreen.svelte';
import type { Icon } from '../widgets/types';
import LicencesScreen from './LicencesScreen.svelte';
import SettingsScreen from './SettingsScreen.svelte';
import WhoScreen from './WhoScreen.svelte';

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
  today: { screen: TodayScreen, tab: { label: 'Today', icon: CalendarDays } },
  play: {
    screen: PlayScreen,
    tab: { label: 'Play', icon: Swords },
    wayBack: (params) => (Object.keys(params).length > 0 ? href('play', { new: 1 }) : undefined),
  },
  watch: { screen: WatchScreen, under: 'play', wayBack: () => href('watch') },
  watched: { screen: WatchedScreen, under: 'play', wayBack: () => href('watched') },
  'series-game': { screen: SeriesGameScreen, under: 'play' },
  rivals: { screen: RivalsScreen, tab: { label: 'Rivals', icon: Users } },
  'add-rival': { screen: AddRivalScreen, under: 'rivals' },
  rival: { screen: DossierScreen, under: 'rivals' },
  reports: { screen: RivalStyleScreen, under: 'rivals' },
  plan: { screen: PlanScreen, under: 'rivals', wayBack: (params) => href('plan', params) },
  revise: { screen: RevisionScreen, under: 'today' },
  'their-game': { screen: GameScreen, under: 'rivals' },
  repertoire: { screen: RepertoireScreen, tab: { label: 'Repertoire', icon: BookOpen } },
  chapter: { screen: ChapterScreen, under: 'repertoire' },
  library: { screen: LibraryScreen, tab: { label: 'Games', icon: Library } },
  reference: { screen: ReferenceScreen, under: 'library' },
  'reference-game': { screen: GameScreen, under: 'library' },
  import: { screen: ImportScreen, under: 'library' },
  bin: { screen: BinScreen, under: 'library' },
  mend: { screen: MendScreen, under: 'library' },
  game: { screen: GameScreen, under: 'library' },
  analysis: { screen: AnalysisScreen, under: 'library' },
  scoresheet: { screen: ScoresheetScreen, under: 'library' },
  editor: { screen: EditorScreen, under: 'library' },
  train: { screen: TrainScreen, tab: { label: 'Practice', icon: Target } },
  drill: { screen: DrillScreen, under: 'train' },
  visualisation: { screen: VisualisationScreen, under: 'train' },
  visualising: { screen: VisualisationExerciseScreen, under: 'train' },
  losses: { screen: LossesScreen, under: 'train' },
  style: { screen: StyleScreen, under: 'train' },
  settings: { screen: SettingsScreen, tab: { label: 'Settings', icon: Settings } },
  who: { screen: WhoScreen },
  licences: { screen: LicencesScreen, under: 'settings' },
};
