// The audit log: one line for each call, decision and undo, with keys and passwords masked, in files that rotate by
// size.

import { existsSync, mkdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../base/files/atomic.ts';
import { appendLine, parseLines } from '../base/files/jsonl.ts';
import { AuditRecord } from '../protocol/index.ts';
import { maskCredentials, maskRandomWords } from './credentials.ts';

const BYTES_PER_FILE = 4 * 1024 * 1024;
const FILES_KEPT = 6;
const LONGEST_VALUE = 2000;
const MOST_CHANGES = 100;

const COMMAND_TOOLS = ['exec_command', 'write_stdin'];

type AuditLine = Omit<AuditRecord, 'version' | 'at' | 'arguments'> & { arguments?: Record<string, unknown> };

/** Append-only JSONL: `audit.jsonl` is the newest, then `audit.1.jsonl` and so on. */
export class AuditLog {
  constructor(
    private readonly folder: string,
    private readonly maskKeys: (text: string) => string,
    private readonly bytesPerFile = BYTES_PER_FILE,
  ) {}

  get path(): string {
    return this.fileAt(0);
  }

  /** Throws where the line cannot be written, so that a change is never made off the record. */
  write(line: AuditLine): void {
    const isCommand = COMMAND_TOOLS.includes(line.action);
    const values = Object.entries(line.arguments ?? {}).map(([name, value]) => [
      this.clean(name),
      this.clean(typeof value === 'string' ? value : String(JSON.stringify(value)), isCommand),
    ]);
    const record: AuditRecord = {
      version: 1,
      at: Date.now(),
      ...line,
      action: this.clean(line.action),
      arguments: Object.fromEntries(values),
      detail: line.detail && this.clean(line.detail, isCommand),
      detailZh: line.detailZh && this.clean(line.detailZh, isCommand),
      changes: line.changes?.slice(0, MOST_CHANGES),
    };
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    if ((statSync(this.path, { throwIfNoEntry: false })?.size ?? 0) >= this.bytesPerFile) this.rotate();
    appendLine(this.path, record);
  }

  /** For what has happened already, or changes nothing: a full disk must not hide its result. */
  tryWrite(line: AuditLine): void {
    try {
      this.write(line);
    } catch (error) {
      console.error('The audit log could not be written:', String(error));
    }
  }

  latest(limit: number, chatId?: string): AuditRecord[] {
    const records: AuditRecord[] = [];
    for (const path of this.files()) {
      for (const line of [...parseLines(readFileSync(path))].reverse()) {
        const record = AuditRecord.safeParse(line).data;
        if (record && (!chatId || record.chatId === chatId) && records.push(record) === limit) return records;
      }
    }
    return records;
  }

  /** Takes out these chats' lines, also those that a crash has torn. */
  erase(chatIds: string[]): void {
    const isTheirs = (line: string) => chatIds.some((id) => line.includes(`"chatId":"${id}"`));
    for (const path of this.files()) {
      const lines = readFileSync(path, 'utf8').split('\n');
      if (lines.some(isTheirs)) writeAtomically(path, lines.filter((line) => !isTheirs(line)).join('\n'), 0o600);
    }
  }

  /** The newest first. */
  private files(): string[] {
    return Array.from({ length: FILES_KEPT }, (_, age) => this.fileAt(age)).filter(existsSync);
  }

  /** Masks before it cuts, so that no key is left half shown. */
  private clean(text: string, isCommand = false): string {
    const known = maskCredentials(this.maskKeys(text.slice(0, LONGEST_VALUE * 4)));
    const masked = isCommand ? maskRandomWords(known) : known;
    return masked.length > LONGEST_VALUE ? `${masked.slice(0, LONGEST_VALUE)}… (${text.length} characters)` : masked;
  }

  private fileAt(age: number): string {
    return join(this.folder, age === 0 ? 'audit.jsonl' : `audit.${age}.jsonl`);
  }

  private rotate(): void {
    for (let age = FILES_KEPT - 2; age >= 0; age--) {
      if (existsSync(this.fileAt(age))) renameSync(this.fileAt(age), this.fileAt(age + 1));
    }
  }
}
