import { writeText } from '@tauri-apps/plugin-clipboard-manager';
import { toast, toastError } from './toasts.svelte';

/** Copies `text`, and confirms with "`what` copied". */
export async function copyText(text: string, what: string) {
  await writeText(text).then(() => toast(`${what} copied`), toastError);
}
