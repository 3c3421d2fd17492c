import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { stringify } from 'yaml';
import { tempFolder } from '../../../../test/support/folders.ts';

export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);
export const SECRETS = [
  'provider-key-0001',
  'feishu-secret-0002',
  'wechat-token-0003',
  '4004:telegram-token',
  'qq-0005',
  'search-0006',
];
export const STARTED_AT = Date.parse('2026-03-01T08:00:00Z');

const said = (role, content, rest) => ({ type: 'message', message: { role, content, ...rest } });
const textBlock = (text) => ({ type: 'text', text });
export const user = (content) => said('user', content);
export const assistant = (text, blocks = [], rest = {}) => said('assistant', [textBlock(text), ...blocks], rest);
export const toolCall = (id, name, args) => ({ type: 'toolCall', id, name, arguments: args });
export const result = (toolCallId, text, rest) => said('toolResult', [textBlock(text)], { toolCallId, ...rest });
export const skill = (name) => `---\nname: ${name}\ndescription: How to ${name}\n---\n\nDo it well.\n`;

/** Line N has the id `eN` and, unless it says otherwise, the line before it for a parent. A string is written as it is. */
export function session(lines, header = {}) {
  const timestamp = (index) => new Date(STARTED_AT + index * 1000).toISOString();
  const entries = lines.map((line, index) => {
    if (typeof line === 'string') return line;
    return JSON.stringify({
      id: `e${index}`,
      parentId: index ? `e${index - 1}` : null,
      timestamp: timestamp(index),
      ...line,
    });
  });
  return `${[JSON.stringify({ type: 'session', version: 3, id: 'uuid', timestamp: timestamp(0), ...header }), ...entries].join('\n')}\n`;
}

/** A database as a running program leaves it, with its newest rows still in the -wal file. */
function factsDatabase(facts) {
  const path = join(tempFolder(), 'facts.db');
  const database = new DatabaseSync(path);
  database.exec('PRAGMA journal_mode = WAL');
  database.exec('CREATE TABLE facts (id INTEGER PRIMARY KEY, fact, search_text, tags, time, session_id, created_at)');
  for (const fact of facts)
    database.prepare('INSERT INTO facts (fact, time) VALUES (?, ?)').run(fact, '2026-02-01T10:00:00Z');
  const [main, wal] = ['', '-wal'].map((suffix) => readFileSync(path + suffix));
  database.close();
  return { 'agents/hanako/memory/facts.db': main, 'agents/hanako/memory/facts.db-wal': wal };
}

/** A generated OpenHanako data folder with a little of everything. Its one provider is on a closed loopback port. */
export function hanakoFolder(more = {}) {
  const [apiKey, appSecret, botToken, telegramToken, qqSecret, searchKey] = SECRETS;
  const novelWritingProfile = {
    version: 1,
    mode: 'detailed',
    activeContextTokens: 8192,
    generation: { temperature: 0.7, topK: -5 },
  };
  return tempFolder({
    'user/preferences.json': JSON.stringify({
      userName: '小林',
      primaryAgent: 'hanako',
      computer_use: { enabled: true },
      auto_check_updates: false,
    }),
    'user/user.md': '# 关于我\n\n在杭州读研究生\n',
    'skills/outline/SKILL.md': skill('outline'),
    'skills/unused/SKILL.md': skill('unused'),
    'skills/image-gen-guide/SKILL.md': skill('image-gen-guide'),
    'added-models.yaml': stringify({
      providers: {
        studio: {
          api_key: apiKey,
          base_url: 'http://127.0.0.1:1/v1',
          api: 'openai-completions',
          models: ['big', { id: 'text-embedding-3' }],
        },
      },
    }),
    'agents/hanako/config.yaml': stringify({
      agent: { name: '花子', yuan: 'hanako' },
      models: { chat: { id: 'bigger', provider: 'studio' } },
      skills: { enabled: ['outline', 'image-gen-guide'] },
      search: { api_key: searchKey },
      channels: { enabled: true },
      bridge: {
        feishu: { enabled: true, appId: 'cli_0123456789abcdef', appSecret },
        wechat: { enabled: true, botToken },
        telegram: { enabled: true, token: telegramToken, owner: 'lin' },
        qq: { appID: '77', appSecret: qqSecret },
      },
    }),
    'agents/hanako/identity.md': '{{agentName}} 是 {{userName}} 的写作伙伴。\n',
    'agents/hanako/ishiki.md': '说话温和。\n',
    'agents/hanako/avatars/agent.png': PNG,
    'agents/hanako/pinned.md': '- 对花生过敏\n- 论文题目：\n  江南园林\n',
    'agents/hanako/memory/memory.md': '## 重要事实\n- 养了一只叫年糕的猫\n\n## 今天\n（暂无）\n',
    ...factsDatabase(['每周三有组会', '养了一只叫年糕的猫']),
    'agents/hanako/sessions/1_poem.jsonl': session([
      user([
        textBlock('[hana_reminder at="8:00"]\n写一首诗'),
        { type: 'image', data: PNG.toString('base64'), mimeType: 'image/png' },
      ]),
      assistant('<mood>平静</mood>好的。', [
        toolCall('a', 'write', { path: 'poem.md', content: '春眠' }),
        toolCall('b', 'computer', { action: 'click' }),
      ]),
      result('a', 'Wrote poem.md'),
      result('b', 'Clicked', { isError: true }),
      assistant('写好了。'),
    ]),
    'agents/hanako/sessions/session-titles.json': JSON.stringify({
      'C:\\Users\\lin\\.hanako\\agents\\hanako\\sessions\\1_poem.jsonl': '春天的诗',
    }),
    'agents/hanako/sessions/session-meta.json': JSON.stringify({
      '1_poem.jsonl': { pinnedAt: '2026-03-02', permissionMode: 'auto' },
      '2_old.jsonl': { novelWritingProfile },
    }),
    'agents/hanako/sessions/archived/2_old.jsonl': session([user('第一章怎么改'), assistant('先删开头。')]),
    'agents/hanako/sessions/bridge/owner/3_phone.jsonl': session([user('在吗'), assistant('在。')]),
    'agents/hanako/sessions/bridge/bridge-sessions.json': JSON.stringify({ tg_dm_1: { file: 'owner/3_phone.jsonl' } }),
    'agents/scribe/config.yaml': stringify({ agent: { name: 'Scribe', yuan: 'ming' } }),
    'agents/scribe/learned-skills/cite/SKILL.md': skill('cite'),
    ...more,
  });
}

/** Every name under a folder, with its time and content. */
export function fingerprintOf(folder) {
  return readdirSync(folder, { recursive: true }).map((name) => {
    const found = statSync(join(folder, name));
    return [
      name,
      found.mtimeMs,
      found.isFile() &&
        createHash('sha256')
          .update(readFileSync(join(folder, name)))
          .digest('hex'),
    ];
  });
}
