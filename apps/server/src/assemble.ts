// Builds the engine: makes the host, then each feature with what it needs of the others, then the tools. The order of
// the features is the order in which their hooks are called.

import { Engine, type Home, Host } from '@kohana/core';
import { createSafety } from '@kohana/core/safety';
import { contentFor, isQuickToRead } from '@kohana/documents';
import { createOcr } from '@kohana/documents/ocr';
import { createChatSearch } from '@kohana/features/chat-search';
import { createDesk } from '@kohana/features/desk';
import { createAttachmentSteps, createFileSteps } from '@kohana/features/files';
import { createFolderSearch } from '@kohana/features/folder';
import { createLibrary } from '@kohana/features/library';
import { createMemory } from '@kohana/features/memory';
import { createNovel } from '@kohana/features/novel';
import { createOffice } from '@kohana/features/office';
import { createPersonas } from '@kohana/features/personas';
import { createQuickJobs } from '@kohana/features/quick';
import { createReflexes } from '@kohana/features/reflexes';
import { createReminders } from '@kohana/features/reminders';
import { Indexer } from '@kohana/features/search';
import { createSheetSteps } from '@kohana/features/sheets';
import { createSkills } from '@kohana/features/skills';
import { adapt } from '@kohana/minicpm-adapter';
import { createModels } from '@kohana/runtimes';
import { createSandbox } from '@kohana/sandbox';
import { createTools } from '@kohana/tools';
import { createVision } from '@kohana/vision-bridge';
import { createBridges } from './bridges/index.ts';
import { createImport } from './import/index.ts';

/** The one place where the parts meet. Nothing here may load a model, an index or a heavy library. */
export function assemble(home: Home, appRoot: string): Engine {
  const host = new Host(home, appRoot);
  const client = () => engine;
  const models = createModels(host, { adapt });
  const { embedder } = models;
  const indexer = new Indexer(host, embedder);
  const safety = createSafety(host, createSandbox);
  const { readDocument, recognisePicture } = createOcr(host);
  const vision = createVision(host, { recognisePicture });
  const memory = createMemory(host, { models, indexer });
  const personas = createPersonas(host, { memory });
  const skills = createSkills(host, { models });
  const features = [
    models,
    indexer,
    safety,
    personas,
    skills,
    createReminders(host),
    memory,
    createReflexes(host, { personas, client }),
    createDesk(host, { safety, readDocument }),
    vision,
    createQuickJobs(
      () => host.language,
      (turn) => vision.prepare?.(turn),
    ),
    createAttachmentSteps(host),
    createOffice(host, { safety }),
    createNovel(host, { indexer, safety, readDocument }),
    createLibrary(host, { safety, skills, readDocument }),
    createFileSteps({ safety }),
    createFolderSearch(host, { indexer, safety, readDocument }),
    createSheetSteps(host),
    createChatSearch(host, { indexer }),
    createBridges(host, { models }),
    createImport(host, { personas, memory, skills, client }),
  ];
  const tools = createTools({
    sandbox: safety.sandbox,
    readImage: vision.readImage,
    readFor: (path, context) =>
      readDocument(path, { ...context, onProgress: (label) => context.onOutput(`${label[host.language]}\n`) }),
  });
  const engine: Engine = new Engine({
    host,
    models,
    embedder,
    safety,
    tools,
    features,
    readDocument,
    isQuickToRead,
    contentFor,
  });
  return engine;
}
