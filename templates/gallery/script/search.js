// The search box. Each word of a query narrows the list.

const OTHER_NAMES = new Map([
  ["modular", ["torus"]],
  ["cylinder", ["cylindrical"]],
]);

/** These words join the others in the page's phrases, and are true of every card. */
const FILLERS = new Set(["a", "an", "and", "board", "boards", "from", "is", "knights", "of", "on", "the", "with"]);

/** Returns text as it is compared: in lower case, and with the signs that a keyboard has. */
function plainText(text) {
  return text.normalize("NFKC").toLowerCase().replace(/[“”"]/g, "").replaceAll("−", "-").replace(/(\d)\s*[x×]\s*(?=\d|$)/g, "$1x");
}

/** Splits a query into words, in which a leap is `3,1`, a size `11x11` and a start `from:0,0`, however they were typed. */
function queryWords(query) {
  const starts = [];
  const takeStart = (_, start) => {
    starts.push(`from:${start.replace(/[\s()]/g, "")}`);
    return " ";
  };
  const words = plainText(query)
    .replace(/\bfrom\s+(\(?-?\d+\s*,\s*-?\d+\)?|\S+)/g, takeStart)
    .replace(/\b(not\s+|un)connected/g, "disconnected")
    .replace(/[()+]/g, " ")
    .replace(/(?<![\w,])(\d+)\s*[,\s-]\s*(\d+)(?!\w|,\d)(?:[\s-]*knights?\b)?/g, "$1,$2 ")
    .split(/\s+/)
    .map((word) => (/^\d+,$/.test(word) ? word : word.replace(/^[,-]+|[,-]+$/g, "")))
    .filter((word) => word && !FILLERS.has(word));
  return [...words, ...starts];
}

/** Reduces text to its words and numbers, each after one space. */
const spacedWords = (text) => ` ${plainText(text).replace(/[^\p{L}\p{N}]+/gu, " ").trim()}`;

/** Returns all that the page says of a card in its heading, its filters and its tiles. */
function wordsOf(card) {
  if (!card.searched) {
    const { topology: [topology], obstacle, connected: [connected] } = card.facets;
    const terms = [topology, ...(OTHER_NAMES.get(topology) ?? []), ...obstacle, connected === "yes" ? "connected" : "disconnected"];
    card.searched = spacedWords(`${card.heading} on ${card.place} from ${card.start} ${card.words} ${terms.join(" ")}`);
  }
  return card.searched;
}

function testOfPhrase(text) {
  const phrase = spacedWords(text);
  return (card) => phrase !== " " && wordsOf(card).includes(phrase);
}

function testOfWord(word, isAlone) {
  if (word.startsWith("from:")) {
    const start = word.slice("from:".length);
    return (card) => [card.start, ...card.facets.from].some((name) => plainText(name) === start);
  }
  if (/^\d+,\d+$/.test(word)) {
    const [a, b] = word.split(",").map(Number);
    return (card) => card.leaps.some((leap) => leap[0] === Math.max(a, b) && leap[1] === Math.min(a, b));
  }
  // A board with blocked squares has a hash after its size.
  if (/^\d+x\d+$/.test(word)) return (card) => card.size.split("-")[0] === word;
  if (/^\d+x/.test(word)) return (card) => card.size.startsWith(word);
  // After other words, a number may be the beginning of a size.
  if (/^\d/.test(word)) return (card) => card.knight.startsWith(word) || (!isAlone && card.size.startsWith(word));
  const begins = testOfPhrase(word);
  return (card) => card.name.toLowerCase().includes(word) || begins(card);
}

/** Returns the cards that match every word. If none does, the query may be a phrase of the page, like "2 classes". */
export function search(among, query) {
  const words = queryWords(query);
  const tests = words.map((word) => testOfWord(word, words.length === 1));
  const found = among.filter((card) => tests.every((test) => test(card)));
  return found.length > 0 || !/\p{L}{2}/u.test(query) ? found : among.filter(testOfPhrase(query));
}
