import { attempt, Badge, Button, ProblemNotice, pick, Row, reveal, Section, shell, t, useQuery } from '../kit/index.ts';

export function AboutPage() {
  const { data, problem } = useQuery('engine.status', {});
  if (!data) return <ProblemNotice problem={problem} />;
  const states = {
    ok: t('正常', 'Working'),
    off: t('未开启', 'Off'),
    warning: t('注意', 'Check'),
    error: t('出错', 'Failing'),
  };
  return (
    <>
      <Section title={t('小花', 'Kohana')}>
        <Row label={t('版本', 'Version')}>{data.version}</Row>
        <Row label={t('对话、记忆和设置保存在', 'Chats, memory and settings are kept in')} help={data.home}>
          <Button small onClick={() => attempt(reveal(data.home))}>
            {shell ? t('在文件夹中显示', 'Show in folder') : t('复制路径', 'Copy path')}
          </Button>
        </Row>
      </Section>
      <Section title={t('各部分的状态', 'How each part is doing')}>
        {data.components.map(({ id, name, state, detail }) => (
          <Row key={id} label={pick(name)} help={pick(detail)}>
            <Badge tone={state === 'off' ? 'plain' : state}>{states[state]}</Badge>
          </Row>
        ))}
      </Section>
    </>
  );
}
