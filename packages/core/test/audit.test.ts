import { expect, test } from 'vitest';
import { tempFolder } from '../../../test/support/folders.ts';
import { AuditLog } from '../src/safety/audit.ts';

function audited(cmd) {
  const log = new AuditLog(tempFolder(), (text) => text);
  log.write({
    chatId: 'c',
    turnId: 't',
    action: 'exec_command',
    stage: 'decision',
    verdict: 'allowed',
    arguments: { cmd },
  });
  return log.latest(1)[0].arguments.cmd;
}

test.each([
  'export DASHSCOPE_KEY=§',
  'AWS_SECRET_ACCESS_KEY="§" aws s3 ls',
  'PGPASSWORD=§ psql',
  'tool --api-key §',
  'curl -u me:§ example.com',
  'curl -H "Authorization: Basic §" example.com',
  'curl "example.com/?q=1&key=§&n=2"',
  'mysql -u root -p§ shop',
  'sshpass -p § ssh example.com',
  'zip -P § a.zip a.md',
  `echo '{"appSecret": "§"}'`,
])('the audit log masks %s', (shape) => {
  expect(audited(shape.replace('§', 'hunter2')).replaceAll('"', '')).toBe(
    shape.replace('§', '[secret]').replaceAll('"', ''),
  );
});

test('a key with nothing to announce it is masked, and ordinary commands are left alone', () => {
  expect(audited('python3 fetch.py 9f86d081884c7d659a2feaa0c55ad015')).toBe('python3 fetch.py [secret]');
  const plain = 'mkdir -p photos && mv IMG_20261229_093015_edited.jpg photos; echo monkey=1';
  expect(audited(plain)).toBe(plain);
});
