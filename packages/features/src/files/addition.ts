/** A new line for a file: the model's words, held to what the request dictates, and the place where they go. */
import {
  clausesIn,
  excerptRules,
  foldName,
  keyTerms,
  likeliest,
  oneOf,
  overlap,
  type Step,
  sideOf,
  withoutNumbers,
} from '@kohana/core';
import type { EditReply } from './edit-reply.ts';
import { readsAsAtEnd } from './leanings.ts';
import { unquoted, withBars, withFieldsGiven, withLastField, withWholeLabel } from './new-line.ts';
import { holdsWordOf, type Piece } from './passages.ts';
import { isHeading, type Place, placesIn } from './place.ts';
import { linesOf } from './support.ts';
import { newQuotationsIn, quotedOnlyIn } from './swap.ts';

const SURE_OF_PLACE = 0.7;
const LONGEST_ITEM = 4;
const INLINE_LIST = /^([^\d:：]{2,20})[:：][^、；;，,]{1,20}([、；;，,] ?).*[^\p{P}]$/u;

/** The model rewords a sentence that was given to it word for word. `said` is the reply before the line. */
async function asDictated(reply: EditReply, request: string, line: string, said: string): Promise<string> {
  // Before quoted words it may repeat what the request says of their place.
  const [quoted, second] = newQuotationsIn(request, reply.text);
  const [, mark = '', lead = ''] = /^([-*•] )?(.*?)[，,] ?[^，,]+$/.exec(line) ?? [];
  if (quoted && !second && lead && line.endsWith(quoted) && !request.includes(lead) && !quoted.includes(lead))
    return mark + quoted;
  const [, end] = /([。.!！])$/.exec(line) ?? [];
  if (!end || foldName(request).includes(foldName(line.slice(0, -1).replace(/^[-*•] /, '')))) return line;
  // Words that are set off, by quotes or at the end of the message, are meant as they stand.
  const setOff = [
    ...request.matchAll(
      /["“「]([^"“”「」]+)["”」]|(?:[:：] ?|(?<=\p{sc=Han}) (?=\p{sc=Han}))([^:： "“「][^:："“「]*)$/gu,
    ),
  ]
    .map(([, inQuotes, last]) => inQuotes ?? last ?? '')
    .filter((words) => !reply.text.includes(words) && words.length * 2 > line.length);
  if (setOff.length !== 1) return line;
  reply.said = said;
  const words = await reply.write('Add:', `root ::= " " excerpt "${end}"? "\\n"\n${excerptRules(setOff.join())}`);
  if (words.length * 2 < line.length) return line;
  return /\p{P}$/u.test(words) ? words : words + end;
}

/** What stands between label and words, where every entry of a list has both. */
function signOfEntries(text: string): string | undefined {
  const entries = linesOf(text).filter((line) => !isHeading(line));
  const signs = entries.map((line) => /^[-*•] [^\d:：]{1,30}(: |：)/.exec(line)?.[1]);
  return signs.length > 1 && new Set(signs).size === 1 ? signs[0] : undefined;
}

/** `isFirst`: nothing has been done to the file yet. */
export async function lineToAdd(reply: EditReply, request: string, isFirst: boolean): Promise<string> {
  const { said, text: own } = reply;
  let line = withBars(withWholeLabel(unquoted(await reply.write('Add:'), request), request), own);
  // The model may write nothing for words that the request has in quotes.
  const [quoted = '', second] = newQuotationsIn(request, own);
  if (!line && quoted && !second) [line, reply.said] = [quoted, `${said}Add: ${quoted}\n`];
  // In a list of words with their meanings it stops after the word.
  const sign = signOfEntries(own);
  const after = request.slice(request.lastIndexOf(line) + line.length);
  if (isFirst && sign && line && !/[:：]/.test(line) && request.includes(line) && keyTerms(after).length > 0) {
    reply.said = said;
    line +=
      sign + (await reply.write(`Add: ${line}${sign.trim()}`, `root ::= " "? excerpt "\\n"\n${excerptRules(after)}`));
  }
  line = withFieldsGiven(withLastField(line, own, request), own, request);
  // The model writes a bullet where neither the text nor the request has one.
  if (own.trim() && !/^\s*[-*•] /m.test(own) && !request.includes(line)) line = line.replace(/^[-*•] /, '');
  if (request.includes(line.replace(/\.$/, '。'))) line = line.replace(/\.$/, '。');
  // The words that say where it goes are not the line, where the request sets that off at its end.
  const [, lead = '', dictated = ''] = /^([^:：]+)[:：] ?([^:：]{4,})$/.exec(request) ?? [];
  if (isFirst && line && (clausesIn(line).length > 1 || own.includes(line)) && lead.includes(line)) {
    reply.said = said;
    line = await reply.write('Add:', `root ::= " " excerpt "\\n"\n${excerptRules(dictated)}`);
  }
  if (isFirst) line = await asDictated(reply, request, line, said);
  // For a table's new row the model may copy its header, or write a line that leaves out a column which the request names.
  const header = linesOf(own).find((old) => old.startsWith('|')) ?? '';
  const rest = request.replace(line, ' ');
  const namesColumn = header.split('|').some((cell) => cell.trim().length > 1 && rest.includes(cell.trim()));
  const isBareRow =
    namesColumn && header.split('|').length > 4 && /^\d[\d:-]+ /.test(line) && /^\| \d[\d:-]+ \|/m.test(own);
  if (isFirst && (isBareRow || (line.startsWith('|') && own.includes(line)))) {
    reply.said = said;
    const [start, cells] = isBareRow
      ? [` | ${line.replace(' ', ' | ')} |`, header.split('|').length - 4]
      : [' |', line.split('|').length - 2];
    const row = `root ::= ${oneOf([start])} (" " excerpt " |"){${cells}} "\\n"`;
    line = await reply.write('Add:', `${row}\n${excerptRules(request)}`);
  }
  return line;
}

