/** The operation that adds a line. What the model writes as a new line may turn out to be an old one, changed. */
import { parse } from 'node:path/posix';
import { clausesIn, foldName, overlap } from '@kohana/core';
import { lineToAdd, lineWithOtherFigure, listJoinedBy, placeFor } from './addition.ts';
import { LEAST_CHANCE, type Operation, WORTH_CHECKING } from './edit-reply.ts';
import { type EditWork, replacing } from './edit-work.ts';
import { lineLabelledLike } from './new-line.ts';
import { withLine, withSection } from './place.ts';

const LEAST_SHARE_GIVEN = 0.6;

export async function addition(work: EditWork): Promise<Operation | undefined> {
  const { request } = work;
  const { said, text: own } = work.reply;
  const line = await lineToAdd(work.reply, request, work.operations.length === 0);
  if (
    !line ||
    (work.operations.length > 0 && own.includes(line)) ||
    (work.step.label !== 'add' && own.split('\n').includes(line))
  )
    return undefined;
  // After what was asked for, the model may add a remark of its own.
  if (
    work.operations.length > 0 &&
    work.added.length === 0 &&
    overlap(line, request) < LEAST_SHARE_GIVEN &&
    !/\d/.test(line)
  )
    return undefined;
  // "The board is out of date" is said of the file, and not to be written in it.
  const shareOfName = overlap(parse(work.path).name, line);
  const isOfFile = shareOfName === 1 || (shareOfName > 0 && clausesIn(request).includes(line));
  if (work.step.label !== 'add' && request.includes(line) && isOfFile && work.operations.length > 0) return undefined;
  // An open item of a checklist that is written again with a remark has been done.
  const open = work.reply.candidates().find(({ text }) => text.includes('[ ] ') && line.startsWith(text));
  if (open && work.step.label !== 'add') {
    work.reply.said = `${said}Change: ${open.text}\nTo: ${open.text.replace('[ ]', '[x]')}\n`;
    return replacing(work, open, open.text.replace('[ ]', '[x]'));
  }
  // "Snacks: Dana" beside "Snacks: nobody" is that line, changed. With a figure it is more likely a ledger's entry.
  const labelled = lineLabelledLike(line, own);
  const twin = work.reply.candidates().find(({ text }) => text === labelled);
  const isLonger = twin && line.startsWith(twin.text) && line !== twin.text;
  if (twin && (isLonger || (!/\d/.test(line) && (work.chances.Change ?? 0) >= LEAST_CHANCE))) {
    work.reply.said = `${said}Change: ${twin.text}\n`;
    return replacing(work, twin, isLonger ? line : await work.reply.write('To:'));
  }
  // So is a line that differs from an old one in its figure alone, where a change was about as likely.
  const same = lineWithOtherFigure(line, work.reply.candidates());
  if (same && work.step.label === 'edit' && (work.chances.Change ?? 0) >= WORTH_CHECKING) {
    work.reply.said = `${said}Change: ${same.text}\nTo: ${line}\n`;
    return replacing(work, same, line);
  }
  const list = listJoinedBy(line, work.reply.candidates(), request);
  if (list) {
    work.reply.said = `${said}Change: ${list.piece.text}\nTo: ${list.line}\n`;
    return replacing(work, list.piece, list.line);
  }
  const [title, second] = work.added;
  if (title && !second && withSection(own, title, line)) {
    work.reply.said += `Place: after ${title}\n`;
    work.added.push(line);
    return (text) => withSection(text, title, line);
  }
  const place = await placeFor(work.step, work.reply, request, line, work.ownTerms);
  work.added.push(line);
  const isDictated = foldName(work.step.request).includes(foldName(line));
  return (text) => (text === own || isDictated ? withLine(text, line, place) : undefined);
}
