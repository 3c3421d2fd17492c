import { expect, test } from 'vitest';
import { PromptFormat } from '../src/local/prompt.ts';
import { requestOf } from './rig.ts';

const TURNS = '{% for message in messages %}<{{ message.role }}>{{ message.content }}{% endfor %}';
const render = (start, changes) => new PromptFormat({ template: start + TURNS }).render(requestOf(changes));

test("a template's date is left out, so that a saved prefix outlasts the day", () => {
  const start = `<s>{% set today = strftime_now('%d %B %Y') %}{{ 'Today Date: ' ~ today ~ '.\\nMode: plain\\n' }}`;
  expect(render(start)).toBe('<s>Mode: plain\n<system>Be brief.<user>Hello');
});

test('a template that prints its tools as Python would gets JSON', () => {
  const tools = [{ name: 'ls', description: '列出', parameters: {} }];
  expect(render('{% for tool in tools %}{{ (tool | string) }}{% endfor %}', { tools })).toContain(
    '"description": "列出"',
  );
});
