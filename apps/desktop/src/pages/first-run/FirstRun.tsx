// The first run, step by step: language and name, a persona, and the model.

import { ArrowRight } from 'lucide-react';
import { useState } from 'react';
import { features } from '../features/registry.ts';
import { Avatar } from '../kit/Avatar.tsx';
import { Boundary } from '../kit/Boundary.tsx';
import {
  attempt,
  Button,
  Field,
  isForInputMethod,
  ProblemNotice,
  pick,
  TextInput,
  t,
  useAction,
} from '../kit/index.ts';
import { ModelSetup } from '../models/ModelSetup.tsx';
import { isUsable, whereItRuns } from '../models/words.ts';
import { LanguageChoice } from '../settings/LanguageChoice.tsx';
import { useActiveModel, useLists } from '../state/lists.ts';
import { updateSettings, useSettings } from '../state/settings.ts';

function PersonaChoice() {
  const personas = useLists((lists) => lists.personas);
  const { personaId } = useSettings();
  return (
    <div className="persona-choice" role="radiogroup" aria-label={t('角色', 'Persona')}>
      {personas.map((persona) => (
        <label key={persona.id}>
          <input
            type="radio"
            name="persona"
            checked={persona.id === personaId}
            onChange={() => attempt(updateSettings({ personaId: persona.id }))}
          />
          <Avatar persona={persona} />
          <strong>{persona.name}</strong>
          <span className="muted small">{pick(persona.about)}</span>
        </label>
      ))}
    </div>
  );
}

const focus = (element: HTMLElement | null) => void element?.focus();

export default function FirstRun() {
  const settings = useSettings();
  const model = useActiveModel();
  const isInstalling = useLists((lists) => lists.models.some(({ state }) => state === 'installing'));
  const [step, setStep] = useState(0);
  const [name, setName] = useState<string>();
  const isLast = step === 2;
  const isReady = model !== undefined && isUsable(model);
  const next = useAction(async () => {
    if (isLast) return updateSettings({ firstRunDone: true });
    if (name !== undefined) await updateSettings({ userName: name.trim() });
    setStep(step + 1);
  });

  const titles = [
    t('你好，我是小花', 'Hello, I’m Kohana'),
    t('想和谁一起做事？', 'Who would you like to work with?'),
    t('最后，准备好模型', 'Last, the model'),
  ];
  const leads = [
    t(
      '一个住在你电脑里的助手，陪你写作、读文档、整理文件。不需要账号。',
      'An assistant that lives on your computer, for writing, reading and keeping files in order. No account needed.',
    ),
    t(
      '每个角色有自己的性格和记忆，以后随时可以换。',
      'Each has its own manner and memory. You can switch at any time.',
    ),
    model && isReady
      ? whereItRuns(model)
      : t(
          '只需下载一次。之后它在这台电脑上运行，你写的东西不会上传。',
          'Download it once. It runs on this computer, so your words stay here.',
        ),
  ];
  const finish = isReady
    ? t('开始对话', 'Start chatting')
    : isInstalling
      ? t('先进去，后台继续下载', 'Go in while it downloads')
      : t('以后再说', 'Set it up later');
  const extras = features.map(({ path, firstRun: Extra }) => Extra && <Extra key={path} />);

  return (
    <main className="first-run">
      <div className="bar" />
      <div className="first-run-sheet">
        <span className="blossom" />
        <h1 key={step} ref={focus} tabIndex={-1}>
          {titles[step]}
        </h1>
        <p className="first-run-lead">{leads[step]}</p>
        {step === 0 && (
          <div className="first-run-fields">
            <Field label={t('语言', 'Language')}>
              <LanguageChoice />
            </Field>
            <Field label={t('怎么称呼你？', 'What should I call you?')}>
              <TextInput
                maxLength={60}
                placeholder={t('可以不填', 'Optional')}
                value={name ?? settings.userName}
                onChange={(event) => setName(event.target.value)}
                onKeyDown={(event) => event.key === 'Enter' && !isForInputMethod(event) && next.start()}
              />
            </Field>
          </div>
        )}
        {step === 1 && <PersonaChoice />}
        {isLast && model && <ModelSetup wanted={model} />}
        <ProblemNotice problem={next.problem} />
        <div className="first-run-foot">
          <span
            className="first-run-steps grow"
            role="img"
            aria-label={t(`第 ${step + 1} 步，共 3 步`, `Step ${step + 1} of 3`)}
          >
            {titles.map((title, index) => (
              <span key={title} data-current={index === step} />
            ))}
          </span>
          {step > 0 && (
            <Button variant="quiet" onClick={() => setStep(step - 1)}>
              {t('上一步', 'Back')}
            </Button>
          )}
          <Button variant={isLast && !isReady ? 'plain' : 'primary'} busy={next.busy} onClick={next.start}>
            {isLast ? finish : t('下一步', 'Next')}
            <ArrowRight />
          </Button>
        </div>
        {step === 0 && (
          <Boundary>
            <div className="first-run-extras">{extras}</div>
          </Boundary>
        )}
      </div>
    </main>
  );
}
