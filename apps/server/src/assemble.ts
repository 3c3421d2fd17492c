import { Engine, type Home, Host } from '@kohana/core';
import { createDesk } from '@kohana/core/desk';
import { createLongDocuments } from '@kohana/core/long-document';
import { createMemory } from '@kohana/core/memory';
import { createNovel } from '@kohana/core/novel';
import { createPersonas } from '@kohana/core/persona';
import { createReflexes } from '@kohana/core/reflex';
import { createReminders } from '@kohana/core/reminders';
import { createSafety } from '@kohana/core/safety';
import { createSkills } from '@kohana/core/skills';
import { adapt } from '@kohana/minicpm-adapter';
import { createModels } from '@kohana/runtimes';
import { createTools, readDocument } from '@kohana/tools';
import { createVision } from '@kohana/vision-bridge';
import { createBridges } from './bridges/index.ts';
import { createImport } from './import/index.ts';

/** The one place where the parts meet. Nothing here may load a model, an index or a heavy library. */
export function assemble(home: Home, appRoot: string): Engine {
  const host = new Host(home, appRoot);
  const client = () => engine;
  const models = createModels(host, { adapt });
  const safety = createSafety(host);
  const vision = createVision(host);
  const personas = createPersonas(host);
  const memory = createMemory(host);
  const skills = createSkills(host, { models });
  const features = [
    models,
    safety,
    personas,
    skills,
    createReminders(host),
    memory,
    createReflexes(host, { personas, client }),
    createDesk(host, { safety, readDocument }),
    vision,
    createNovel(host, { safety, readDocument }),
    createLongDocuments(host, { safety, readDocument }),
    createBridges(host),
    createImport(host, { personas, memory, skills, client }),
  ];
  const tools = createTools({ sandbox: safety.sandbox, readImage: vision.readImage });
  const engine: Engine = new Engine({ host, models, safety, tools, features, readDocument });
  return engine;
}
