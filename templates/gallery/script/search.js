// The search box. Each word of a query narrows the list.

const OTHER_NAMES = new Map([
  ["modular", ["torus"]],
  ["cylinder", ["cylindrical"]],
]);

/** Splits a query into lower-case words, in which a leap is `3,1` and a size `11x11`, however they were typed. */
function queryWords(query) {
  return query
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[()+]/g, " ")
    .replace(/(\d)\s*[x×]\s*(?=\d|$)/g, "$1x")
    .replace(/(?<![\w,])(\d+)\s*[,\s-]\s*(\d+)(?!\w|,\d)(?:[\s-]*knights?\b)?/g, "$1,$2 ")
    .split(/\s+/)
    .map((word) => (/^\d+,$/.test(word) ? word : word.replace(/^[,-]+|[,-]+$/g, "")))
    .filter(Boolean);
}

function testOfWord(word, isAlone) {
  if (/^\d+,\d+$/.test(word)) {
    const [a, b] = word.split(",").map(Number);
    return (card) => card.leaps.some((leap) => leap[0] === Math.max(a, b) && leap[1] === Math.min(a, b));
  }
  // A board with blocked squares has a hash after its size.
  if (/^\d+x\d+$/.test(word)) return (card) => card.size.split("-")[0] === word;
  if (/^\d+x/.test(word)) return (card) => card.size.startsWith(word);
  // After other words, a number may be the beginning of a size.
  if (/^\d/.test(word)) return (card) => card.knight.startsWith(word) || (!isAlone && card.size.startsWith(word));
  return (card) => {
    const { topology, obstacle } = card.facets;
    const terms = [...topology, ...(OTHER_NAMES.get(topology[0]) ?? []), ...obstacle];
    return card.name.includes(word) || terms.some((term) => `-${term}`.includes(`-${word}`));
  };
}

/** Returns a function that tells whether a card matches the query. */
export function searchFor(query) {
  const words = queryWords(query);
  const tests = words.map((word) => testOfWord(word, words.length === 1));
  return (card) => tests.every((test) => test(card));
}
