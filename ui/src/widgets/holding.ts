import type { HTMLButtonAttributes } from 'svelte/elements';

/** The attributes of a button that acts for as long as it is held, by pointer or key. */
export const whileHeld = (onhold: () => unknown, onrelease: () => unknown) =>
  ({
    style: 'touch-action: none',
    onpointerdown: onhold,
    onpointerup: onrelease,
    onpointerleave: onrelease,
    onpointercancel: onrelease,
    onkeydown: ({ key }) => (key === ' ' || key === 'Enter') && onhold(),
    onkeyup: onrelease,
    onblur: onrelease,
    oncontextmenu: (event) => event.preventDefault(),
  }) satisfies HTMLButtonAttributes;
