import { commands, events } from '@kohana/core';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { CLI } from './faults/process.ts';
// The names that a release documented. One may leave this file only with an upgrade step in the changelog.
import released from './fixtures/interface-1.json' with { type: 'json' };

const wordsOf = (list) => list.split(' ').filter(Boolean);
const including = (list) => expect.arrayContaining(wordsOf(list));

function fieldsOf(schema, io) {
  const { properties = {}, required = [] } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  return { all: Object.keys(properties), required };
}

test('each released command takes and gives what it did, and needs nothing more', () => {
  for (const [name, { takes, needs, gives }] of Object.entries(released.commands)) {
    const input = fieldsOf(commands[name].input, 'input');
    expect(input.all, name).toEqual(including(takes));
    expect(wordsOf(needs), name).toEqual(expect.arrayContaining(input.required));
    expect(fieldsOf(commands[name].output, 'output').all, name).toEqual(including(gives));
  }
});

test('each released event keeps its fields', () => {
  for (const [name, fields] of Object.entries(released.events))
    expect(fieldsOf(events[name].payload, 'output').all, name).toEqual(including(fields));
});

test.concurrent.each(Object.entries(released.cli))('`kohana %s` keeps its flags', async (command, flags) => {
  const { stdout } = await execa(process.execPath, [CLI, ...wordsOf(command), '--help']);
  expect(stdout).toContain(`Usage: kohana ${command}`);
  expect(stdout.match(/--[a-z-]+/g)).toEqual(including(flags));
});
