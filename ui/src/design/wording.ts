/** "1 game", "1,200 games". */
export const counted = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export const percent = (share: number) =>
  share > 0 && share < 0.005 ? '<1%' : `${Math.round(100 * share)}%`;

export const megabytes = (bytes: number) => `${Math.ceil(bytes / 1e6).toLocaleString('en')} MB`;
