// The words that tell a model how to call tools, where its template does not.

import type { ToolSpec } from '@kohana/core';

/** The system text for a model whose template lists no tools. The tags and the array are what SmolLM2 was trained on. */
export function systemWithTools(system: string, tools: ToolSpec[]): string {
  const list = tools.map(({ name, description, parameters }) => ({
    type: 'function',
    function: { name, description, parameters },
  }));
  return `${system}

You have access to the following tools:
<tools>${JSON.stringify(list)}</tools>

To use a tool, reply in exactly this format:
<tool_call>[{"name": "tool_name", "arguments": {"argument": "value"}}]</tool_call>
If no tool is needed, just answer the user.`;
}

/** Granite's template lists the tools, but says how to call them only where there is no system text. */
export const GRANITE_CALLS =
  'To use a tool, respond only with <|tool_call|> followed by a JSON list: [{"name": "tool_name", "arguments": {"argument": "value"}}]. If no tool is needed, just answer the user.';

export function toolResponse(result: string): string {
  return `<tool_response>\n${result}\n</tool_response>`;
}