/** The one old line that differs from a new one in its figures alone. */
export function lineWithOtherFigure(line: string, pieces: Piece[]): Piece | undefined {
  const [same, second] = pieces.filter(
    ({ text }) => /\p{L}{3}/u.test(text) && withoutNumbers(text) === withoutNumbers(line),
  );
  return second ? undefined : same;
}

/** The line such as "Tags: a, b" whose label the request names, with one more item. Undefined where there is no one such. */
export function listJoinedBy(
  item: string,
  pieces: Piece[],
  request: string,
): { piece: Piece; line: string } | undefined {
  const about = request.replace(item, ' ');
  // Among fields and sentences, a bare word can only be an item of their one list.
  const isBare =
    item.length <= LONGEST_ITEM &&
    pieces.length > 2 &&
    pieces.slice(1).every(({ text }) => /[:：]|[。.!！]$/.test(text));
  const [list, second] = pieces.flatMap((piece) => {
    const [, label = '', separator = ''] = INLINE_LIST.exec(piece.text) ?? [];
    return overlap(label, about) === 1 || (label && isBare) ? { piece, line: piece.text + separator + item } : [];
  });
  return second || /\p{P}/u.test(item) || !request.includes(item) ? undefined : list;
}

/** The request's longest word that only one old line has, and the lines that such words point at. `line` is the new one. */
function linesSpokenOf(
  text: string,
  line: string,
  terms: string[],
  request: string,
): { word?: string; lines: string[] } {
  const lines = linesOf(text);
  const holders = (term: string) => lines.filter((old) => holdsWordOf([term], old));
  const telling = terms.filter((term) => holders(term).length === 1).sort((a, b) => b.length - a.length);
  const [word] = telling;
  // A short word, as in "the one about scratching", is in another line by chance.
  if (word)
    return { word, lines: [...new Set(telling.filter((term) => term.length * 2 > word.length).flatMap(holders))] };
  // A name such as 迷你吧 is made of characters that are no key terms.
  const [run, second] = lines
    .slice(1)
    .map((old) => quotedOnlyIn(old, line, request))
    .filter((one) => /^\p{sc=Han}{3,}$/u.test(one));
  return run && !second ? { word: run, lines: [...new Set(lines.filter((old) => old.includes(run)))] } : { lines: [] };
}

/** With the file in view the model leans to the end. So it is asked again, about the one line that has a word of the request. */
async function besideSpokenLine(
  step: Step,
  places: Place[],
  { text, line }: { text: string; line: string },
  terms: string[],
): Promise<Place | undefined> {
  const {
    word,
    lines: [spoken, rival],
  } = linesSpokenOf(text, line, terms, step.request);
  if (!word || !spoken || rival) return undefined;
  // A pair of characters may be half of each of two words.
  const quoted = quotedOnlyIn(spoken, '', step.request);
  const side = await sideOf(step, /\p{sc=Han}/u.test(word) && quoted.includes(word) ? quoted : word);
  return side === 'end' ? undefined : places.find(({ name }) => `${side} ${spoken}`.startsWith(name));
}

/** `terms` are the request's words that may tell of a place. */
export async function placeFor(
  step: Step,
  reply: EditReply,
  request: string,
  line: string,
  terms: string[],
): Promise<Place> {
  const pick = async (places: Place[], start = '') => {
    const names = places.map(({ name }) => ` ${name}\n`.slice(start.length));
    const weights = await reply.weigh(names, `Place:${start}`);
    return likeliest(
      places,
      weights,
      places.map(({ prior }) => prior),
    ).item;
  };
  const places = placesIn(reply.text, request, line);
  const named = places.filter(({ isNamedSection }) => isNamedSection);
  let first = await pick(places);
  if (first.name === 'top' && (await readsAsAtEnd(request.replace(line, ' ')))) first = places.at(-1) ?? first;
  // The end is that of the section which the request names, if it names any.
  let place = first.name === 'end' && named.length > 0 ? await pick(named, ' under') : first;
  const others = terms.filter((term) => !holdsWordOf([term], line));
  const isUnspoken =
    first.name === 'end' ||
    (!first.isNamedSection && /^(?:after|under) /.test(first.name) && !holdsWordOf(others, first.name));
  if (isUnspoken) place = (await besideSpokenLine(step, places, { text: reply.text, line }, others)) ?? place;
  const own = likeliest(
    places,
    await reply.weigh(
      places.map(({ name }) => ` ${name}\n`),
      'Place:',
    ),
  );
  // The model's own choice stands where it is sure of a line that the request speaks of.
  if (
    place.name === 'end' &&
    own.probability >= SURE_OF_PLACE &&
    own.item.name.startsWith('after ') &&
    holdsWordOf(others, own.item.name)
  )
    place = own.item;
  // The model puts an entry before the heading that it is to go under.
  const section = named.find(({ name }) => name.replace('under', 'before') === place.name);
  if (section && (await sideOf(step, section.name.replace(/^under #* ?/, ''))) !== 'before') place = section;
  reply.said += `Place: ${place.name}\n`;
  return place;
}
