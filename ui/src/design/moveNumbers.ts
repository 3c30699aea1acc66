const BEFORE_MOVE = /(\d(?:\.|\.\.\.|…)) (?=[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8]|O-O)/g;

/** With a no-break space between each move and its number. */
export const unbroken = (text: string) => text.replace(BEFORE_MOVE, '$1\u00a0');

function mend(node: Node) {
  // What is there to be copied keeps its plain spaces.
  if (node instanceof Text && !node.parentElement?.closest('textarea, pre')) {
    const text = unbroken(node.data);
    if (text !== node.data) node.data = text;
  }
  node.childNodes.forEach(mend);
}

/** Moves come in sentences from the core, on every screen, so this is done once for the whole page. */
export function keepMovesWithTheirNumbers(page: Node) {
  new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes) {
      if (type === 'characterData') mend(target);
      addedNodes.forEach(mend);
    }
  }).observe(page, { subtree: true, childList: true, characterData: true });
}
