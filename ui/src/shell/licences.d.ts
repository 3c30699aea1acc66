/** Made by `scripts/licences.js` while the page is built. */
declare module 'virtual:licences' {
  const licences: {
    /** `texts` are places in the list below, as most are shared by many works. */
    works: { name: string; licence: string; source: string; texts: number[] }[];
    texts: string[];
  };
  export default licences;
}
