import { referenceContents } from '../ipc/generated/commands';
import { followLibrary } from '../ipc/following.svelte';
import { LiveQuery } from '../widgets/liveQuery.svelte';

export const followReference = () => new LiveQuery(() => (followLibrary(), referenceContents()));
