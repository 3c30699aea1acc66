import type { ImportSummary } from '../ipc/generated/ImportSummary';
import { awaitImport } from '../ipc/generated/commands';
import { Task } from '../ipc/task.svelte';
import { route } from '../platform/navigation.svelte';
import { perAccount } from '../state/perAccount.svelte';
import { toast } from '../widgets/toasts.svelte';

/** The running or last import, which outlives the screen that started it. */
export const currentImport = perAccount(() => ({
  task: new Task(),
  summary: null as ImportSummary | null,
}));

export function runImport(read: () => Promise<ImportSummary | null>): Promise<void> {
  const importing = currentImport();
  return importing.task.run(async () => {
    const summary = await read();
    if (summary) importing.summary = summary;
  });
}

/** Waits for the files that are being read, if any, and says what came of them. */
export async function followImport() {
  const importing = currentImport();
  const summary = await awaitImport();
  if (summary) importing.summary = summary;
  const isShown = route.screen === 'import' || route.screen === 'add-rival';
  for (const { name, problem } of summary && !summary.stopped && !isShown ? summary.files : []) {
    if (problem) toast(`The import of ${name} could not go on: ${problem}.`, 'danger');
    else toast(`The import of ${name} is finished.`);
  }
  return summary;
}
