// The `todo_write` tool: shows the model's list of steps for a longer job.

import { defineTool, Todo } from '@kohana/core';
import { z } from 'zod';

export const todoWriteTool = defineTool({
  name: 'todo_write',
  description: 'Replace the todo list of a long task.',
  schema: z.object({ todos: z.array(Todo.extend({ status: Todo.shape.status.optional() })) }),
  async prepare(args) {
    const given = args.todos.filter(({ content }) => content.trim());
    const current = given.findIndex(({ status }) => status === 'in_progress');
    const todos = given.map(({ content, status = 'pending' }, at): Todo => {
      return { content: content.trim(), status: status === 'in_progress' && at !== current ? 'pending' : status };
    });
    const done = todos.filter(({ status }) => status === 'completed').length;
    const next = todos[current] ?? todos.find(({ status }) => status === 'pending');
    const demoted = given.some(({ status }, at) => status === 'in_progress' && at !== current);
    const text = [
      `List saved: ${done} of ${todos.length} done.`,
      ...(demoted ? ['Only one item can be in progress; the others are pending.'] : []),
      next ? `Now do: ${next.content}` : 'Now answer the user.',
    ].join(' ');
    return {
      effects: [],
      preview: { summary: { zh: '更新待办清单', en: 'Update the todo list' } },
      run: async () => ({ text, display: { todos } }),
    };
  },
});
