/** The address of a plan that needs no files. */
export const SAMPLE_PLAN = { legend: 'fischer', side: 'black' };
