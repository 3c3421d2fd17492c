/** An attached file is stored read-only, so a change to it is made to a copy in the workspace. */
import { type Feature, type Host, type Step, type StepEnd, sharedLabels } from '@kohana/core';
import { secondLook } from './confirm.ts';
import { freePath, takenPaths } from './names.ts';

const CHANGEABLE = /\.(?:xls[xm]|[ct]sv|doc[xm]|ppt[xm])$/i;

async function changeAttached(step: Step, host: Host): Promise<StepEnd> {
  const { turn, facts, label, request } = step;
  const [attachment] = turn.attachments;
  if (!attachment || step.chosenFile) return 'pass';
  // It may be what is to go into another file.
  const other = facts.likely.find(({ path, named }) => named > 0 && !path.endsWith(attachment.name));
  if (other && (await secondLook(step, 'Is this file to be changed?', ['yes', 'no'], other)) >= 0.5) return 'pass';
  const source = host.attachments.pathOf(attachment);
  const text = await step.peek(source);
  for (const { path } of facts.files.filter(({ path }) => path.split('/').at(-1) === attachment.name))
    if (text && (await step.peek(path)) === text) return step.runAs(label, request, path);
  const target = freePath(attachment.name, takenPaths(step));
  const [copied] = await turn.call([{ name: 'file', arguments: { action: 'copy', path: source, target } }]);
  return copied?.status === 'ok' ? step.runAs(label, request, target) : 'done';
}

/** It goes before the features whose labels it shares. */
export function createAttachmentSteps(host: Host): Feature {
  return {
    steps: [
      {
        labels: sharedLabels('edit', 'add', 'remove', 'table', 'proofread'),
        effect: 'change-file',
        name: { zh: '修改附件的副本', en: 'Change a copy of the attachment' },
        isPossible: (_, { attachments: [first, second] }) => !second && CHANGEABLE.test(first?.name ?? ''),
        run: (step) => changeAttached(step, host),
      },
    ],
  };
}
