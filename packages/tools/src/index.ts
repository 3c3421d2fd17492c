// The list of tools that the model is offered.

import type { ReadFor, ReadImage, Sandbox, Tool } from '@kohana/core';
import { editTool } from './edit.ts';
import { execCommandTool } from './exec-command.ts';
import { fileTool } from './file.ts';
import { findTool } from './find.ts';
import { grepTool } from './grep.ts';
import { lsTool } from './ls.ts';
import { readTool } from './read.ts';
import { stageFilesTool } from './stage-files.ts';
import { todoWriteTool } from './todo-write.ts';
import { writeTool } from './write.ts';
import { writeStdinTool } from './write-stdin.ts';

interface Parts {
  sandbox: Sandbox;
  readImage: ReadImage;
  readFor: ReadFor;
}

/** The whole registry. Its order is the prompt's, which has to stay the same for the KV cache to be reused. */
export function createTools({ sandbox, readImage, readFor }: Parts): Tool[] {
  return [
    readTool(readImage, readFor),
    writeTool,
    editTool,
    grepTool,
    findTool,
    lsTool,
    execCommandTool(sandbox),
    writeStdinTool(sandbox),
    fileTool(readFor),
    todoWriteTool,
    stageFilesTool,
  ];
}
